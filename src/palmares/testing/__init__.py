"""The conformance suite: what every rating system must do, ours and plug-ins alike.

`check(MySystem())` or `check("elo", k=24)` raises AssertionError unless every check passes.
It needs no test framework, and its logs are seeded.
"""

from collections.abc import Callable
from typing import Any

from palmares.rules.loading import Rules, load_rules
from palmares.rules.policy import Policy
from palmares.rules.rule_set import RuleSet
from palmares.systems.frame import System
from palmares.testing import contract, fairness, live
from palmares.testing.subject import Subject

__all__ = ["CHECKS", "check", "failures"]

CHECKS: dict[str, Callable[[Subject], None]] = {
    function.__name__: function for function in (*contract.CHECKS, live.live, *fairness.CHECKS)
}
_WAIVABLE = [function.__name__ for function in fairness.CHECKS]


def failures(rules: Rules | System | type[System], /, **parameters: Any) -> dict[str, str]:
    """What went wrong, by the name of the check. The system's `exceptions` are left out."""
    system = rules() if isinstance(rules, type) else rules
    if isinstance(system, System):
        name = type(system).__name__
        rule_set = load_rules(RuleSet(name, name, name, system, Policy()), **parameters)
    else:
        rule_set = load_rules(system, **parameters)
    waived = rule_set.system.exceptions().keys()
    found = {
        name: f"It cannot be an exception. These can: {', '.join(_WAIVABLE)}."
        for name in waived - _WAIVABLE
    }
    subject = Subject(rule_set)
    for name, function in CHECKS.items():
        if name not in waived:
            try:
                function(subject)
            except AssertionError as failure:
                found[name] = str(failure)
            except Exception as crash:  # One crash must not hide what the other checks find.
                found[name] = f"It raised {crash!r}."
    return found


def check(rules: Rules | System | type[System], /, **parameters: Any) -> None:
    """Check a system, a preset, a plug-in's name or a TOML file, with these values changed."""
    if found := failures(rules, **parameters):
        raise AssertionError("\n".join(f"{name}: {why}" for name, why in found.items()))
