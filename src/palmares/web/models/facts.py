"""The facts that the history keeps of a row, and how older ones are read.

A new field needs nothing here: older facts take its default. To rename a fact or to change its
meaning, add a step to `UPGRADES`, beside the migration that does the same to the rows.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django.db import models

Facts = dict[str, Any]

REASON_CODES_OF_VERSION_1 = {
    "solo": "solo",
    "co-operative": "cooperative",
    "no result": "no_result",
    "no players": "no_players",
    "unfinished": "unfinished",
    "forfeit": "forfeit",
    "marked as not counting": "ignored",
    "deleted in the app": "deleted",
    "waiting for the title's grades": "ungraded",
    "these rules rate only duels": "not_a_duel",
}
"""Written out here, so that the upgrade stays the same when the library's words change."""


def _code_reasons(kind: str, facts: Facts) -> Facts:
    """Version 1 held why a play is not rated in English words."""
    if kind != "play":
        return facts
    facts = dict(facts)
    words = facts.pop("unrated")
    if words in REASON_CODES_OF_VERSION_1:
        return facts | {"reason": REASON_CODES_OF_VERSION_1[words], "reason_text": ""}
    return facts | {"reason": "other" if words else "", "reason_text": words}


def _key_seasons(kind: str, facts: Facts) -> Facts:
    """A season was a year, and is now a key such as 2025 or 2025-Q2."""
    return facts | {"season": str(facts["season"]).zfill(4)} if kind == "closedseason" else facts


UPGRADES: list[Callable[[str, Facts], Facts]] = [_code_reasons, _key_seasons]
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
