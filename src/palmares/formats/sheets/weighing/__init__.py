"""Try the possible readings on a sheet's first rows, and take one only if it is clearly best."""
