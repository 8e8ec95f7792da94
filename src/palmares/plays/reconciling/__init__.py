"""Which plays are the same play, for several files and for a file against a club."""
