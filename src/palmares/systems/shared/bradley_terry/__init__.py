"""The fit that Whole-History Rating and Edo share: one rating per spell, all found at once."""
