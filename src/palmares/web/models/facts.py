"""The facts that the history keeps of a row, and how older ones are read.

A new field needs nothing here: older facts take its default. To rename a fact or to change its
meaning, add a step to `UPGRADES`, beside the migration that does the same to the rows.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django.db import models

Facts = dict[str, Any]

UPGRADES: list[Callable[[str, Facts], Facts]] = []
"""Each takes the kind of row and its facts to the next version. Version 1 is that of 0.1.0."""


def current_version() -> int:
    return len(UPGRADES) + 1


def upgraded(kind: str, facts: Facts, version: int) -> Facts:
    for step in UPGRADES[version - 1 :]:
        facts = step(kind, facts)
    return facts


def with_defaults(model: type[models.Model], names: Iterable[str], facts: Facts) -> Facts:
    """These facts, with the default of each named field that they lack."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    return facts | {name: fields[name].get_default() for name in names if name not in facts}
