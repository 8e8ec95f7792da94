"""Pair a round, by the system or by hand; change it; or take it back."""

from collections.abc import Sequence

from palmares.errors import InputError
from palmares.events.facts import Bye, ByeKind, Next, Pairing, State
from palmares.events.pairing import next_pairings
from palmares.remedies import joined
from palmares.web.core.actors import Actor
from palmares.web.core.changes import Conflict
from palmares.web.core.words import _
from palmares.web.events.queries.rounds import fixture_of
from palmares.web.events.queries.state import EventState, state_of
from palmares.web.events.services import progress
from palmares.web.events.services.entrants import entrant_with
from palmares.web.events.services.events import running
from palmares.web.models import Action, Role

_ATTEMPTS = 5


def pair(actor: Actor, number: int, after: int | None = None) -> Sequence[str]:
    """Make the next pairings playable, and return what the organiser should know of them.

    `after` is the last round that the organiser saw. If another follows it, nothing is done.
    """
    actor.require(Role.ORGANISER)
    for _attempt in range(_ATTEMPTS):
        seen = state_of(number)
        if after is not None and seen.event.last_round > after:
            return []
        # This may take seconds, so it is done before the lock, and only stored if it still holds.
        new = next_pairings(seen.event)
        if new.state == State.WAIT and seen.by_rounds:
            raise _must_wait(seen)
        if new.state in (State.TIED, State.NO_LEGAL_ROUND):
            raise Conflict(joined(*new.notices))
        if new.state != State.READY:
            return []
        with running(actor, number) as edit:
            if edit.state.event == seen.event:
                progress.go_on(
                    actor, progress.add_pairings(actor, edit.state, new, edit.club), edit.club
                )
                return new.notices
    raise Conflict(_("The event kept changing, so nothing was paired. Try again."))


def _must_wait(state: EventState) -> Conflict:
    index = next(at for at, each in enumerate(state.event.standing_pairings) if each.open)
    fixture = fixture_of(state, index)
    if fixture.on_hold:
        return Conflict(_("The result of {pairing} does not count yet.", pairing=fixture.label))
    return Conflict(_("{pairing} has no result yet.", pairing=fixture.label))


def pair_by_hand(actor: Actor, number: int, round_: int, tables: Sequence[Sequence[int]]) -> None:
    """Each table lists a player of each entrant. Whoever is at none gets a bye."""
    with running(actor, number) as edit:
        state, event = edit.state, edit.state.event
        if state.pairs_itself or state.finished or round_ > event.planned_rounds:
            raise InputError(_("This event has no round to pair by hand."))
        if round_ != event.last_round + 1:
            raise Conflict(_("Round {round} is paired already.", round=round_))
        if state.by_rounds and event.waiting:
            raise _must_wait(state)
        sides = [tuple(entrant_with(state, player) for player in table) for table in tables]
        if not sides:
            raise InputError(_("Give at least one table its players."))
        seated = {side for table in sides for side in table}
        byes = [Bye(round_, at) for at in event.present_in(round_) if at not in seated]
        new = Next(State.READY, [Pairing(round_, table) for table in sides], byes)
        progress.go_on(actor, progress.add_pairings(actor, state, new, edit.club), edit.club)


def swap(actor: Actor, number: int, round_: int, players: Sequence[int]) -> list[str]:
    """Two entrants change places in a round. Returns what the system would have avoided."""
    with running(actor, number) as edit:
        state = edit.state
        if len(two := {entrant_with(state, player) for player in players}) != 2:
            raise InputError(_("Choose two different entrants."))
        other = dict(zip(sorted(two), sorted(two, reverse=True), strict=True))
        pairings, byes = list(state.facts["pairings"]), list(state.facts["byes"])
        latest = {
            side: at
            for at, each in enumerate(state.event.pairings)
            for side in two.intersection(each.sides)
            if each.round == round_
        }
        for at, (bye_round, who, kind) in enumerate(byes):
            if (bye_round, kind) == (round_, ByeKind.GIVEN) and who in two and state.by_rounds:
                byes[at] = [round_, other[who], kind]
                two.remove(who)
        if missing := sorted(two - latest.keys()):
            name = state.event.names(missing)
            raise InputError(_("{name} is not paired in round {round}.", name=name, round=round_))
        indexes = set(latest.values())
        for at in indexes:
            if state.has_begun(at):
                label = fixture_of(state, at).label
                raise Conflict(_("{pairing} has a result. Void its play first.", pairing=label))
            if len(indexes) > 1 and state.pairs_itself and not pairings[at]["match"]:
                raise InputError(_("In a round-robin, only two opponents can change seats."))
            sides = [other.get(side, side) for side in pairings[at]["sides"]]
            pairings[at] = pairings[at] | {"sides": sides, "id": None}
        changes = {"pairings": pairings, "byes": byes}
        state = progress.store(actor, Action.EDIT, state, changes, edit.club)
        progress.go_on(actor, state, edit.club)
        return [text for at in sorted(indexes) for text in _objections(state, at)]


def _objections(state: EventState, index: int) -> list[str]:
    event, own = state.event, state.event.pairings[index]
    apart = [pair for pair in event.forbidden if set(pair) <= set(own.sides)]
    found = [_("{players} should not meet.", players=event.names(pair)) for pair in apart]
    met = any(each.played and set(each.sides) == set(own.sides) for each in event.pairings)
    if met and not state.pairs_itself:
        found.append(_("{players} have met already.", players=event.names(own.sides)))
    return found


def take_back(actor: Actor, number: int, round_: int) -> None:
    """Remove a round that has not begun, with the rounds after it."""
    with running(actor, number) as edit:
        state = edit.state
        dropped = [at for at, each in enumerate(state.event.pairings) if each.round >= round_]
        for at in filter(state.has_begun, dropped):
            label = fixture_of(state, at).label
            raise Conflict(_("{pairing} has a result, so its round has begun.", pairing=label))
        left = progress.without(state, dropped)
        progress.notice_finish(progress.store(actor, Action.UNPAIR, state, left, edit.club))
