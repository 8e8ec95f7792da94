"""Back-test rule sets on a folder of logs, untuned and tuned, and print a Markdown table.

Logs whose names start with `club` are also pooled, play by play.
"""

import argparse
from pathlib import Path

import numpy as np

import palmares
from palmares.analysis.backtest.backtest import Result

RULES = ["elo", "glicko2", "trueskill", "openskill", "shared-skill"]


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_losses(name: str, runs: list[list[Result]]) -> None:
    """Each run holds one log's results, in the order of the columns."""
    plays = [run[0].plays for run in runs]
    losses = np.average([[result.log_loss for result in run] for run in runs], 0, plays)
    pairs = zip(*np.split(losses, 2), strict=True)
    print_row(name, sum(plays), *(f"{untuned:.4f} / {tuned:.4f}" for untuned, tuned in pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NAME.csv or NAME.csv.gz in the plain form")
    parser.add_argument("rules", nargs="*", default=RULES, help="presets or TOML files")
    asked = parser.parse_args()
    paths = sorted([*asked.folder.glob("*.csv"), *asked.folder.glob("*.csv.gz")])
    if not paths:
        parser.error(f"{asked.folder} holds no .csv or .csv.gz file")
    print("Log loss, untuned / tuned\n")
    print_row("Log", "Test plays", *(f"`{rules}`" for rules in asked.rules))
    print_row(*["---"] * (2 + len(asked.rules)))
    clubs = []
    for path in paths:
        log = palmares.read(path)
        tests = (palmares.backtest(log, asked.rules, tune=tune) for tune in (False, True))
        run = [result for test in tests for result in test.results]
        print_losses(path.name.partition(".")[0], [run])
        if path.name.startswith("club"):
            clubs.append(run)
    if clubs:
        print_losses("Clubs, pooled", clubs)


if __name__ == "__main__":
    main()
