"""Events: speed, agreement with gacrux's own tools, and the calibration of chances of winning."""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from measuring import best, heading, row

from palmares import Event, Log, Result, crosstable, event_from_trf, new_event, next_pairings
from palmares import winning_chances as chances_of

SETUPS = [
    (16, "swiss", {"rounds": 5}),
    (8, "round-robin", {}),
    (12, "round-robin", {"groups": 2, "qualifiers": 2}),
    (12, "knockout", {}),
    (12, "double-knockout", {}),
    (12, "tables", {"by_standing": True}),
]
SPREAD, DRAWS, GAMES_EACH = 200, 0.15, 60


def names(size: int) -> list[str]:
    return [f"P{at}" for at in range(size)]


def places(skills: np.ndarray, random: np.random.Generator) -> list[int]:
    """Skills are on Elo's scale. A duel between equals is drawn `DRAWS` of the time."""
    if len(skills) > 2:
        form = skills * np.log(10) / 400 + random.gumbel(size=len(skills))
        return ((-form).argsort().argsort() + 1).tolist()
    expected = 1 / (1 + 10 ** ((skills[1] - skills[0]) / 400))
    half, luck = 2 * DRAWS * expected * (1 - expected), random.random()
    return [1 + (luck > expected + half), 1 + (luck < expected - half)]


def played(event: Event, skills: np.ndarray, random: np.random.Generator) -> list[Event]:
    """The event before it starts, and after each round."""
    steps = [event]
    while (event := event.extended(next_pairings(event))).waiting:
        first = min(each.round for each in event.pairings if each.open)
        for at, each in enumerate(event.pairings):
            if each.open and each.round == first:
                event = event.with_result(at, Result(places(skills[list(each.sides)], random)))
        steps.append(event)
    return steps


def club(size: int, random: np.random.Generator) -> tuple[np.ndarray, Log]:
    """True skills, and a history from which to rate them. Seeding errs by 100 points."""
    skills = random.normal(0, SPREAD, size)
    skills = skills[np.argsort(random.normal(-skills, 100))]
    pairs = np.array([random.permutation(size)[:2] for _game in range(size * GAMES_EACH // 2)])
    results = [(np.diff(places(skills[pair], random))[0] + 1) / 2 for pair in pairs]
    first, second = np.array(names(size))[pairs.T].tolist()
    return skills, Log.from_duels(first, second, results)


def speed(_events: int) -> None:
    heading("Speed", "Event", "Slowest pairing", "Table", "Chances")
    random = np.random.default_rng(0)
    sizes = [(100, "swiss", 9), (300, "swiss", 9), (20, "round-robin", None)]
    for size, system, rounds in [*sizes, (128, "double-knockout", None), (24, "tables", 5)]:
        skills, log = club(size, random)
        steps = played(new_event(names(size), system, rounds=rounds), skills, random)
        pairing = max(best(lambda step=step: next_pairings(step), 2).seconds for step in steps)
        table = best(lambda step=steps[-1]: crosstable(step).as_json()).seconds
        chances = best(lambda step=steps[1], log=log: chances_of(step, log), 2).seconds
        row(f"{system}, {size}", *(f"{each:.3f} s" for each in (pairing, table, chances)))


def _gacrux(tool: str, *arguments: object) -> str:
    command = [sys.executable, "-m", f"gacrux.{tool}", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def agreement(events: int) -> None:
    """gacrux invents tournaments with forfeits and byes, and we pair each round from its file."""
    heading("Against gacrux's generator", "Players", "Rounds alike", "Tables alike")
    for size, rounds in ((11, 5), (24, 7), (57, 9)):
        with tempfile.TemporaryDirectory() as folder:
            options = ("-p", size, "-n", rounds, "-S", 0.03, 0.05, 0.05, "-o", f"{folder}/%d.trf")
            _gacrux("tournamentgenerator", "-g", max(events // 30, 1), *options)
            files = sorted(Path(folder).rglob("*.trf"))
            alike = sum(_same_round(file, at) for file in files for at in range(1, rounds + 1))
            tables = sum(map(_same_table, files))
        row(size, f"{alike} of {len(files) * rounds}", f"{tables} of {len(files)}")


def _same_round(file: Path, number: int) -> bool:
    whole = event_from_trf(file, ended=False).event
    before = replace(
        whole,
        pairings=[each for each in whole.pairings if each.round < number],
        byes=[bye for bye in whole.byes if bye.round < number or bye.kind != "given"],
    )
    written = {each.sides for each in whole.pairings if each.round == number}
    return {each.sides for each in next_pairings(before).pairings} == written


def _same_table(file: Path) -> bool:
    codes = ["BH/C1", "BH", "SB", "DE", "WIN", "PS", "ARO"]
    answer = _gacrux("tiebreakchecker", "-i", file, "-s", "-t", "PTS", *(f"{c}/V2" for c in codes))
    theirs = {
        each["cid"] - 1: [each["rank"], *map(float, each["tiebreakScore"])]
        for each in json.loads(answer)["tiebreakResult"]["competitors"]
    }
    rows = crosstable(event_from_trf(file, tie_breaks=codes).event).standings
    return theirs == {r.entrant: [r.rank, r.points, *(t.value for t in r.tie_breaks)] for r in rows}


def calibration(events: int) -> None:
    """Chances are given at the start and half-way. The events are then run by the real pairings."""
    random = np.random.default_rng(1)
    said: dict[str, list[float]] = {"elo": [], "glicko2": []}
    won: list[float] = []
    for at in range(events):
        size, system, options = SETUPS[at % len(SETUPS)]
        skills, log = club(size, random)
        steps = played(new_event(names(size), system, **options), skills, random)
        if not (winners := [each.entrant for each in crosstable(steps[-1]).winners]):
            continue  # A tie that only an organiser could settle.
        for step in (steps[0], steps[len(steps) // 2]):
            won += [(entrant in winners) / len(winners) for entrant in range(size)]
            for rules, chances in said.items():
                chances += chances_of(step, log, rules, seed=at)
    for rules, chances in said.items():
        heading(f"Calibration under {rules}", "Band", "Forecasts", "Said", "Won")
        bands = np.digitize(chances, edges := [0.05, 0.15, 0.3, 0.5, 0.7])
        for band, low in enumerate([0, *edges]):
            means = (np.mean(np.array(each)[bands == band]) for each in (chances, won))
            row(f"from {low:.0%}", np.sum(bands == band), *(f"{each:.1%}" for each in means))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, agreement, calibration)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--events", type=int, default=600)
    given = parser.parse_args()
    for name in [given.part] if given.part else parts:
        parts[name](given.events)
