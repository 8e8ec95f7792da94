"""Leaderboards, their seasons, the rules lab and Tonight."""
