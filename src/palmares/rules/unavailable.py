"""Rules that a club has stored, whose plug-in may since have been uninstalled."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict

from palmares.errors import InputError
from palmares.language import _
from palmares.plays.log import Log
from palmares.rules.policy import Policy
from palmares.rules.rule_set import RuleSet
from palmares.systems.frame import System
from palmares.systems.replay import Replay, Setting


class Unavailable(System):
    """Stands for a system that cannot be loaded. It keeps the parameters, and rates nothing."""

    model_config = ConfigDict(extra="allow")
    _name: str

    def replay(self, log: Log, setting: Setting) -> Replay:
        message = _(
            'The plug-in "{name}" is missing, or no longer takes these parameters. '
            "Install it again, or choose other rules.",
            name=self._name,
        )
        raise InputError(message)


def unavailable_rules(name: str, values: Mapping[str, Any]) -> RuleSet:
    common = {key: v for key, v in values.items() if key == "name" or key in Policy.model_fields}
    system = Unavailable(**{key: v for key, v in values.items() if key not in common})
    system._name = name
    return RuleSet(name, name, name, system, Policy()).updated(common)
