"""Leaderboards, their seasons, and the club's settings."""

from collections.abc import Iterable, Sequence
from zoneinfo import available_timezones

from django.db.models import Max
from django.utils.text import slugify

from palmares.errors import InputError
from palmares.language import LANGUAGES
from palmares.numbering import first_free
from palmares.plays import start
from palmares.rules.loading import changed_values
from palmares.rules.rule_set import RuleSet
from palmares.standings.lists import Lists
from palmares.standings.ranking import Ranking
from palmares.web.core.actors import Actor
from palmares.web.core.changes import changing, note_added, revise
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.models import Action, Board, ClosedSeason, Club, Facts, Player, StartRating
from palmares.web.names.services.names import checked_name, rows_for


def configure(
    actor: Actor, name: str, language: str, time_zone: str, public: bool, **confirmation: int
) -> None:
    """`confirmation` holds the club's facts of that name. Those left out stay as they are."""
    if language not in LANGUAGES or time_zone not in available_timezones():
        raise InputError(_("Choose a language and a time zone from the lists."))
    facts = {"name": checked_name(name), "language": language, "time_zone": time_zone}
    with changing(actor):
        revise(actor, Action.EDIT, Club.objects.get(), {**facts, "public": public, **confirmation})


def _rules_facts(rules: RuleSet) -> Facts:
    return {"preset": rules.preset, "values": changed_values(rules)}


def _board_facts(name: str, rules: RuleSet, titles: Iterable[int], sides: str) -> Facts:
    filters = {"titles": sorted(titles), "sides": sides}
    return {"name": checked_name(name), **_rules_facts(rules), **filters}


def add_board(
    actor: Actor, name: str, rules: RuleSet, titles: Iterable[int] = (), sides: str = "any"
) -> Board:
    facts = _board_facts(name, rules, titles, sides)
    with changing(actor):
        stem = slugify(name, allow_unicode=True) or "board"
        slug = first_free(
            stem, lambda slug: Board.objects.filter(slug=slug).exists(), "{name}-{number}"
        )
        board = Board(slug=slug)
        last = Board.objects.aggregate(last=Max("position"))["last"] or 0
        board.set_facts(Board.completed(facts | {"position": last + 1, "start": []}))
        note_added(actor, board)
    return board


def _revise_board(actor: Actor, action: Action, number: int, facts: Facts) -> None:
    with changing(actor):
        revise(actor, action, Board.objects.get(id=number), facts)


def edit_board(
    actor: Actor, number: int, name: str, rules: RuleSet, titles: Iterable[int], sides: str
) -> None:
    _revise_board(actor, Action.EDIT, number, _board_facts(name, rules, titles, sides))


def adopt_rules(actor: Actor, number: int, rules: RuleSet) -> None:
    _revise_board(actor, Action.EDIT, number, _rules_facts(rules))


def set_start(actor: Actor, number: int, ratings: Sequence[start.StartRating]) -> None:
    """Replace the leaderboard's starting ratings. Players who are new are added."""
    with changing(actor):
        players, _added = rows_for(Player, [rating.player for rating in ratings])
        rows = [
            {"player_id": players[rating.player]}
            | {name: getattr(rating, name) for name in StartRating.FIGURES}
            for rating in sorted(ratings, key=lambda rating: players[rating.player])
        ]
        _revise_board(actor, Action.EDIT, number, {"start": rows})


def put_first(actor: Actor, number: int) -> None:
    with changing(actor):
        _revise_board(actor, Action.EDIT, number, {"position": Board.objects.all()[0].position - 1})


def remove_board(actor: Actor, number: int) -> None:
    _revise_board(actor, Action.REMOVE, number, {"removed": True})


def close_season(actor: Actor, board: Board, season: int, ranking: Ranking) -> None:
    """Keep this table, and the rules that made it."""
    if not ranking.plays:
        raise InputError(_("This season has no rated play, so there is no table to keep."))
    table = ranking.as_json()
    del table["skipped"]
    with changing(actor):
        if ClosedSeason.objects.filter(board=board, season=season, reopened=False).exists():
            raise InputError(_("This season is closed already."))
        players = Names.load(Player)
        for row in (row for name in Lists._fields for row in table[name]):
            row["player"] = players.find(row["player"])
        rules = ranking.rules
        closed = ClosedSeason.objects.create(
            board=board, season=season, preset=rules.preset, values=rules.values(), table=table
        )
        note_added(actor, closed)


def reopen_season(actor: Actor, board: Board, season: int) -> None:
    with changing(actor):
        for closed in ClosedSeason.objects.filter(board=board, season=season, reopened=False):
            revise(actor, Action.REMOVE, closed, {"reopened": True})
