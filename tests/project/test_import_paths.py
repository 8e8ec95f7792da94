"""The manual's dotted paths work after a bare `import palmares`."""

import re
import subprocess
import sys
from pathlib import Path

import palmares

ROOT = Path(__file__).parents[2]
NOT_PYTHON = {"palmares.service"}
# The package is forgotten before each path, so that one path cannot load another's modules.
PROGRAM = """
import sys
for path in sys.argv[1:]:
    for name in [name for name in sys.modules if name.partition(".")[0] == "palmares"]:
        del sys.modules[name]
    import palmares
    eval(path)
"""


def run(*arguments):
    done = subprocess.run([sys.executable, "-c", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_every_dotted_path_in_the_manual_works():
    manual = " ".join(
        page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    )
    paths = set(re.findall(r"(?<![\w/.-])palmares(?:\.\w+)+", manual)) - NOT_PYTHON
    assert {"palmares.language.speaking", "palmares.report.page.report"} <= paths
    # A name at the top, such as `palmares.rate`, does not depend on what was loaded before.
    run(PROGRAM, *sorted(path for path in paths if path.split(".")[1] not in palmares.__all__))
    assert all(getattr(palmares, name) for name in palmares.__all__)


def test_the_help_loads_no_heavy_library():
    heavy = "{'numpy', 'babel', 'pydantic', 'polars', 'django'}"
    run(f"import sys, palmares.cli.main; assert not {heavy} & sys.modules.keys()")


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(palmares, "rank_everyone")
    assert not hasattr(palmares.report, "pages")
