"""The one module that knows gacrux, which has FIDE's Dutch system and its tie-breaks.

gacrux is given the event's facts, never a user's file: its reader refuses some files over their
points column, and draws a colour at random where a file does not settle it.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from palmares.events.facts import ROUND_ROBINS, ByeKind, Event
from palmares.events.outcomes import Cell, cells_of

_RESULTS = {"win": "W", "draw": "D", "forfeit-win": "W", "forfeit-loss": "Z"}
_BYES = {ByeKind.GIVEN: "P", ByeKind.FULL: "W", ByeKind.HALF: "D", ByeKind.ZERO: "Z"}


def _exact(value: float) -> Decimal:
    return Decimal(str(value))


def _side(entrant: int, cell: Cell) -> dict[str, Any]:
    result = _BYES[cell.bye] if cell.bye else _RESULTS.get(cell.outcome, "L")
    return {"cid": entrant + 1, "result": result, "score": _exact(cell.points)}


def _games(event: Event) -> list[dict[str, Any]]:
    games: dict[object, dict[str, Any]] = {}
    for entrant, cells in enumerate(cells_of(event)):
        for cell in cells:
            if event.system in ROUND_ROBINS and cell.outcome in ("open", "bye"):
                continue
            # In a Swiss, a game under way already counts its opponent.
            played = cell.played or cell.outcome == "open" or cell.bye == ByeKind.GIVEN
            game = games.setdefault(
                (entrant, cell.round) if cell.bye else cell.pairing,
                {"round": cell.round, "played": played, "black": None},
            )
            game["black" if cell.seat == 2 else "white"] = _side(entrant, cell)
    return list(games.values())


def _tournament(event: Event, rounds: int, present: Sequence[int]) -> dict[str, Any]:
    win, draw, loss = map(_exact, event.points[:3])
    bye = _exact(event.points.for_bye(ByeKind.GIVEN))
    points = {"W": win, "D": draw, "L": loss, "Z": Decimal(0), "P": bye, "F": "W", "H": "D"}
    here, everyone = set(present), range(len(event.entrants))
    return {
        "tournamentType": "",
        "teamTournament": False,
        "numRounds": rounds,
        "currentRound": event.last_round,
        "topColor": "w" if event.top_seed_starts else "b",
        "scoreSystem": {"game": points, "match": {}},
        "competitors": [
            {
                "cid": at + 1,
                "present": at in here,
                "random": at,
                "rating": {"rating": round(rating)},
            }
            for at, rating in zip(everyone, event.ratings, strict=True)
        ],
        "gameList": _games(event),
        "matchList": [],
        "prohibited": [
            {"firstRound": 1, "lastRound": rounds, "competitors": [first + 1, second + 1]}
            for first, second in event.forbidden
        ],
    }


def dutch_round(event: Event, present: Sequence[int]) -> list[tuple[int, ...]] | None:
    """The next round by board, white first; the bye is alone. None if no round is legal."""
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    tournament = _tournament(event, event.planned_rounds, present)
    engine = pairing_dutch(tournament, event.last_round + 1, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    pairs = sorted((p for each in brackets for p in each["pairs"]), key=lambda p: p["board"])
    return [tuple(pair[colour] - 1 for colour in "wb" if pair[colour]) for pair in pairs]


class Figure(NamedTuple):
    value: float
    terms: dict[int, float]
    """By round."""
    cut: Sequence[int]
    """The rounds that are left out."""


class FideTieBreaks:
    """By the regulations of March 2026. Nobody may have two games in a round."""

    def __init__(self, event: Event) -> None:
        from gacrux.tiebreak import tiebreak

        kind = "pre_determined" if event.system in ROUND_ROBINS else "swiss"
        tournament = _tournament(event, event.last_round, event.active)
        self._engine = tiebreak(tournament, event.last_round, {kind: True})

    def figures(self, code: str, ranks: Sequence[int]) -> list[Figure]:
        """For each entrant. `ranks` say who is still level, for the direct encounter."""
        engine = self._engine
        competitors = list(engine.cmps.values())
        for competitor, rank in zip(competitors, ranks, strict=True):
            competitor["rank"] = rank
        engine.rankorder = sorted(competitors, key=lambda each: each["rank"])
        engine.compute_single_tiebreak(engine.parse_tiebreak(1, code))
        return [_figure(each["tiebreakDetails"][-1], code) for each in competitors]


def _figure(details: dict[Any, Any], code: str) -> Figure:
    rounds = [] if code.startswith("DE") else [key for key in details if str(key).isdecimal()]
    terms = {int(key): float(details[key] or 0) for key in rounds}
    return Figure(float(details["val"] or 0), terms, details.get("cut", ()))
