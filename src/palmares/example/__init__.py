"""An invented club, for trying things out. None of its people or results is real."""

from pathlib import Path

from palmares.formats.read import read
from palmares.plays.log import Log

# A wheel carries the files here. A checkout keeps them in examples/, where people look.
_HERE = Path(__file__).parent
FOLDER = _HERE if (_HERE / "plays.csv").exists() else _HERE.parents[2] / "examples"


def example_log() -> Log:
    """Three seasons of Thursday nights, with graded titles."""
    return read(FOLDER / "plays.csv", games=FOLDER / "games.csv")
