"""What pages read about the history."""
