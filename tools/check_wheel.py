"""Build the wheel, install it away from the checkout, and run tests/installed against it.

Once with the newest versions that pyproject.toml allows, and once with the oldest. The pins play no
part.
"""

import argparse
import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
RESOLUTIONS = {"newest": "highest", "oldest": "lowest-direct"}
UV = (sys.executable, "-m", "uv", "--no-progress")


def build(folder: Path) -> Path:
    """By way of the source archive, so a file that is missing from either is noticed."""
    if subprocess.call([*UV, "build", "--quiet", "--out-dir", folder, ROOT], cwd=folder):
        sys.exit("The wheel cannot be built: see above.")
    return next(folder.glob("*.whl"))


def check(wheel: Path, versions: str) -> bool:
    """The two checks run side by side, so each prints its output in one piece."""
    environment = wheel.parent / versions
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    # uv lowers only what it is asked for by name, and not the wheel's own dependencies.
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    install = [*UV, "pip", "install", f"--python={environment}", "--only-binary=:all:"]
    install += [f"--resolution={RESOLUTIONS[versions]}", str(wheel)]
    extras = [need for extra in project["optional-dependencies"].values() for need in extra]
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    pytest += [str(ROOT / "tests" / "installed")]
    steps = [
        [*UV, "venv", "--quiet", f"--python={sys.executable}", str(environment)],
        [*install, *project["dependencies"]],
        # Without the extras first: they could hide a dependency that is not declared.
        [*pytest, "-m", "not extras"],
        [*install, *project["dependencies"], *extras],
        [*pytest, "-m", "extras"],
    ]
    variables = os.environ | {"PALMARES_INSTALLED": str(scripts)}
    output, passed = "", True
    for step in steps:
        done = subprocess.run(
            step,
            cwd=wheel.parent,
            env=variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        output += done.stdout
        if done.returncode:
            passed = False
            break
    print(f"{output}With the {versions} versions, the wheel {'works' if passed else 'FAILS'}.\n")
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py check_wheel", description=__doc__)
    parser.add_argument("--only", choices=RESOLUTIONS)
    options = parser.parse_args()
    chosen = [options.only] if options.only else list(RESOLUTIONS)
    with TemporaryDirectory(prefix="palmares-wheel-") as folder, ThreadPoolExecutor() as pool:
        wheel = build(Path(folder))
        results = list(pool.map(lambda versions: check(wheel, versions), chosen))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
