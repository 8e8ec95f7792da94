"""The titles of a log, for a club that has yet to grade them."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.plays.titles import Title, duration_grade


def titles_to_grade(log: Log, graded: Iterable[Title] = ()) -> list[tuple[Title, int]]:
    """Each named title with its number of plays, most played first, played or only graded."""
    titles = {name_key(title.name): title for title in log.titles}
    plays = dict(zip(titles, np.bincount(log.game).tolist(), strict=False))
    for title in graded:
        titles[name_key(title.name)] = titles.get(name_key(title.name), title).updated(title)
    listed = [(_prefilled(title), plays.get(key, 0)) for key, title in titles.items() if key]
    return sorted(listed, key=lambda pair: (-pair[1], pair[0].name.casefold()))


def _prefilled(title: Title) -> Title:
    if title.duration is None and title.minutes:
        return replace(title, duration=duration_grade(title.minutes))
    return title
