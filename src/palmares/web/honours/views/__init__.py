"""The page of the roll of honour."""
