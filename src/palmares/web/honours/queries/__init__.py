"""What pages read about honours."""
