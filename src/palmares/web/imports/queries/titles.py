"""What an import would change about titles."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from palmares.arrays import Bools
from palmares.plays import titles
from palmares.plays.log import Log
from palmares.plays.names import name_key
from palmares.web.core.snapshot import Snapshot
from palmares.web.models import Title


class TitleChange(NamedTuple):
    before: titles.Title
    after: titles.Title
    is_new: bool
    reverses: int = 0
    """How many stored plays get other places if the file is right that the lowest score wins."""

    @property
    def marks_lowest(self) -> bool:
        return bool(self.after.lowest_wins and not self.before.lowest_wins)

    @property
    def regrades(self) -> bool:
        scales = (name for name in Title.GRADES if name != "lowest_wins")
        return any(getattr(self.before, name) != getattr(self.after, name) for name in scales)


def title_changes(
    log: Log, club: Snapshot, grades: Iterable[titles.Title], accepted: Collection[str]
) -> list[TitleChange]:
    """A file says what the club has left blank, and `grades` overrule the club.

    A file reverses stored results only for the titles in `accepted`.
    """
    ours = {row.key: row.graded() for row in Title.objects.filter(same_as=None)}

    def under_our_names(found: Iterable[titles.Title]) -> dict[str, titles.Title]:
        named = (replace(each, name=club.titles.current(each.name)) for each in found if each.name)
        return {name_key(each.name): each for each in titles.corrected((), named)}

    played = under_our_names(log.titles[game] for game in np.unique(log.game).tolist())
    stated, reversed_plays = under_our_names(grades), _reversed(club.log)
    changes = []
    for key, title in (played | stated).items():
        before = ours.get(key, titles.Title(title.name))
        after = played.get(key, before).updated(before)
        asked = after.lowest_wins and before.lowest_wins is None
        settled = key in stated and stated[key].lowest_wins is not None
        reverses = reversed_plays.get(key, 0) if asked and not settled else 0
        # That the highest score wins goes without saying.
        if (reverses and after.name not in accepted) or (key in ours and not after.lowest_wins):
            after = replace(after, lowest_wins=before.lowest_wins)
        after = after.updated(stated.get(key, after))
        if after != before or reverses or key not in ours:
            changes.append(TitleChange(before, after, key not in ours, reverses))
    return changes


def _reversed(log: Log) -> dict[str, int]:
    lowest = log.with_titles(replace(title, lowest_wins=True) for title in log.titles)
    plays = np.unique(log.side_play[lowest.place != log.place])
    counts = np.bincount(log.game[plays], minlength=len(log.titles)).tolist()
    return {name_key(title.name): count for title, count in zip(log.titles, counts, strict=True)}


def ranked_as_here(log: Log, club: Snapshot, changes: Iterable[TitleChange]) -> Log:
    """The file's plays with the places that they will have.

    Where the club has not taken the file's word that the lowest wins, they keep their own.
    """
    stated = {row.key: row.lowest_wins for row in Title.objects.filter(same_as=None)}
    stated |= {name_key(change.after.name): change.after.lowest_wins for change in changes}
    words = [stated.get(name_key(club.titles.current(title.name))) for title in log.titles]
    pairs = list(zip(log.titles, words, strict=True))
    own: Bools = np.array([bool(t.lowest_wins) and word is None for t, word in pairs], np.bool_)
    log = replace(log, by_score=log.by_score & ~own[log.game])
    return log.with_titles(titles.Title(title.name, lowest_wins=word) for title, word in pairs)
