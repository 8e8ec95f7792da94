"""TrueSkill Through Time: TrueSkill fitted to the whole log, so that later plays inform the past.

If a beats b, b beats c and c beats a, TrueSkill favours whoever won last; here all three are
level. After Dangauthier, Herbrich, Minka and Graepel (2007), with the defaults of Landfried's
trueskillthroughtime package. TrueSkill is a trademark of Microsoft.
"""

from palmares.systems.catalogue.trueskill_through_time.system import TrueSkillThroughTime

__all__ = ["TrueSkillThroughTime"]
