"""Write the requirements files from pyproject.toml, and check them for wheels.

Each pin stays as it is unless pyproject.toml forbids it, or you ask for an upgrade.
"""

import argparse
import subprocess
import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = {
    "Linux (x86-64)": "x86_64-manylinux_2_28",
    "Linux (Arm)": "aarch64-manylinux_2_28",
    "macOS (Arm)": "aarch64-apple-darwin",
    "macOS (Intel)": "x86_64-apple-darwin",
    "Windows (x86-64)": "x86_64-pc-windows-msvc",
}
# Numba's last release for Intel Macs is older than these Pythons.
UNSUPPORTED = {("macOS (Intel)", "3.14"), ("macOS (Intel)", "3.15")}
# These have no wheel, but they are plain Python and need no compiler.
SOURCE_ONLY = ("trueskill",)


@dataclass(frozen=True)
class PinFile:
    name: str
    purpose: str
    options: tuple[str, ...] = ()


# Each file includes the one before it.
FILES = (
    PinFile("requirements.txt", "What Palmares needs to run."),
    PinFile("requirements-postgres.txt", "What PostgreSQL adds.", ("--extra=postgres",)),
    PinFile(
        "requirements-dev.txt", "What the tests and checks add.", ("--all-extras", "--group=dev")
    ),
    PinFile(
        "requirements-benchmark.txt",
        "The peers that the benchmarks add.",
        ("--all-extras", "--group=benchmark"),
    ),
)
# This file, with those that it includes, must install without a compiler.
CHECKED = "requirements-dev.txt"


class ResolutionError(Exception):
    """No set of versions fits. The message is uv's."""


def resolve(*arguments: str) -> list[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-header", "--no-annotate"]
    done = subprocess.run([*command, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ResolutionError(done.stderr.strip())
    return done.stdout.splitlines()


def pins_in(path: Path) -> list[str]:
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return [line for line in lines if "==" in line]


def new_texts(upgrades: list[str], scratch: Path) -> dict[str, str]:
    """The text of each file. Nothing is written until all of them resolve."""
    current = [pin for file in FILES for pin in pins_in(ROOT / file.name)]
    preferred, settled = scratch / "preferred.txt", scratch / "settled.txt"
    included: list[str] = []
    include: list[str] = []
    texts = {}
    for file in FILES:
        # uv prefers the versions that it finds in its output file.
        preferred.write_text("\n".join(current), "utf-8")
        settled.write_text("\n".join(included), "utf-8")
        pins = resolve(
            "pyproject.toml",
            "--universal",
            f"--python-version={PYTHONS[0]}",
            f"--output-file={preferred}",
            f"--constraints={settled}",
            *file.options,
            *upgrades,
        )
        added = [pin for pin in pins if pin not in included]
        heading = f"# {file.purpose} Written by `python run.py pins`."
        texts[file.name] = "\n".join([heading, *include, *added, ""])
        included, include = included + added, [f"-r {file.name}"]
    return texts


def has_wheels(platform: str, python: str) -> bool:
    try:
        resolve(
            CHECKED,
            f"--python-platform={PLATFORMS[platform]}",
            f"--python-version={python}",
            # Writing the pins has just put each package's list of files in uv's cache.
            "--offline",
            "--no-deps",
            "--only-binary=:all:",
            *(f"--no-binary={name}" for name in SOURCE_ONLY),
        )
    except ResolutionError as error:
        print(f"{platform}, Python {python}: {error}\n", file=sys.stderr)
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py pins", description=__doc__)
    parser.add_argument(
        "--upgrade", nargs="*", metavar="PACKAGE", help="take the newest of these, or of all"
    )
    names = parser.parse_args().upgrade
    upgrades = ["--upgrade"] if names == [] else [f"--upgrade-package={n}" for n in names or ()]
    with TemporaryDirectory() as scratch:
        try:
            texts = new_texts(upgrades, Path(scratch))
        except ResolutionError as error:
            sys.exit(f"{error}\nThe pins are unchanged.")
    for name, text in texts.items():
        (ROOT / name).write_text(text, "utf-8", newline="\n")

    targets = [target for target in product(PLATFORMS, PYTHONS) if target not in UNSUPPORTED]
    print("The pins are written. Checking them for wheels.", flush=True)
    if lacking := [target for target in targets if not has_wheels(*target)]:
        sys.exit(f"Wheels are missing for {len(lacking)} of {len(targets)} targets: see above.")
    for platform in PLATFORMS:
        pythons = ", ".join(python for where, python in targets if where == platform)
        print(f"{platform}: wheels for Python {pythons}")


if __name__ == "__main__":
    main()
