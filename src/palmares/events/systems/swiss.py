"""Swiss rounds, by FIDE's Dutch system."""

from palmares.events.facts import Bye, Event, Next, Pairing, State
from palmares.events.gacrux_bridge import dutch_round
from palmares.language import _


def pair_swiss(event: Event) -> Next:
    number = event.last_round + 1
    present = event.present_in(number)
    if len(present) < 2 or (boards := dutch_round(event, present)) is None:
        notice = _(
            "Round {round} has no legal pairing: someone would meet an opponent again or a "
            "forbidden one, take a second bye, or have one colour too often. Pair it by hand, or "
            "end the event.",
            round=number,
        )
        return Next(State.NO_LEGAL_ROUND, notices=[notice])
    pairings = [Pairing(number, sides) for sides in boards if len(sides) == 2]
    return Next(State.READY, pairings, [Bye(number, one[0]) for one in boards if len(one) == 1])
