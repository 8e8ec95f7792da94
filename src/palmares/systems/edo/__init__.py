"""Edo, reconstructed from its published outline."""

from palmares.systems.edo.system import Edo

__all__ = ["Edo"]
