"""Bringing in a file of plays."""
