"""What pages read about events."""
