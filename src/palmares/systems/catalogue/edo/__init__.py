"""Edo, reconstructed from its published outline."""

from palmares.systems.catalogue.edo.system import Edo

__all__ = ["Edo"]
