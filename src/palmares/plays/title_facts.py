"""The titles of a log, for a club that has yet to grade them."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from palmares.plays.log import Log
from palmares.plays.titles import Title, corrected, duration_grade


def titles_to_grade(log: Log, graded: Iterable[Title] = ()) -> list[tuple[Title, int]]:
    """Each named title with its number of plays, most played first, played or only graded."""
    titles = corrected(log.titles, graded)
    plays = np.bincount(log.game, minlength=len(titles)).tolist()
    listed = [(_prefilled(t), count) for t, count in zip(titles, plays, strict=True) if t.name]
    return sorted(listed, key=lambda pair: (-pair[1], pair[0].name.casefold()))


def _prefilled(title: Title) -> Title:
    if title.duration is None and title.minutes:
        return replace(title, duration=duration_grade(title.minutes))
    return title
