"""Between the library's plays and the facts that are stored."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from palmares.errors import InputError
from palmares.plays import records
from palmares.plays.fields import ENTRY_DETAILS, PLAY_DETAILS, Field
from palmares.plays.log import Log
from palmares.plays.names import name_key, tidy
from palmares.plays.reasons import reason_words, split_reason
from palmares.remedies import joined
from palmares.web.core.actors import Actor
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.models import Facts, Player, Title
from palmares.web.models.plays import column_of
from palmares.web.names.services.erased import ErasedInLog, refusal
from palmares.web.names.services.names import checked_name, rows_for

MOST_PLAYERS = 200


def require_few_enough(play: records.Play) -> None:
    """For forms and the API. A file may hold larger plays."""
    if len(play.entries) > MOST_PLAYERS:
        message = _("A play of more than {limit} players can only be imported.", limit=MOST_PLAYERS)
        raise InputError(message)


def checked(play: records.Play) -> Log:
    """One play as a log, which the library has checked."""
    require_distinct(play, Names.load(Player))
    try:
        return Log.from_plays([play])
    except InputError as error:
        sentences = [problem._replace(where="").message for problem in error.problems]
        raise InputError(joined(*sentences, separator="\n") or error.message) from None


def require_distinct(play: records.Play, players: Names, where: str = "") -> None:
    seen: set[str] = set()
    for name in (players.current(entry.player) for entry in play.entries if not entry.guest):
        if name_key(checked_name(name)) in seen:
            message = _("{player} is in this play twice. Keep one, or add a guest.", player=name)
            raise InputError(f"{where}: {message}" if where else message)
        seen.add(name_key(name))


@dataclass(frozen=True)
class Storing:
    """A log whose players and titles all have rows."""

    log: Log
    players: dict[str, int]
    titles: dict[str, int]
    erased: ErasedInLog | None = None
    """Without it, texts are stored as they are, and an erased player's name is refused."""

    @classmethod
    def prepare(
        cls, log: Log, rows_for: Callable[..., Any] = rows_for, erased: ErasedInLog | None = None
    ) -> "Storing":
        members = [log.players[p] for p in np.unique(log.player).tolist() if not log.guests[p]]
        former = erased.players if erased else {}
        players, _added = rows_for(Player, [name for name in members if name not in former])
        played = (log.titles[game].name for game in np.unique(log.game).tolist())
        titles, _added = rows_for(Title, filter(None, played))
        return cls(log, players | former, titles, erased)

    def __iter__(self) -> Iterator[Facts]:
        for play, by_score in zip(self.log, self.log.by_score.tolist(), strict=True):
            facts = {
                "date": play.date,
                "title_id": self.titles.get(play.game),
                **reason_facts(_storable(play.unrated)),
                "voided": False,
                "review": None,
                **_detail_facts(play, PLAY_DETAILS),
                "entries": [self._entry(entry, by_score) for entry in play.entries],
            }
            yield self.erased.facts(facts) if self.erased else facts

    def _entry(self, entry: records.Entry, by_score: bool) -> Facts:
        return {
            "player_id": None if entry.guest else self.players[entry.player],
            "guest": checked_name(entry.player) if entry.guest else "",
            "team": _storable(entry.team),
            # Left to the scores, so that places follow if the lowest turns out to win.
            "place": None if by_score else entry.place,
            **_detail_facts(entry, ENTRY_DETAILS),
        }


def facts_of(actor: Actor, log: Log) -> Facts:
    """One play from the form or the API. A program may send an old note, but a person means it."""
    erased = ErasedInLog.find(log) if actor.token else None
    if erased and erased.players:
        raise refusal(next(iter(erased.players)))
    (facts,) = Storing.prepare(log, erased=erased)
    return facts


def reason_facts(words: str) -> Facts:
    code, text = split_reason(words)
    return {"reason": str(code), "reason_text": text}


def _detail_facts(record: records.Play | records.Entry, details: Iterable[Field]) -> Facts:
    facts = {}
    for field in details:
        cell = field.kind.cell(getattr(record, field.attribute))
        facts[column_of(field)] = _storable(cell) if isinstance(cell, str) else cell
    return facts


def as_correction(new: Facts, old: Facts) -> Facts:
    """A correction leaves a play void, and under the spellings that it was entered with.

    Separating two merged names then still gives each its own plays.
    """
    players, titles = Names.load(Player).main, Names.load(Title).main
    entered = {players.get(entry["player_id"]): entry["player_id"] for entry in old["entries"]}
    entries = [
        entry | {"player_id": entered.get(players.get(entry["player_id"]), entry["player_id"])}
        for entry in new["entries"]
    ]
    same_title = titles.get(new["title_id"]) == titles.get(old["title_id"])
    title = (old if same_title else new)["title_id"]
    kept = {"voided": old["voided"], "review": old["review"]}
    return new | kept | {"title_id": title, "entries": entries}


def _storable(text: str) -> str:
    """PostgreSQL's text holds no NUL."""
    return tidy(text.replace("\0", "")) if text else text


def as_play(facts: Facts, players: Names, titles: Names) -> records.Play:
    """Stored facts, under today's names."""
    entries = [
        records.Entry(
            player=entry["guest"] or players.name(entry["player_id"]),
            guest=bool(entry["guest"]),
            team=entry["team"],
            place=entry["place"],
            **_detail_values(entry, ENTRY_DETAILS),
        )
        for entry in facts["entries"]
    ]
    game = titles.name(facts["title_id"])
    unrated = reason_words(facts["reason"], facts["reason_text"])
    details = _detail_values(facts, PLAY_DETAILS)
    return records.Play(entries, facts["date"], game, unrated=unrated, **details)


def _detail_values(facts: Facts, details: Iterable[Field]) -> dict[str, Any]:
    return {field.attribute: field.kind.value(facts[column_of(field)]) for field in details}


def sides_of(play: records.Play) -> list[list[records.Entry]]:
    """For a play from a log or from the database, where team-mates follow one another."""
    groups = groupby(enumerate(play.entries), lambda item: item[1].team or item[0])
    return [[entry for _at, entry in group] for _team, group in groups]
