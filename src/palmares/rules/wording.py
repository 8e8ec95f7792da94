"""Rules in words, written from their actual values."""

from typing import Any

from palmares.language import N_, _, number
from palmares.rules.loading import changed_values, preset_of
from palmares.rules.policy import Policy
from palmares.rules.rule_set import RuleSet
from palmares.rules.unavailable import Unavailable
from palmares.systems.frame import Note

# What a parameter's choices mean. Other choices are proper names, and are shown as they are.
CHOICE_WORDS = {
    "own": N_("the player's own"),
    "opponents": N_("the opponents'"),
    "outward": N_("away from zero"),
    "ceiling": N_("upwards"),
    "none": N_("not at all"),
    "plackett-luce": N_("a series of picks"),
    "bradley-terry": N_("a duel between every two sides"),
    "play": N_("each play"),
    "day": N_("each day"),
    "week": N_("each week"),
    "month": N_("each month"),
    "quarter": N_("each quarter"),
    "half-year": N_("every six months"),
    "year": N_("each year"),
}


def value_words(value: Any) -> str:
    """A parameter's value, in the current language."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, int | float):
        return number(value, 6, trim=True)
    if isinstance(value, list | tuple) and value:
        nested = isinstance(value[0], list | tuple)
        return "; ".join(f"({value_words(v)})" if nested else value_words(v) for v in value)
    return _(CHOICE_WORDS[value]) if value in tuple(CHOICE_WORDS) else str(value or "–")


def changed_settings(rules: RuleSet) -> list[Note]:
    """The system's parameters that differ from the preset's, each with its meaning."""
    if isinstance(rules.system, Unavailable):
        return []
    return [
        Note(_(rules.fields[key].description or key), value_words(value))
        for key, value in changed_values(rules).items()
        if key not in Policy.model_fields
    ]


def rules_caption(rules: RuleSet) -> str:
    """One line. A preset's description may name its figures, so it serves only while they hold."""
    if own := rules.system.caption():
        return own
    if isinstance(rules.system, Unavailable):
        return rules.preset
    if changed_settings(rules):
        return _("{rules}, with the club's own settings", rules=rules.preset)
    return _(preset_of(rules).description) or rules.preset
