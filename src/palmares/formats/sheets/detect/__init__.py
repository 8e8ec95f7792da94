"""Second step: find the table in the grid, and the role of each column."""
