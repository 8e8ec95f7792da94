"""A form for any rule set, built from the parameters that it declares."""

import json
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from django import forms
from pydantic.fields import FieldInfo

from palmares import language
from palmares.rules.loading import changed_values, parse_value, preset, preset_names, stored_rules
from palmares.rules.policy import Policy
from palmares.rules.rule_set import RuleSet
from palmares.rules.unavailable import Unavailable
from palmares.rules.wording import value_words
from palmares.systems.registry import plugin_names
from palmares.web.core.pages import as_typed
from palmares.web.core.words import _

_USUAL = ("elo", "club-points", "glicko2", "trueskill", "shared-skill")


def preset_choices(current: str = "") -> list[tuple[str, str]]:
    """A board's current rules are offered even if their plug-in is gone."""
    known = [*preset_names(), *plugin_names()]
    names = dict.fromkeys([*(name for name in _USUAL if name in known), *known, current])
    return [(name, f"{name}: {_description(stored_rules(name, {}))}") for name in names if name]


def _description(rules: RuleSet) -> str:
    missing = isinstance(rules.system, Unavailable)
    return _("this plug-in is missing") if missing else language._(rules.description)


class WrittenValue(forms.CharField):
    """Anything but a number, a switch or a choice is written as in a rules file."""

    def prepare_value(self, value: Any) -> Any:
        return value if value is None or isinstance(value, str) else json.dumps(value)

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        return parse_value(text) if text else None


def _field(info: FieldInfo) -> forms.Field:
    union = get_origin(info.annotation) in (Union, UnionType)
    kinds = get_args(info.annotation) if union else (info.annotation,)
    kind, *others = (each for each in kinds if each is not NoneType)
    options: dict[str, Any] = {
        "label": language._(info.description or ""),
        "required": NoneType not in kinds,
    }
    if kind is bool:
        return forms.BooleanField(label=options["label"], required=False)
    if kind in (int, float) and not others:
        return (forms.IntegerField if kind is int else forms.FloatField)(**options)
    if get_origin(kind) is Literal and not others:
        values = {str(value): value for value in get_args(kind)}
        choices = [(text, value_words(text)) for text in values]
        blank = [] if options["required"] else [("", "–")]
        return forms.TypedChoiceField(
            choices=blank + choices, coerce=values.__getitem__, empty_value=None, **options
        )
    if get_origin(kind) is tuple:
        options["help_text"] = _("A list in square brackets, with a point for decimals.")
    return WrittenValue(**options)


class RulesForm(forms.Form):
    prefix = "rule"

    def __init__(self, data: Any, rules: RuleSet) -> None:
        super().__init__(data, initial=as_typed(rules.values()))
        self.start = rules
        self.fields.update({key: _field(info) for key, info in rules.fields.items()})

    def formula(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in Policy.model_fields]

    def policy(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in Policy.model_fields]

    def rules(self) -> RuleSet:
        return self.start.updated(self.cleaned_data)

    def query(self) -> dict[str, str]:
        """The starting values, as the form would send them."""
        values = {field.html_name: field.value() for field in self}
        return {key: str(v) for key, v in values.items() if v is not None and v is not False}


def chosen_rules(asked: str | None, current: RuleSet | None) -> RuleSet:
    """What the form starts from: the board's rules, or another preset under the board's policy."""
    if current is None:
        return preset(asked or "elo")
    if not asked or asked == current.preset:
        return current
    changed = changed_values(current)
    return preset(asked).updated({k: v for k, v in changed.items() if k in Policy.model_fields})
