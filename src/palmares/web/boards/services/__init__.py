"""Changes to leaderboards."""
