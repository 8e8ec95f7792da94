"""Between an event's stored facts and the library's `Event`."""

from collections.abc import Iterable, Sequence

from palmares.events import facts as library
from palmares.events.checks import check_event
from palmares.events.entrants import entrant_named
from palmares.web.core.names import Names
from palmares.web.models import Event, Facts


def as_event(facts: Facts, players: Names, game: str = "") -> library.Event:
    """Under today's names, and with no results. It holds only tuples, so it can be a key."""
    own = (player for each in facts["entrants"] for player in each["players"])
    names = players.kept_apart(own)
    entrants = []
    for each in facts["entrants"]:
        members = tuple(names[player] for player in each["players"])
        name = each["team"] or entrant_named(members).name
        team = members if len(members) > 1 or each["team"] else ()
        entrants.append(library.Entrant(name, team, each["rating"], each["withdrawn"]))
    return library.Event(
        tuple(entrants),
        library.Format(facts["system"]),
        facts["name"],
        pairings=tuple(map(_pairing, facts["pairings"])),
        byes=tuple(library.Bye(at, who, library.ByeKind(kind)) for at, who, kind in facts["byes"]),
        points=library.Points(*facts["points"]),
        tie_breaks=None if facts["tie_breaks"] is None else tuple(facts["tie_breaks"]),
        forbidden=tuple((one, other) for one, other in facts["forbidden"]),
        settled=tuple(facts["settled"]),
        game=game,
        **{name: facts[name] for name in Event.OPTIONS},
    )


def check_facts(facts: Facts, players: Names) -> None:
    """For facts from a file. Raises `InputError`, or the error of a value of the wrong type."""
    event = as_event(facts | {"system": facts["system"] or library.Format.SWISS}, players)
    numbers = [*event.settled, *(each for bye in event.byes for each in bye[:2])]
    numbers += [at for pair in event.forbidden for at in pair]
    numbers += [at for each in event.pairings for at in (*each.sides, *each.absent)]
    if not all(type(each) is int for each in numbers) or not hash(event):
        raise TypeError
    if facts["entrants"] or not facts["imported"]:
        check_event(as_event(facts, players))


def _pairing(facts: Facts) -> library.Pairing:
    sides, absent = tuple(facts["sides"]), tuple(facts["absent"])
    return library.Pairing(facts["round"], sides, None, absent, facts["match"], facts["through"])


def pairing_facts(pairing: library.Pairing) -> Facts:
    return {
        "round": pairing.round,
        "sides": list(pairing.sides),
        "match": pairing.match,
        "absent": list(pairing.absent),
        "through": pairing.through,
    }


def bye_facts(byes: Iterable[library.Bye]) -> list[list[int | str]]:
    return [[bye.round, bye.entrant, str(bye.kind)] for bye in byes]


def blank_facts() -> Facts:
    """Of an event about which nothing has been said."""
    row = Event()
    return {name: getattr(row, name) for name in Event.FACTS} | {"entrants": [], "pairings": []}


def reordered(facts: Facts, order: Sequence[int]) -> Facts:
    """With only these entrants, in this order. They include everyone who has a pairing."""
    new = {old: at for at, old in enumerate(order)}
    return facts | {
        "entrants": [facts["entrants"][old] for old in order],
        "byes": [[number, new[who], kind] for number, who, kind in facts["byes"] if who in new],
        "forbidden": [[new[a], new[b]] for a, b in facts["forbidden"] if a in new and b in new],
        "settled": [new[who] for who in facts["settled"] if who in new],
        "pairings": [
            each | {name: [new[side] for side in each[name]] for name in ("sides", "absent")}
            for each in facts["pairings"]
        ],
    }


def only_paired(facts: Facts) -> Facts:
    """For an imported event. Whoever had no game is no player of the club."""
    return reordered(facts, sorted({side for each in facts["pairings"] for side in each["sides"]}))
