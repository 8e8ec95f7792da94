"""What a log says about rules and about plays to come."""

from palmares.submodules import on_first_use

__getattr__ = on_first_use(__name__)
