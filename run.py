"""Run Palmares from a clone, with nothing installed but Python.

    python run.py serve --demo    any palmares command
    python run.py test            the tests, with any pytest options
    python run.py benchmark       speed beside the peers
    python run.py translations    bring the catalogues up to date with the code
    python run.py manage ...      Django's commands, such as makemigrations
    python run.py pins            write the requirements files from pyproject.toml
    python run.py check_wheel     try the built wheel with the newest and oldest dependencies

The first run puts the pinned dependencies in .venv, beside this file.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    """Do nothing if this checkout has already installed these pins."""
    pins = [ROOT / "pyproject.toml", *sorted(ROOT.glob("requirements*.txt"))]
    digest = hashlib.sha256(bytes(ROOT) + b"".join(pin.read_bytes() for pin in pins)).hexdigest()
    stamp = ENVIRONMENT / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing {requirements} into {ENVIRONMENT}, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    for wanted in (["-r", requirements], ["--no-deps", "--editable", "."]):
        if subprocess.call([*pip, *wanted], cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed: see pip's message above.")
    stamp.write_text(digest)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Palmares needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    elif arguments[:1] == ["benchmark"]:
        install("requirements-benchmark.txt")
        command = [str(PYTHON), str(ROOT / "benchmarks" / "speed.py"), *arguments[1:]]
    elif arguments and (ROOT / "tools" / f"{arguments[0]}.py").is_file():
        install("requirements-dev.txt")
        command = [str(PYTHON), str(ROOT / "tools" / f"{arguments[0]}.py"), *arguments[1:]]
    else:
        install("requirements.txt")
        command = [str(PYTHON), "-m", "palmares", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # So that signals reach the server itself.


if __name__ == "__main__":
    main(sys.argv[1:])
