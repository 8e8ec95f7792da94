"""Plays to come: chances, stakes, fair teams and the calculator."""
