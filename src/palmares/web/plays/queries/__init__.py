"""What pages read about plays."""
