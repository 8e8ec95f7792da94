"""What a table rewards: attendance, luck, the first seat or skill."""
