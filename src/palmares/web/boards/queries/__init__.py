"""What pages read about leaderboards."""
