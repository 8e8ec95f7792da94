"""Shared skill: one model for a club that plays many titles.

`facts` lays out what is known of each play, with `careers` and `margins`. Three readings of the
log, each with its own idea of how much players differ and change, hold `beliefs` and revise them
by `learning`. `blend` weighs the readings by how well they have forecast so far. `study` runs all
that, and `ratings` turns it into a table.
"""

from palmares.systems.catalogue.shared_skill.system import SharedSkill

__all__ = ["SharedSkill"]
