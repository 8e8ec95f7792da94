"""First step: from a file to a grid of cells."""
