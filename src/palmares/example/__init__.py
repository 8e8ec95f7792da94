"""An invented club, for trying things out. None of its people or results is real."""

from pathlib import Path

from palmares.formats.reading import read
from palmares.plays.log import Log

FOLDER = Path(__file__).parent


def example_log() -> Log:
    """Three seasons of Thursday nights, with graded titles."""
    return read(FOLDER / "plays.csv", games=FOLDER / "games.csv")
