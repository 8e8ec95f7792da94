"""What pages read about imports."""
