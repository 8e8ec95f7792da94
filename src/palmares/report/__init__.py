"""One self-contained HTML page about a club."""

from palmares.submodules import on_first_use

__getattr__ = on_first_use(__name__)
