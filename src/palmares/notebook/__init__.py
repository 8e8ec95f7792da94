"""Results as data frames, as tables to look at, and as plots."""
