"""Invented plays for the tests."""

from palmares import Log
from palmares.testing.invented import TITLES, play, random_plays

__all__ = ["TITLES", "log_of", "play", "random_log", "random_plays", "values"]


def log_of(*plays):
    return Log.from_plays(plays)


def values(ranking):
    return {row.player: row.value for row in ranking.standings}


def random_log(seed, *arguments, **options):
    return Log.from_plays(random_plays(seed, *arguments, **options)).with_titles(TITLES)
