"""The stored plays as NumPy columns, of which only the changed rows are ever read again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from palmares.plays.dates import parse_moment
from palmares.plays.draft import Draft
from palmares.plays.texts import Texts, intern
from palmares.web.models import Entry, Play

Arrays = dict[str, NDArray[Any]]

_NUMBERS = ("place", "score", "seat", "handicap", "experience")
_TEXTS = ("guest", "team", "note")


@dataclass(frozen=True)
class Columns:
    """The plays that are not void, in order of id, and their entries in the same order."""

    revision: int = -1
    plays: Arrays = field(default_factory=dict)
    entries: Arrays = field(default_factory=dict)
    texts: dict[str, int] = field(default_factory=lambda: {"": 0})
    """The code of every text in any column."""

    def refreshed(self, revision: int) -> "Columns":
        changed = Play.objects.filter(revision__gt=self.revision)
        rows = changed.values_list("id", "voided", "date", "title", "unrated")
        ids, voided, dates, titles, unrated = _transposed(rows, 5)
        texts = dict(self.texts)
        (day,), distinct = intern(dates)
        moments = np.array([parse_moment(text) for text in distinct], np.int64).reshape(-1, 2)
        plays = {
            "play": np.array(ids, np.int64),
            "moment": moments[day, 0],
            "precision": moments[day, 1].astype(np.int8),
            "title": _references(titles),
            "unrated": _codes(unrated, texts),
        }
        counted = ~np.array(voided, np.bool_)
        kept = {name: column[counted] for name, column in plays.items()}
        entries = _entries(changed.filter(voided=False), texts)
        return Columns(
            revision,
            _replaced(self.plays, plays["play"], kept),
            _replaced(self.entries, plays["play"], entries),
            texts,
        )

    def draft(self, players: list[str], titles: list[str]) -> Draft:
        """`players` and `titles` hold names by id. A play's row and label are its id."""
        plays, entries, texts = self.plays, self.entries, list(self.texts)
        guest = entries["player"] == 0
        who = np.where(guest, len(players) + entries["guest"], entries["player"])
        return Draft(
            source="play",
            row=plays["play"],
            label=plays["play"],
            moment=plays["moment"],
            precision=plays["precision"],
            game=Texts(plays["title"], titles),
            unrated=Texts(plays["unrated"], texts),
            play=np.searchsorted(plays["play"], entries["play"]).astype(np.int32),
            player=Texts(who, players + texts),
            guest=guest,
            team=Texts(entries["team"], texts),
            place=entries["place"],
            details={name: entries[name] for name in _NUMBERS[1:]}
            | {"note": Texts(entries["note"], texts)},
        )


def _entries(plays: Any, texts: dict[str, int]) -> Arrays:
    names = ("play", "player", *_NUMBERS, *_TEXTS)
    rows = Entry.objects.filter(play__in=plays).order_by("play", "position").values_list(*names)
    cells = dict(zip(names, _transposed(rows, len(names)), strict=True))
    return {
        "play": np.array(cells["play"], np.int64),
        "player": _references(cells["player"]),
        **{name: np.array(cells[name], np.float64) for name in _NUMBERS},
        **{name: _codes(cells[name], texts) for name in _TEXTS},
    }


def _transposed(rows: Any, width: int) -> list[Sequence[Any]]:
    return list(zip(*rows, strict=True)) or [()] * width


def _references(ids: Sequence[int | None]) -> NDArray[Any]:
    return np.array([number or 0 for number in ids], np.int32)


def _codes(cells: Sequence[str], texts: dict[str, int]) -> NDArray[Any]:
    return np.array([texts.setdefault(cell, len(texts)) for cell in cells], np.int32)


def _replaced(old: Arrays, changed: NDArray[Any], new: Arrays) -> Arrays:
    """The old rows less those of the changed plays, with the new ones in their places."""
    if old:
        kept = ~np.isin(old["play"], changed)
        new = {name: np.concatenate([old[name][kept], new[name]]) for name in new}
    order = np.argsort(new["play"], kind="stable")
    return {name: column[order] for name, column in new.items()}
