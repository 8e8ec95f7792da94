"""Players and titles."""
