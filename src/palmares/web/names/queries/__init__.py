"""What pages read about players and titles."""
