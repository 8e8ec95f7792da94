"""A Rater beside the libraries that game servers use, one match at a time, in the same run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from inputs import invent
from measuring import Timed, best, heading, row

from palmares import Log, Rater

MATCHES = 20_000
Match = tuple[str, str, list[int]]


def _matches() -> list[Match]:
    plays = invent(MATCHES)
    return list(zip(plays.names(0), plays.names(1), plays.place.tolist(), strict=True))


def _serve(rater: Rater, matches: list[Match]) -> Rater:
    for first, second, places in matches:
        rater.record([[first], [second]], places)
    return rater


def _ours(rules: str, matches: list[Match]) -> Timed:
    fresh = [Rater(rules) for _run in range(3)]
    return best(lambda: _serve(fresh.pop(), matches), len(fresh))


def _peer(model: Any, newcomer: Callable[[], Any], matches: list[Match]) -> Timed:
    """Its players are made beforehand, so only rating and storing are timed."""
    fresh = [{name: newcomer() for match in matches for name in match[:2]} for _run in range(3)]

    def serve() -> dict[str, Any]:
        now = fresh.pop()
        for first, second, places in matches:
            (now[first],), (now[second],) = model.rate([[now[first]], [now[second]]], ranks=places)
        return now

    return best(serve, len(fresh))


def _micro(seconds: float, matches: int = MATCHES) -> str:
    return f"{1e6 * seconds / matches:.1f} µs"


def run(folder: Path, only: list[str]) -> None:
    import trueskill
    from openskill.models import PlackettLuce

    matches = _matches()
    heading("One duel at a time", "Rules", "Palmares", "Peer of that name", "Ratio", "Answers")
    open_skill, true_skill = PlackettLuce(), trueskill.TrueSkill()
    for rules, model, newcomer in (
        ("openskill", open_skill, open_skill.rating),
        ("trueskill", true_skill, true_skill.create_rating),
    ):
        ours = _ours(rules, matches)
        theirs = _peer(model, newcomer, matches)
        gap = max(abs(ours.result[name].value - each.mu) for name, each in theirs.result.items())
        if not gap < 1e-3:
            raise SystemExit(f"The answers differ by {gap}.")
        ratio = f"{theirs.seconds / ours.seconds:.1f}x"
        row(rules, _micro(ours.seconds), _micro(theirs.seconds), ratio, f"within {gap:.0e}")

    heading("A duel after a history", "Rules", "After 1,000 duels", "After 1M duels")
    logs = [
        Log.from_duels(plays.names(0), plays.names(1), plays.results(), plays.dates())
        for plays in (invent(1000), invent(1_000_000))
    ]
    options: dict[str, Any] = {"club-points": {"ungraded": (3, 2, 2)}, "fide": {"initial": 1800}}
    usual = [
        "elo",
        "trueskill",
        "openskill",
        "glicko2",
        "fide",
        "league",
        "ladder",
        "club-points",
        "shared-skill",
    ]
    for rules in only or usual:
        raters = (Rater.from_log(log, rules, **options.get(rules, {})) for log in logs)
        times = (best(partial(_serve, rater, matches[:300])).seconds for rater in raters)
        row(rules, *(_micro(seconds, 300) for seconds in times))
