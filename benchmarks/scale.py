"""How the whole command grows with plays, players and titles, and how it starts."""

import tempfile
from pathlib import Path

from inputs import PLAYERS, invent
from measuring import Timed, heading, palmares, row

from palmares.rules.loading import preset, preset_names

_VARIANTS = ("elo-", "club-points-")


def _systems(only: list[str]) -> list[str]:
    return only or [name for name in preset_names() if not name.startswith(_VARIANTS)]


def _rank(file: Path, rules: str, times: int = 1, **environment: str) -> Timed:
    options: list[object] = ["--set", "ungraded=[3,2,2]"] if rules.startswith("club-points") else []
    if rules == "fide":
        start = file.with_name("start.csv")
        start.write_text("player,rating\n" + "".join(f"player{n},2000\n" for n in range(PLAYERS)))
        options = ["--start", start]
    return palmares(
        "rank", file, "--rules", rules, *options, "--format", "csv", times=times, **environment
    )


def _growth(name: str, small: Timed, large: Timed) -> None:
    figures = [f"{run.seconds:.1f} s, {run.megabytes:.0f} MB" for run in (small, large)]
    row(
        name,
        *figures,
        f"{large.seconds / small.seconds:.1f}x",
        f"{large.megabytes / small.megabytes:.1f}x",
    )


def plays(folder: Path, only: list[str]) -> None:
    heading("Ten times the plays", "Rules", "1M duels", "10M duels", "Time", "Memory")
    small, large = (invent(n).write_duels(folder / f"{n}.csv") for n in (1_000_000, 10_000_000))
    for rules in _systems(only):
        if not preset(rules).system.abilities.whole_history:
            _growth(rules, _rank(small, rules, times=2), _rank(large, rules))


def players(folder: Path, only: list[str]) -> None:
    columns = "2,000 players, 20 titles, 40,000 duels", "Ten times each"
    heading("Ten times the players, titles and plays", "Rules", *columns, "Time", "Memory")
    small, large = (
        invent(40_000 * n, players=2000 * n).write_duels(folder / f"pool{n}.csv", titles=20 * n)
        for n in (1, 10)
    )
    for rules in _systems(only):
        abilities = preset(rules).system.abilities
        if abilities.whole_history or abilities.per_title:
            _growth(
                rules,
                *(_rank(file, rules, 2, PALMARES_COMPILE="always") for file in (small, large)),
            )


def start(folder: Path, only: list[str]) -> None:
    heading("Starting", "Command", "Time")
    for command in ("--help", "duel 2300 1800 --winner 1"):
        row(f"`{command}`", f"{palmares(*command.split(), times=9).seconds:.2f} s")
    heading("First use", "Rules", "1,000 plays, empty cache", "Compiling, once, for a large log")
    club = invent(1000, players=30).write_duels(folder / "club.csv", titles=20)
    for rules in _systems(only):
        with tempfile.TemporaryDirectory() as cache:
            first = _rank(club, rules, XDG_CACHE_HOME=cache)
        with tempfile.TemporaryDirectory() as cache:
            cold, warm = (
                _rank(club, rules, XDG_CACHE_HOME=cache, PALMARES_COMPILE="always") for _ in "12"
            )
        row(rules, f"{first.seconds:.2f} s", f"{cold.seconds - warm.seconds:z.1f} s")
