"""From an event's facts to its next pairings."""

from palmares.errors import InputError
from palmares.events.checks import MAX_ROUNDS, check_event
from palmares.events.facts import KNOCKOUTS, ROUND_ROBINS, Event, Format, Next, State, usual_rounds
from palmares.events.systems.groups import Groups, knockout_of
from palmares.events.systems.knockout_plan import leading_from
from palmares.events.systems.round_robin import pair_round_robin
from palmares.events.systems.swiss import pair_swiss
from palmares.events.systems.tables import pair_tables
from palmares.language import _


def next_pairings(event: Event) -> Next:
    """What can be paired now. Add it to the facts with `Event.extended`.

    Round-robins and drawn tables give every round at once, and a knock-out each match whose sides
    are known. A Swiss, and tables by standing, give a round when the last has all its results.
    """
    check_event(event)
    if len(event.entrants) < 2:
        raise InputError(_("An event needs two entrants or more."))
    if event.ended:
        return Next(State.FINISHED)
    if event.system in (*KNOCKOUTS, *ROUND_ROBINS):
        new = _by_plan(event)
        if any(pairing.round > MAX_ROUNDS for pairing in new.pairings):
            raise InputError(_("Rounds are numbered from 1 to {most}.", most=MAX_ROUNDS))
        return new
    drawn = event.system == Format.TABLES and not event.by_standing
    if _all_paired(event) or (event.waiting and not drawn):
        return Next(State.WAIT if event.waiting else State.FINISHED)
    return pair_swiss(event) if event.system == Format.SWISS else pair_tables(event)


def _all_paired(event: Event) -> bool:
    return event.last_round >= event.planned_rounds or len(event.active) < 2


def _by_plan(event: Event) -> Next:
    if event.system in ROUND_ROBINS and not any(pairing.match for pairing in event.pairings):
        new = pair_round_robin(event)
        if new.state != State.FINISHED or not event.qualifiers:
            return new
        if tied := Groups(event).tied():
            notice = _("No tie-break parts {players}. Say who goes on.", players=event.names(tied))
            return Next(State.TIED, notices=[notice], tied=tied)
    if knockout := knockout_of(event):
        return knockout.next_pairings()
    raise InputError(
        _("These games do not follow the bracket. Give the entrants in seeding order.")
    )


def is_finished(event: Event) -> bool:
    """Quick: it pairs no Swiss round and draws no tables."""
    if event.ended:
        return True
    if event.waiting or not event.pairings:
        return False
    if event.system in (Format.SWISS, Format.TABLES):
        return _all_paired(event)
    return _by_plan(event).state == State.FINISHED


def resting_on(event: Event, index: int) -> list[int]:
    """The pairings that were made from the result of `event.pairings[index]`, as indexes.

    If that result changes they stand, and only what is not yet paired follows the new one.
    """
    pairing, everything = event.pairings[index], list(enumerate(event.pairings))
    if event.system == Format.SWISS or (event.system == Format.TABLES and event.by_standing):
        return [at for at, each in everything if each.round > pairing.round]
    if not pairing.match or not (knockout := knockout_of(event)):
        return [at for at, each in everything if each.match]
    keys = leading_from(pairing.match, knockout.slots)
    return [
        at
        for at, each in everything
        if each.match in keys and (each.match != pairing.match or at > index)
    ]


def suggest(entrants: int, sides: int = 2) -> tuple[Format, int]:
    """A system and its number of rounds, for a title that is usually played by `sides`."""
    if sides > 2 and entrants > 2:
        return Format.TABLES, usual_rounds(Format.TABLES, entrants)
    if entrants <= 8:
        return Format.ROUND_ROBIN, max(1, entrants - 1 + entrants % 2)
    return Format.SWISS, usual_rounds(Format.SWISS, entrants)
