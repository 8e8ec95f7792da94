"""Setting the club up, and exporting it."""
