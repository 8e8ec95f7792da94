"""Leaderboards, and the club's settings."""

from collections.abc import Iterable, Mapping
from zoneinfo import available_timezones

from django.db.models import Max
from django.utils.text import slugify

from palmares.errors import InputError
from palmares.language import LANGUAGES
from palmares.numbering import first_free
from palmares.plays.fields import PACES
from palmares.plays.names import name_key
from palmares.rules.loading import changed_values
from palmares.rules.rule_set import RuleSet
from palmares.standings.filters import needs_grades
from palmares.web.boards.services.purposes import AVERAGE_GRADES
from palmares.web.core.actors import Actor
from palmares.web.core.changes import Conflict, changing, note_added, revise
from palmares.web.core.words import _
from palmares.web.models import Action, Board, Club, Facts
from palmares.web.names.services.names import checked_name

Occasions = Mapping[str, Iterable[str]] | None
"""The names to choose plays by, under each of `Board.OCCASIONS`."""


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


def settings_of(
    name: str, rules: RuleSet, titles: Iterable[int], sides: str, occasions: Occasions = None
) -> Facts:
    """As `Board.settings` gives them."""
    filters: Facts = {"titles": sorted(titles), "sides": sides}
    for key in Board.OCCASIONS:
        names = {name_key(name): checked_name(name) for name in (occasions or {}).get(key, ())}
        filters[key] = [names[known] for known in sorted(names)]
    if set(filters["pace"]) - set(PACES):
        raise InputError(_("Choose the paces from the list."))
    return {"name": checked_name(name), **_rules_facts(rules), **filters}


def free_slug(name: str) -> str:
    stem = slugify(name, allow_unicode=True) or "board"
    taken = set(Board.objects.values_list("slug", flat=True))
    return first_free(stem, taken.__contains__, "{name}-{number}")


def add_board(
    actor: Actor,
    name: str,
    rules: RuleSet,
    titles: Iterable[int] = (),
    sides: str = "any",
    occasions: Occasions = None,
) -> Board:
    facts = settings_of(name, rules, titles, sides, occasions)
    with changing(actor):
        board = Board(slug=free_slug(name))
        last = Board.objects.aggregate(last=Max("position"))["last"] or 0
        board.set_facts(Board.completed(facts | {"position": last + 1, "start": []}))
        note_added(actor, board)
    return board


def _revise_board(
    actor: Actor, action: Action, number: int, facts: Facts, seen: Facts | None = None
) -> None:
    """`seen` are the settings that the change was based on. If they are stale, it is refused."""
    with changing(actor):
        board = Board.objects.get(id=number)
        if seen is not None and (now := board.settings()) not in (seen, now | facts):
            raise Conflict(_("This leaderboard was changed meanwhile. Nothing was saved."))
        revise(actor, action, board, facts)


def edit_board(
    actor: Actor,
    number: int,
    name: str,
    rules: RuleSet,
    titles: Iterable[int],
    sides: str,
    occasions: Occasions = None,
    seen: Facts | None = None,
) -> None:
    facts = settings_of(name, rules, titles, sides, occasions)
    _revise_board(actor, Action.EDIT, number, facts, seen)


def adopt_rules(actor: Actor, number: int, rules: RuleSet, seen: Facts | None = None) -> None:
    _revise_board(actor, Action.EDIT, number, _rules_facts(rules), seen)


def count_ungraded_as_average(actor: Actor) -> None:
    """On every board that waits for grades. The titles themselves stay ungraded."""
    with changing(actor):
        for board in Board.objects.filter(removed=False):
            if needs_grades(rules := board.rules()):
                adopt_rules(actor, board.id, rules.updated({"ungraded": AVERAGE_GRADES}))


def put_first(actor: Actor, number: int) -> None:
    with changing(actor):
        _revise_board(actor, Action.EDIT, number, {"position": Board.objects.all()[0].position - 1})


def remove_board(actor: Actor, number: int) -> None:
    _revise_board(actor, Action.REMOVE, number, {"removed": True})
