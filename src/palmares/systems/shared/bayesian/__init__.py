"""What TrueSkill, OpenSkill and Through Time share: a skill is a bell curve, and a team a sum."""
