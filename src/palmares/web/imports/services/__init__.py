"""Storing a file's plays, and matching them with those already stored."""
