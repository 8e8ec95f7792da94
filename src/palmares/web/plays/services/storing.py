"""Between the library's plays and the facts that are stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from palmares.errors import InputError
from palmares.plays import records
from palmares.plays.log import Log
from palmares.plays.names import name_key, tidy
from palmares.remedies import joined
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.models import Facts, Player, Title
from palmares.web.names.services.names import checked_name, rows_for

MOST_PLAYERS = 200


def require_few_enough(play: records.Play) -> None:
    """For forms and the API. A file may hold larger plays."""
    if len(play.entries) > MOST_PLAYERS:
        message = _("A play of more than {limit} players can only be imported.", limit=MOST_PLAYERS)
        raise InputError(message)


def checked(play: records.Play) -> Log:
    """One play as a log, which is the library's word that it can be replayed."""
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
    new_players: list[int]
    new_titles: list[int]

    @classmethod
    def prepare(cls, log: Log) -> "Storing":
        members = [p for p in np.unique(log.player).tolist() if not log.guests[p]]
        players, new_players = rows_for(Player, [log.players[member] for member in members])
        played = (log.titles[game].name for game in np.unique(log.game).tolist())
        titles, new_titles = rows_for(Title, filter(None, played))
        return cls(log, players, titles, new_players, new_titles)

    def __iter__(self) -> Iterator[Facts]:
        for play, by_score in zip(self.log, self.log.by_score.tolist(), strict=True):
            yield {
                "date": play.date,
                "title_id": self.titles.get(play.game),
                "unrated": _storable(play.unrated),
                "voided": False,
                "entries": [self._entry(entry, by_score) for entry in play.entries],
            }

    def _entry(self, entry: records.Entry, by_score: bool) -> Facts:
        return {
            "player_id": None if entry.guest else self.players[entry.player],
            "guest": checked_name(entry.player) if entry.guest else "",
            "team": _storable(entry.team),
            # Left to the scores, so that places follow if the lowest turns out to win.
            "place": None if by_score else entry.place,
            "score": entry.score,
            "seat": entry.seat,
            "handicap": entry.handicap,
            "experience": entry.experience,
            "note": _storable(entry.note),
        }


def _storable(text: str) -> str:
    """PostgreSQL's text holds no NUL."""
    return tidy(text.replace("\0", "")) if text else text


def as_play(facts: Facts, players: Names, titles: Names) -> records.Play:
    """Stored facts, under today's names."""
    entries = [
        records.Entry(
            player=entry["guest"] or players.name(entry["player_id"]),
            guest=bool(entry["guest"]),
            **{name: entry[name] for name in entry.keys() - {"player_id", "guest"}},
        )
        for entry in facts["entries"]
    ]
    game = titles.name(facts["title_id"])
    return records.Play(entries, facts["date"], game, unrated=facts["unrated"])


def sides_of(play: records.Play) -> list[list[records.Entry]]:
    """For a play from a log or from the database, where team-mates follow one another."""
    groups = groupby(enumerate(play.entries), lambda item: item[1].team or item[0])
    return [[entry for _at, entry in group] for _team, group in groups]
