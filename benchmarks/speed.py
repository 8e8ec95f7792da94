"""Run the speed benchmarks, and print them as Markdown tables."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

import live
import peers
import scale

PARTS = {
    "peers": peers.run,
    "live": live.run,
    "start": scale.start,
    "plays": scale.plays,
    "players": scale.players,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="all of them by default")
    parser.add_argument("only", nargs="*", help="races or presets to keep to")
    asked = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        for name, part in PARTS.items():
            if asked.part in (None, name):
                part(Path(folder), asked.only)


if __name__ == "__main__":
    main()
