"""Finish the erasures that 0.1.0 made. This works on that release's tables, before any migration.

It left a name in why a play is unrated and in tokens' names, and it kept the year of birth.
The name itself is gone, but each play holds a fingerprint of the names that it arrived with. So a
phrase is the erased name if it gives one of that player's plays its stored fingerprint.
"""

from collections.abc import Callable, Iterator
from typing import Any

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from palmares.errors import InputError
from palmares.plays.fingerprints import fingerprints
from palmares.plays.log import Log
from palmares.plays.mentions import phrases, replacer
from palmares.plays.records import Entry, Play
from palmares.plays.titles import Title

_LONGEST_NAME = 5
_PLAYS_TRIED = 12
_FIGURES = ("place", "team", "score", "seat")


class _Tables:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self.models = MigrationLoader(database).project_state(("club", "0001_initial")).apps
        self.alias = database.alias

    def rows(self, table: str) -> Any:
        return self.models.get_model("club", table)._base_manager.using(self.alias)

    def name_before(self, change: int, kind: str, number: int | None) -> str:
        """What a player or a title was called when this change was made."""
        if number is None:
            return ""
        later = self.rows("change").filter(kind=kind, subject=number, id__gt=change).order_by("id")
        names = (before.get("name") for before in later.values_list("before", flat=True))
        return str(next(filter(None, names), None) or self.rows(kind).get(id=number).name)

    def as_it_arrived(self, play: Any) -> Log:
        changes = self.rows("change").filter(kind="play", subject=play.id).order_by("id")
        first = next(filter(None, changes.values_list("before", flat=True)), None) or {
            "date": play.date,
            "title_id": play.title_id,
            "entries": self.rows("entry").filter(play=play).order_by("position").values(),
        }
        entries = [
            Entry(
                entry["guest"] or self.name_before(play.added_id, "player", entry["player_id"]),
                guest=bool(entry["guest"]),
                **{name: entry[name] for name in _FIGURES},
            )
            for entry in first["entries"]
        ]
        game = self.name_before(play.added_id, "title", first["title_id"])
        return Log.from_plays([Play(entries, first["date"], game)])


def finish_erasures(database: BaseDatabaseWrapper) -> None:
    tables = _Tables(database)
    erased = list(tables.rows("player").filter(erased=True))
    if not erased:
        return
    candidates = {phrase for text in _texts(tables) for phrase in phrases(text, _LONGEST_NAME)}
    with transaction.atomic(database.alias):
        for player in erased:
            if names := set(_former_names(tables, player, candidates)):
                _replace(tables, replacer(names, (player.same_as or player).name))
        _forget_births(tables, {player.id for player in erased})


def _texts(tables: _Tables) -> Iterator[str]:
    yield from tables.rows("play").values_list("unrated", flat=True).distinct()
    yield from tables.rows("token").values_list("name", flat=True)
    for facts in tables.rows("change").filter(kind="play").values_list("before", "after"):
        yield from (each["unrated"] for each in facts if each)


def _former_names(tables: _Tables, player: Any, candidates: set[str]) -> Iterator[str]:
    """Plays are taken from all over the player's history, as their name may have changed."""
    plays = list(tables.rows("play").filter(entries__player=player).order_by("id"))
    for play in {*plays[:: len(plays) // _PLAYS_TRIED + 1], *plays[-1:]}:
        try:
            log = tables.as_it_arrived(play)
        except InputError:
            continue
        # The file may have said that the lowest score wins.
        turned = log.with_titles([Title(log.titles[0].name, lowest_wins=True)])
        for each in (log, turned) if log.by_score[0] else (log,):
            yield from (n for n in candidates if _fingerprint(each, player.name, n) == play.origin)


def _fingerprint(log: Log, old: str, new: str) -> str:
    return fingerprints(log, lambda name: new if name == old else name)[0]


def _replace(tables: _Tables, replace: Callable[[str], str]) -> None:
    for table, column in (("play", "unrated"), ("token", "name")):
        for text in set(tables.rows(table).values_list(column, flat=True)):
            if (replaced := replace(text)) != text:
                tables.rows(table).filter(**{column: text}).update(**{column: replaced})
    _edit_history(tables, "play", "unrated", replace)


def _forget_births(tables: _Tables, players: set[int]) -> None:
    def without_births(start: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [row | {"born": None} if row["player_id"] in players else row for row in start]

    tables.rows("startrating").filter(player__in=players).update(born=None)
    _edit_history(tables, "board", "start", without_births)


def _edit_history(tables: _Tables, kind: str, key: str, edit: Callable[[Any], Any]) -> None:
    changes = tables.rows("change").filter(kind=kind)
    for number, *facts in list(changes.values_list("id", "before", "after")):
        edited = [each and each | {key: edit(each[key])} for each in facts]
        if edited != facts:
            changes.filter(id=number).update(before=edited[0], after=edited[1])
