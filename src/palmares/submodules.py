"""Let `palmares.report.page` and other dotted paths work after a bare `import palmares`."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any


def on_first_use(package: str) -> Callable[[str], Any]:
    """A `__getattr__` for the package, which imports a module of it when that is first named."""

    def submodule(name: str) -> Any:
        path = f"{package}.{name}"
        if name.startswith("_") or not name.isidentifier() or find_spec(path) is None:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(path)

    return submodule
