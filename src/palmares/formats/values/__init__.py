"""What people write for a date, a number or a result."""
