"""The fit that Whole-History Rating and Edo share: all ratings through time, found at once."""
