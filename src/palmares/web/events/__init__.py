"""Tournaments: entrants, pairings and the table."""
