"""How often Bradley-Terry's 95% intervals hold the true strength, on simulated logs."""

import sys
from pathlib import Path

import numpy as np
from measuring import heading, row

from palmares import rate

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from known_strengths import doubles, races, votes_log

CASES = {
    "100 duels among 10": (votes_log, (10, 100), 150),
    "The same, with many draws": (votes_log, (10, 100, 0.5), 150),
    "1,500 duels among 30": (votes_log, (30, 1500), 60),
    "100,000 votes among 200, with draws": (votes_log, (200, 100_000, 0.4), 8),
    "60 plays of 4 among 12": (races, (12, 60, 4), 150),
    "100 plays of 20 among 40": (races, (40, 100, 20), 40),
    "600 doubles among 16": (doubles, (16, 600), 100),
}

if __name__ == "__main__":
    heading("Coverage", "Simulated log", "Intervals", "Share that held the true strength")
    for name, (simulate, arguments, times) in CASES.items():
        rng, held = np.random.default_rng(11), []
        for _ in range(times):
            truth, log = simulate(rng, *arguments)
            rows = rate(log, "bradley-terry").standings
            held += [each.lower <= truth[int(each.player[1:])] <= each.upper for each in rows]
        row(name, f"{len(held):,}", f"{np.mean(held):.1%}")
