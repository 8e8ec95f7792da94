"""Recording, correcting and showing plays."""
