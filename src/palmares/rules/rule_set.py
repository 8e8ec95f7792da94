"""A rule set: a system with its parameters, and the policy of the table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from palmares.errors import InputError, Problem, did_you_mean
from palmares.language import _
from palmares.rules.policy import Policy
from palmares.systems.frame import System
from palmares.systems.parameters import Parameters

Model = TypeVar("Model", bound=Parameters)


@dataclass(frozen=True)
class RuleSet:
    name: str
    preset: str
    """The preset or plug-in that this extends, directly or through other files."""
    system_name: str
    system: System
    policy: Policy
    description: str = ""
    unpackaged: "RuleSet | None" = None
    """What stands in for the preset, if the system was given as an object and has none."""

    @property
    def fields(self) -> dict[str, FieldInfo]:
        """Every key that may be set, the system's first."""
        return type(self.system).model_fields | Policy.model_fields

    def values(self) -> dict[str, Any]:
        return self.system.model_dump(mode="json") | self.policy.model_dump(mode="json")

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "system": self.system_name} | self.values()

    def updated(self, values: Mapping[str, Any], where: str = "") -> "RuleSet":
        """These rules with other values, or another `name` or `description`."""
        changes = {key: _native(value) for key, value in values.items()}
        labels = {key: changes.pop(key) for key in ("name", "description") if key in changes}
        where = where or self.name
        problems = [self._unknown(key, where) for key in changes if key not in self.fields]
        problems += [
            Problem(where, _("{key} must be text", key=key), _("Put it in quotes."))
            for key, label in labels.items()
            if not isinstance(label, str)
        ]
        system = _validated(self.system, changes, where, problems)
        policy = _validated(self.policy, changes, where, problems)
        if problems:
            raise InputError.listing(problems)
        return replace(self, system=system, policy=policy, **labels)

    def _unknown(self, key: str, where: str) -> Problem:
        from palmares.formats.layout import Layout

        cause = _('"{key}" is an unknown key for {rules}', key=key, rules=self.preset)
        if key in Layout.model_fields:
            return Problem(
                where,
                cause,
                _("It is an option for reading: give it where the log is read or made."),
            )
        keys = _("Its keys are: {keys}.", keys=", ".join(self.fields))
        return Problem(where, cause, f"{did_you_mean(key, self.fields)} {keys}".strip())


def _native(value: Any) -> Any:
    """Turn lists into tuples and NumPy's numbers into Python's, as strict validation needs."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    return tuple(map(_native, value)) if isinstance(value, list | tuple) else value


def _validated(old: Model, changes: dict[str, Any], where: str, problems: list[Problem]) -> Model:
    """`old` with the changes to its own fields. Wrong values are added to `problems`."""
    fields = type(old).model_fields
    own = {key: value for key, value in changes.items() if key in fields}
    if not own:
        return old
    try:
        return type(old).model_validate(dict(old) | own)
    except ValidationError as failure:
        errors = {str(error["loc"][0]) if error["loc"] else "": error for error in failure.errors()}
        for key, error in errors.items():
            reason = _error_text(error)
            if key in own:
                value = list(own[key]) if isinstance(own[key], tuple) else own[key]
                cause = _("{key} cannot be {value}", key=key, value=repr(value))
                problems.append(Problem(where, cause, reason))
            else:
                problems.append(Problem(where, reason.rstrip(".")))
        return old


def _error_text(error: Any) -> str:
    """Pydantic's error, in the user's language and without Python's terms."""
    context = {
        key: f"{v:g}" if isinstance(v, float) else v for key, v in error.get("ctx", {}).items()
    }
    match error["type"]:
        case "greater_than":
            return _("It must be above {gt}.", **context)
        case "greater_than_equal":
            return _("It must be at least {ge}.", **context)
        case "less_than":
            return _("It must be below {lt}.", **context)
        case "less_than_equal":
            return _("It must be at most {le}.", **context)
        case "float_type" | "finite_number":
            return _("It must be a finite number.")
        case "int_type":
            return _("It must be a whole number.")
        case "bool_type":
            return _("It must be true or false.")
        case "literal_error":
            return _("Choose from: {choices}.", choices=context["expected"].replace(" or ", ", "))
        case "tuple_type" | "missing" | "too_long" | "too_short":
            return _("It must be a list in square brackets, of the right length.")
        case _other:
            return f"{context.get('error', error['msg'])}".rstrip(".") + "."
