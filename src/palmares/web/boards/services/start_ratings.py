"""Add, change and remove the ratings that a leaderboard starts from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from palmares.errors import InputError
from palmares.plays import start
from palmares.web.core.actors import Actor
from palmares.web.core.changes import changing, revise
from palmares.web.core.names import Names
from palmares.web.models import Action, Board, Facts, Player, StartRating
from palmares.web.names.services.erased import Digests
from palmares.web.names.services.names import listed_twice, rows_for


class Outcome(NamedTuple):
    added: int
    changed: int
    kept: int
    new_players: list[str]


def set_start(
    actor: Actor, number: int, ratings: Sequence[start.StartRating], *, whole: bool = False
) -> Outcome:
    """Other players keep theirs. A blank figure stays as it is, unless the rating is `whole`."""
    with changing(actor):
        board = Board.objects.get(id=number)
        ratings = list(_without_erased_names(ratings))
        ids, new_players = rows_for(Player, [rating.player for rating in ratings])
        players = Names.load(Player)
        before = {row["player_id"]: row for row in board.facts()["start"]}
        # Of merged players' ratings, that of the one who was kept counts, or else the oldest.
        counting = {players.main[n]: n for n in sorted(before, reverse=True)}
        counting |= {n: n for n in before if players.main[n] == n}
        rows: dict[int, Facts] = {}
        for rating in ratings:
            main = players.main[ids[rating.player]]
            player = counting.get(main, main)
            figures = {name: getattr(rating, name) for name in StartRating.FIGURES}
            stated = {name: v for name, v in figures.items() if whole or v is not None}
            row = before.get(player, {"player_id": player, **figures}) | stated
            if rows.setdefault(player, row) != row:
                raise InputError(listed_twice(rating.player, players.name(player)))
        _store(actor, board, (before | rows).values())
    changed = sum(before.get(player, row) != row for player, row in rows.items())
    added = len(rows.keys() - before.keys())
    return Outcome(added, changed, len(counting) - changed, list(map(players.name, new_players)))


def _without_erased_names(ratings: Iterable[start.StartRating]) -> Iterator[start.StartRating]:
    digests, players = Digests.load(), Names.load(Player)
    for rating in ratings:
        erased = players.find(rating.player) is None and digests.player_called(rating.player)
        yield replace(rating, player=players.name(erased), born=None) if erased else rating


def remove_start(actor: Actor, number: int, player: int | None = None) -> None:
    """One player's, under any spelling; or everyone's."""
    with changing(actor):
        board, main = Board.objects.get(id=number), Names.load(Player).main
        rows = [] if player is None else board.facts()["start"]
        _store(actor, board, (row for row in rows if main[row["player_id"]] != player))


def _store(actor: Actor, board: Board, rows: Iterable[Facts]) -> None:
    revise(actor, Action.EDIT, board, {"start": sorted(rows, key=lambda row: row["player_id"])})
