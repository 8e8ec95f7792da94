"""Ratings that take one match at a time, and equal a replay of them all."""
