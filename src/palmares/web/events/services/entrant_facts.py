"""From names to an event's entrants."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from palmares.errors import InputError
from palmares.events.checks import MAX_ENTRANTS
from palmares.plays.names import name_key
from palmares.web.core.names import Names
from palmares.web.core.words import _
from palmares.web.events.queries.seeding import Seeds
from palmares.web.events.queries.stored import reordered
from palmares.web.models import Facts, Player
from palmares.web.names.services.names import checked_name, rows_for

MOST_IN_A_TEAM = 30


class NewEntrant(NamedTuple):
    players: Sequence[str]
    team: str = ""


def require_few_enough(entrants: Sequence[NewEntrant]) -> None:
    if len(entrants) > MAX_ENTRANTS:
        raise InputError(_("An event has at most {most} entrants.", most=MAX_ENTRANTS))
    if not all(1 <= len(each.players) <= MOST_IN_A_TEAM for each in entrants):
        raise InputError(_("An entrant has from 1 to {most} players.", most=MOST_IN_A_TEAM))


def require_once(new: Iterable[str], entered: Iterable[str] = ()) -> None:
    keys = set(map(name_key, entered))
    for name in new:
        if name_key(name) in keys:
            raise InputError(_("{name} is entered already.", name=name))
        keys.add(name_key(name))


def with_entrants(facts: Facts, new: Sequence[NewEntrant], seeds: Seeds) -> Facts:
    """Inside `changing`: it adds the players who are new. Late entries come last."""
    require_few_enough(new)
    numbers, _added = rows_for(Player, [name for each in new for name in each.players])
    names, entrants = Names.load(Player), list(facts["entrants"])

    def players_of(entrant: Facts) -> list[str]:
        return list(map(names.name, entrant["players"]))

    entered = [name for each in entrants for name in players_of(each)]
    require_once((names.name(numbers[name]) for each in new for name in each.players), entered)
    require_once((each.team for each in new if each.team), (each["team"] for each in entrants))
    for each in new:
        entrant: Facts = {
            "team": each.team and checked_name(each.team),
            "withdrawn": False,
            "players": [numbers[name] for name in each.players],
        }
        entrants.append(entrant | {"rating": seeds.rating(players_of(entrant))})
    facts = facts | {"entrants": entrants}
    if facts["pairings"] or not facts["seeded"]:
        return facts
    places = [seeds.place(players_of(each)) for each in entrants]
    return reordered(facts, sorted(range(len(places)), key=places.__getitem__))
