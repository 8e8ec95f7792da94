"""FIDE's rating regulations."""

from palmares.systems.catalogue.fide.system import Fide

__all__ = ["Fide"]
