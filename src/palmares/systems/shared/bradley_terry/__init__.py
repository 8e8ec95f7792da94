"""The fit that Bradley-Terry, Whole-History Rating and Edo share: all ratings, found at once."""
