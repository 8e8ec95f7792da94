"""The frame of a rating system, the catalogue of systems, and the code that they share."""

from palmares.submodules import on_first_use

__getattr__ = on_first_use(__name__)
