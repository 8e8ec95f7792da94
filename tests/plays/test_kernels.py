import os
import subprocess
import sys

KERNEL = """
from helper import twice
from palmares.kernels import Kernel
def kernel(x: float) -> float:
    return twice(x)
print(Kernel(kernel, 10.0)(1.0))
"""


def test_a_change_to_a_helper_in_another_file_is_not_missed(tmp_path):
    (tmp_path / "main.py").write_text(KERNEL)
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    environment.pop("PALMARES_COMPILE", None)
    printed = []
    for factor in (2, 3):
        (tmp_path / "helper.py").write_text(f"def twice(x):\n    return {factor} * x\n")
        printed.append(
            subprocess.check_output([sys.executable, tmp_path / "main.py"], env=environment)
        )
    assert [float(text) for text in printed] == [2, 3]
