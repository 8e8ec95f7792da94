"""What an event's facts must be, and how large an event may be."""

import math
from collections import Counter

from palmares.errors import InputError, did_you_mean
from palmares.events.facts import KNOCKOUTS, ROUND_ROBINS, Event, Format, Pairing
from palmares.events.tie_breaks import check_tie_breaks
from palmares.language import _
from palmares.plays.names import name_key

MAX_ENTRANTS = 1000
MAX_PAIRINGS = 70_000
MAX_ROUNDS = 300
"""Of any event. A double round-robin of `MAX_GROUP` entrants fits."""
MAX_PLANNED_ROUNDS = 40
"""That a Swiss or `tables` is paired for."""
MAX_GROUP = 64
MAX_TABLE = 20
MAX_POINTS = 1000


def format_named(name: str) -> Format:
    try:
        return Format(name.strip().lower().replace("knock-out", "knockout"))
    except ValueError:
        message = _(
            'There is no system "{name}". Choose from: {known}.', name=name, known=", ".join(Format)
        )
        raise InputError(message + did_you_mean(name, Format)) from None


def check_event(event: Event) -> None:
    """Raises `InputError` at the first fault."""
    check_size(len(event.entrants), len(event.pairings))
    _check_entrants(event)
    _check_options(event)
    check_tie_breaks(event)
    known = range(len(event.entrants))
    named = [*event.settled, *(bye.entrant for bye in event.byes)]
    named += [at for each in (*event.forbidden, *(p.sides for p in event.pairings)) for at in each]
    if not all(at in known for at in named):
        raise InputError(_("A pairing, a bye or a tie names someone who is not an entrant."))
    rounds = [each.round for each in event.pairings] + [each.round for each in event.byes]
    if not all(1 <= number <= MAX_ROUNDS for number in rounds):
        raise InputError(_("Rounds are numbered from 1 to {most}.", most=MAX_ROUNDS))
    for pairing in event.pairings:
        _check_pairing(event, pairing)
    if event.system in (Format.SWISS, Format.TABLES):
        _check_once_a_round(event)


def check_late_entry(event: Event) -> None:
    """Ask before adding an entrant. Where there are groups, add it last, so that nobody moves."""
    if event.pairings and (event.system in KNOCKOUTS or any(p.match for p in event.pairings)):
        raise InputError(_("The knock-out has been drawn. Take it back to add an entrant."))


def check_size(entrants: int, pairings: int) -> None:
    if entrants > MAX_ENTRANTS:
        raise InputError(_("An event has at most {most} entrants.", most=MAX_ENTRANTS))
    if pairings > MAX_PAIRINGS:
        raise InputError(_("An event has at most {most} games.", most=MAX_PAIRINGS))


def _check_entrants(event: Event) -> None:
    players = [player for entrant in event.entrants for player in entrant.players]
    if not all(map(name_key, players)):
        raise InputError(_("A player's name is empty. Check the commas."))
    for player, times in Counter(players).items():
        if times > 1:
            raise InputError(_("{player} is named twice. Name each player once.", player=player))


def _check_options(event: Event) -> None:
    win, draw, loss, bye = event.points
    figures = (win, draw, loss, bye or 0)
    if not all(math.isfinite(each) and abs(each) <= MAX_POINTS for each in figures) or not (
        loss <= draw <= win and loss < win
    ):
        message = _(
            "Points go from a win down to a loss, such as 3,1,0, and are at most {most}.",
            most=MAX_POINTS,
        )
        raise InputError(message)
    most = MAX_ROUNDS if event.ended else MAX_PLANNED_ROUNDS
    if event.rounds is not None and not 1 <= event.rounds <= most:
        raise InputError(_("The number of rounds is from 1 to {most}.", most=most))
    if event.system == Format.TABLES and not 3 <= event.table_size <= MAX_TABLE:
        raise InputError(_("A table seats from 3 to {most}.", most=MAX_TABLE))
    if event.drawn not in ("replay", "seed"):
        raise InputError(_('A drawn knock-out game is decided by "replay" or by "seed".'))
    if event.system not in ROUND_ROBINS:
        if event.groups != 1 or event.qualifiers:
            raise InputError(_("Only a round-robin has groups and qualifiers."))
        return
    if not 1 <= event.groups <= MAX_ENTRANTS or event.qualifiers < 0:
        raise InputError(_("There is one group or more, and no negative number of qualifiers."))
    if len(event.entrants) > MAX_GROUP * event.groups:
        message = _(
            "A round-robin has at most {most} entrants to a group. Use more groups, or a Swiss.",
            most=MAX_GROUP,
        )
        raise InputError(message)


def _check_pairing(event: Event, pairing: Pairing) -> None:
    sides, result = pairing.sides, pairing.result
    most = len(event.entrants) if event.system == Format.TABLES else 2
    if not 2 <= len(set(sides)) == len(sides) <= most:
        cause = _("this system cannot pair these sides")
    elif not {*pairing.absent, pairing.through} <= {*sides, None}:
        cause = _("whoever forfeits or goes through must be one of the sides")
    elif result and not (
        len(result.places) == len(sides)
        and {len(result.scores), len(result.sets), len(result.awarded)} <= {0, len(sides)}
        and min(result.places) >= 0
    ):
        cause = _("the result does not fit the sides")
    else:
        return
    where = _("Round {round}", round=pairing.round)
    raise InputError(_("{where}: {cause}", where=f"{where} ({event.names(sides)})", cause=cause))


def _check_once_a_round(event: Event) -> None:
    seats = Counter((pairing.round, side) for pairing in event.pairings for side in pairing.sides)
    seats.update((bye.round, bye.entrant) for bye in event.byes)
    for (number, entrant), times in seats.items():
        if times > 1:
            name = event.entrants[entrant].name
            raise InputError(_("{player} is in round {round} twice.", player=name, round=number))
