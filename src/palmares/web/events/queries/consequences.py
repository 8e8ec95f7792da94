"""What a changed result does to the pairings that were made from it."""

from collections.abc import Sequence
from typing import NamedTuple

from palmares.events.facts import Pairing
from palmares.events.outcomes import winner_of
from palmares.events.pairing import resting_on
from palmares.plays.records import Play
from palmares.remedies import joined
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.words import _
from palmares.web.events.queries.matching import plays_of
from palmares.web.events.queries.rounds import fixture_of
from palmares.web.events.queries.state import EventState, event_called

_MOST_NAMED = 3


class Resting(NamedTuple):
    """Indexes of pairings."""

    standing: list[int]
    redrawn: list[int]
    """Matches of a bracket that have not been played. They follow the new result."""


def _outcome(state: EventState, pairing: Pairing) -> object:
    """As much of a result as later pairings depend on."""
    if pairing.match:
        return pairing.open, winner_of(pairing)
    if state.event.has_bracket or not pairing.result:
        return pairing.result, pairing.absent
    return pairing.result.places, pairing.absent


def resting(before: EventState, after: EventState) -> Resting:
    """The two states have the same pairings. One that had no result gave rise to none."""
    old, new = before.entered.standing_pairings, after.entered.standing_pairings
    changed = [
        at
        for at, (was, now) in enumerate(zip(old, new, strict=True))
        if not was.open and _outcome(before, was) != _outcome(after, now)
    ]
    later = sorted({each for at in changed for each in resting_on(before.entered, at)})
    free = [at for at in later if old[at].match and not after.has_begun(at)]
    # Who left the groups is decided once the first match of the knock-out is played.
    if len(free) < len(later) and not all(old[at].match for at in changed):
        free = []
    return Resting([at for at in later if at not in free], free)


def in_words(before: EventState, after: EventState) -> str:
    """Blank if nothing rests on what changed."""
    standing, redrawn = resting(before, after)
    if not (standing or redrawn):
        return ""
    sentences = [_("Later pairings of {event} rest on this result.", event=before.name)]
    if standing and before.by_rounds:
        rounds = sorted({before.event.pairings[at].round for at in standing})
        text = _(
            "The table will follow the change. Rounds that are paired stay as they are: {rounds}.",
            rounds=", ".join(map(str, rounds)),
        )
        sentences.append(text)
    elif standing:
        text = _("These stand, as play has gone on: {pairings}.", pairings=_named(before, standing))
        sentences.append(text)
    if redrawn:
        text = _(
            "These have not been played, and will be paired again: {pairings}.",
            pairings=_named(before, redrawn),
        )
        sentences.append(text)
    return joined(*sentences)


def _named(state: EventState, indexes: Sequence[int]) -> str:
    names = [fixture_of(state, at).label for at in indexes[:_MOST_NAMED]]
    return "; ".join(names + ["…"] * (len(indexes) > _MOST_NAMED))


def warning_for(club: Snapshot, event: str, number: int, new: Play | None) -> str:
    """What to say before a play of this event is corrected, or with None voided."""
    if not (row := event_called(event) if event else None) or row.imported:
        return ""
    facts, plays = row.facts(), plays_of(club, event)
    changed = [each for each in plays if each.id != str(number)]
    changed += [new._replace(id=str(number))] if new else []
    changed.sort(key=lambda each: int(each.id))
    before, after = (EventState.of(row.id, facts, club, each) for each in (plays, changed))
    was, now = (
        [at for at, play in state.matched.plays.items() if play.id == str(number)]
        for state in (before, after)
    )
    if not (new and was and was != now):
        return in_words(before, after)
    text = _("It will no longer be the result of {pairing}.", pairing=_named(before, was))
    return joined(text, in_words(before, after))
