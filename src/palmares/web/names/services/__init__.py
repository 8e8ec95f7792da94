"""Changes to players and titles."""
