"""Bradley-Terry: one strength per player, whatever the order of the plays."""

from palmares.systems.catalogue.bradley_terry.system import BradleyTerry

__all__ = ["BradleyTerry"]
