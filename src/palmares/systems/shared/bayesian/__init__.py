"""What TrueSkill, OpenSkill and Through Time share: normal skills, which add up in a team."""
