"""Glicko, and the period-by-period update that Glicko-2 shares with it."""

from palmares.systems.glicko.system import Glicko

__all__ = ["Glicko"]
