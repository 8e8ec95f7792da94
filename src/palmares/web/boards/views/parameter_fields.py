"""A form's field for each kind of parameter."""

import json
import re
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django import forms

from palmares import language
from palmares.plays.titles import GRADE_WORDS
from palmares.rules.loading import parse_value
from palmares.rules.rule_set import RuleSet
from palmares.rules.wording import value_words
from palmares.web.boards.queries.parameter_words import (
    month_names,
    parameter_label,
)
from palmares.web.core.words import _
from palmares.web.names.views.grades import SCALES, grade_choices


class WrittenValue(forms.CharField):
    """For a plug-in's parameter of any other kind. It is written as in a rules file."""

    def prepare_value(self, value: Any) -> Any:
        return value if value is None or isinstance(value, str) else json.dumps(value)

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        return parse_value(text) if text else None


class Numbers(forms.CharField):
    """A list of numbers, or of pairs of them. The brackets of a rules file are understood too."""

    def __init__(self, *, pairs: bool, label: str, required: bool) -> None:
        hint = _("Part the numbers with semicolons, like 10; 6; 4.")
        if pairs:
            hint = _("Write pairs like 1000: 15; 2400: 10, or leave it empty.")
        super().__init__(label=label, help_text=hint, required=False)
        self.pairs = pairs
        self.blank: list[float] | None = [] if required else None

    def prepare_value(self, value: Any) -> Any:
        return _list_text(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        if not text:
            return self.blank
        if text.startswith("[") and isinstance(written := parse_value(text), list):
            return written
        items = re.split(r"\s*;\s*|,\s+|\s+", re.sub(r"\s*:\s*", ":", text).strip("; "))
        try:
            if self.pairs:
                return [[_number(a), _number(b)] for a, b in (item.split(":") for item in items)]
            return list(map(_number, items))
        except ValueError:
            raise forms.ValidationError(self.help_text) from None


def _list_text(items: Any, separator: str = "; ") -> str:
    """With every digit, so that saving the form again changes nothing."""
    return separator.join(
        _list_text(item, ": ")
        if isinstance(item, list | tuple)
        else str(item).removesuffix(".0").replace(".", _decimal_mark())
        for item in items
    )


def _decimal_mark() -> str:
    return language.number(0.5, 1)[1]


def _number(text: str) -> float:
    """A comma is a decimal mark only in the languages that write it so."""
    number = float(text.replace(_decimal_mark(), "."))
    return int(number) if number.is_integer() else number


class GradesWidget(forms.MultiWidget):
    use_fieldset = False

    def decompress(self, value: Any) -> list[Any]:
        return [None] * len(self.widgets)

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_0"


class Grades(forms.MultiValueField):
    """The three grades of a title, or none."""

    def __init__(self, label: str) -> None:
        fields = [
            forms.TypedChoiceField(
                choices=[(v, f"{SCALES[scale]} · {words}") for v, words in grade_choices(scale)],
                coerce=int,
                empty_value=None,
                widget=forms.Select({"aria-label": SCALES[scale]}),
            )
            for scale in GRADE_WORDS
        ]
        widget = GradesWidget([field.widget for field in fields])
        hint = _("Without them, the plays of such a title wait until it is graded.")
        super().__init__(fields, widget=widget, label=label, help_text=hint, required=False)

    def compress(self, data_list: list[Any]) -> Any:
        if None in data_list:
            raise forms.ValidationError(_("Choose all three grades, or none."))
        return data_list or None


def _bare(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


def parameter_field(rules: RuleSet, key: str) -> forms.Field:
    annotation, label = rules.fields[key].annotation, parameter_label(rules, key)
    union = get_origin(annotation) in (Union, UnionType)
    kinds = get_args(annotation) if union else (annotation,)
    kind, *others = (_bare(each) for each in kinds if each is not NoneType)
    options: dict[str, Any] = {"label": label, "required": NoneType not in kinds}
    if key == "season_start":
        return forms.TypedChoiceField(choices=list(month_names().items()), coerce=int, **options)
    if others:
        return WrittenValue(**options)
    if kind is bool:
        return forms.BooleanField(label=label, required=False)
    if kind in (int, float):
        return (forms.IntegerField if kind is int else forms.FloatField)(**options)
    if get_origin(kind) is Literal:
        values = {str(value): value for value in get_args(kind)}
        choices = [(text, value_words(value)) for text, value in values.items()]
        blank = [] if options["required"] else [("", "–")]
        return forms.TypedChoiceField(
            choices=blank + choices, coerce=values.__getitem__, empty_value=None, **options
        )
    if get_origin(kind) is tuple:
        if key == "ungraded":
            return Grades(label)
        item = _bare(get_args(kind)[0])
        pairs = [_bare(each) in (int, float) for each in get_args(item)] == [True, True]
        if pairs or item in (int, float):
            return Numbers(pairs=pairs, **options)
    return WrittenValue(**options)
