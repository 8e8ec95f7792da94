"""The log of plays: validated once, then immutable."""
