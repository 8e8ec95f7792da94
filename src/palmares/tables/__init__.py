"""A table of results, and writing it as CSV or as a workbook."""
