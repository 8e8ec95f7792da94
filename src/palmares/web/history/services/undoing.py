"""Take a change back."""

from contextlib import nullcontext, suppress

from django.apps import apps

from palmares.errors import InputError
from palmares.web.core.actors import Actor
from palmares.web.core.changes import Conflict, already_undone, changing, note, revise
from palmares.web.core.words import _
from palmares.web.events.services import progress
from palmares.web.events.services.following import following_all, following_play
from palmares.web.imports.services.withdrawing import Withdrawn, withdraw
from palmares.web.models import (
    Action,
    Change,
    ClosedSeason,
    Event,
    Facts,
    Kind,
    Play,
    Player,
    Role,
    Title,
)
from palmares.web.names.services import names
from palmares.web.plays.services import plays

_FINAL = (Action.UNDO, Action.ERASE, Action.SEPARATE, Action.AUTO_CONFIRM)


def can_be_undone(change: Change) -> bool:
    """Erasing a name, or undoing an import, empties the changes that were about them."""
    final = change.action in _FINAL or hasattr(change, "undone_by")
    first_run = change.kind == Kind.CLUB and not change.before["name"]
    # An account is changed back on its own page, which asks first and keeps an organiser.
    account = change.kind == Kind.MEMBER
    new_player = change.kind == Kind.PLAYER and change.action == Action.ADD
    return bool(change.after) and not (final or first_run or account or new_player)


def require_undoable(change: Change) -> None:
    if not can_be_undone(change):
        raise already_undone()


def undo(actor: Actor, number: int) -> Withdrawn | None:
    """For an import, returns how many plays that deleted and put back."""
    actor.require(Role.ORGANISER)
    if (change := Change.objects.get(id=number)).kind == Kind.IMPORT and can_be_undone(change):
        return withdraw(actor, change)
    with changing(actor):
        change = Change.objects.get(id=number)
        require_undoable(change)
        turns_plays = change.kind in (Kind.TITLE, Kind.GRADES)
        with following_all(actor) if turns_plays else nullcontext():
            if change.kind == Kind.GRADES:
                _take_back_grades(actor, change)
            else:
                _take_back(actor, change)
                _take_back_parts(actor, change)
    return None


def _take_back_grades(actor: Actor, change: Change) -> None:
    for edit in filter(can_be_undone, Change.objects.filter(part_of=change)):
        _take_back(actor, edit, part_of=change)
    Title.objects.filter(id__in=change.after["unmatched"]).update(dropped=True)
    note(actor, Kind.GRADES, Action.UNDO, after=change.after, undoes=change)


def _take_back_parts(actor: Actor, change: Change) -> None:
    for edit in filter(can_be_undone, Change.objects.filter(part_of=change)):
        with suppress(InputError):  # A row that has changed again stays as it is.
            _take_back(actor, edit, part_of=change)


def _take_back(actor: Actor, change: Change, part_of: Change | None = None) -> None:
    model = apps.get_model("club", change.kind)
    row = model.objects.get(id=change.subject)
    kept = _later_review(change, row) if isinstance(row, Play) else {}
    if row.facts() != change.after | kept:
        raise Conflict(_("This has been changed again since. Undo the later change first."))
    if change.action == Action.RENAME:
        names.rename(actor, model, row.id, change.before["name"], undoes=change)
        return
    facts = change.after | (change.before or row.ABSENT) | kept
    _require_possible(row, facts)
    if isinstance(row, Event):
        progress.undo_change(actor, row, facts, change)
        return
    events = (change.after["event"], facts["event"]) if isinstance(row, Play) else ()
    with following_play(actor, row.id, *events):
        revise(actor, Action.UNDO, row, facts, undoes=change, part_of=part_of)


def _later_review(change: Change, row: Play) -> Facts:
    """Undoing a change that left the review alone keeps later disputes and confirmations."""
    review = change.after["review"]
    return {"review": row.review} if change.before.get("review", review) == review else {}


def _require_possible(row: object, facts: Facts) -> None:
    if isinstance(row, Play) and not _all_exist(facts):
        raise Conflict(_("Its players or its title went with an import that was undone."))
    if isinstance(row, Play) and not facts["voided"]:
        plays.require_replayable(facts)
    if isinstance(row, ClosedSeason) and not facts["reopened"] and row.clashes():
        raise Conflict(_("This season is closed already."))


def _all_exist(facts: Facts) -> bool:
    players = {entry["player_id"] for entry in facts["entries"]} - {None}
    titled = facts["title_id"] is None or Title.objects.filter(id=facts["title_id"]).exists()
    return titled and Player.objects.filter(id__in=players).count() == len(players)
