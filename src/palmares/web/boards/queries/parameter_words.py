"""Rules and their parameters in the reader's words. Keys are for rules files only."""

from typing import Any

from babel.dates import get_month_names

from palmares import language
from palmares.rules.rule_set import RuleSet
from palmares.rules.unavailable import Unavailable
from palmares.rules.wording import value_words
from palmares.web.core.words import _


def rules_words(rules: RuleSet) -> str:
    missing = isinstance(rules.system, Unavailable)
    return _("this plug-in is missing") if missing else language._(rules.description)


def parameter_label(rules: RuleSet, key: str) -> str:
    field = rules.fields.get(key)
    return language._(field.description) if field and field.description else key


def month_names() -> dict[int, str]:
    return dict(get_month_names("wide", "stand-alone", language.current_language()))


def parameter_value(key: str, value: Any) -> str:
    return month_names()[value] if key == "season_start" else value_words(value)
