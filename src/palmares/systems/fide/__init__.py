"""FIDE's rating regulations."""

from palmares.systems.fide.system import Fide

__all__ = ["Fide"]
