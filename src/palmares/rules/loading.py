"""Rule sets from presets, plug-ins and TOML files."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from palmares.errors import InputError, did_you_mean, is_list, wrong_type
from palmares.language import _
from palmares.rules.policy import Policy
from palmares.rules.rule_set import RuleSet
from palmares.rules.unavailable import Unavailable, unavailable_rules
from palmares.systems.frame import System
from palmares.systems.registry import built_in_name, find_system, plugin_names

Rules = RuleSet | System | type[System] | str | PathLike[str]

_PRESETS = Path(__file__).parent / "presets"
_MAX_EXTENDS_DEPTH = 16


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.toml"))


def load_rules(rules: Rules = "elo", /, **values: Any) -> RuleSet:
    """A preset's or a plug-in's name, a TOML file or a System, with these values changed."""
    if isinstance(rules, RuleSet):
        found = rules
    elif isinstance(rules, str | PathLike):
        found = _find(rules, Path(), 0)
    else:
        found = _of_system(rules)
    return found.updated(values) if values else found


def load_each(rules: Rules | Iterable[Rules] | None) -> list[RuleSet]:
    """One rule set may be given without a list around it."""
    if rules is None:
        return []
    several: Any = rules if is_list(rules) and not isinstance(rules, System) else [rules]
    return [load_rules(each) for each in several]


def _of_system(given: System | type[System]) -> RuleSet:
    """One of our own systems keeps its preset's policy. Any other is named after its class."""
    kind = given if isinstance(given, type) else type(given)
    if not issubclass(kind, System):
        raise wrong_type("rules", given, '"elo", "rules.toml", MySystem(), load_rules("elo", k=24)')
    if name := built_in_name(kind):
        return replace(preset(name), system=given) if isinstance(given, System) else preset(name)
    try:
        system = given if isinstance(given, System) else kind()
    except (TypeError, ValueError) as error:
        message = _(
            "{system} cannot be made as it is. Give it a `replay` method, and a value for each "
            "parameter.",
            system=kind.__name__,
        )
        raise InputError(message) from error
    rules = _named(kind.__name__, system)
    return replace(rules, unpackaged=rules)


@cache
def preset(name: str) -> RuleSet:
    """One of our presets, or a plug-in with its defaults. Never a user's file."""
    if name in preset_names():
        keys = tomllib.loads((_PRESETS / f"{name}.toml").read_text("utf-8"))
        base = (
            preset(keys.pop("extends")) if "extends" in keys else _with_defaults(keys.pop("system"))
        )
        named = RuleSet(name, name, base.system_name, base.system, base.policy)
        return named.updated(keys)
    if name in plugin_names():
        return _with_defaults(name)
    known = [*preset_names(), *plugin_names()]
    message = _('There is no rule set or file called "{name}".', name=name)
    listing = _("The presets are: {names}.", names=", ".join(known))
    raise InputError(f"{message}{did_you_mean(name, known)} {listing}")


def preset_of(rules: RuleSet) -> RuleSet:
    return rules.unpackaged or preset(rules.preset)


def stored_rules(name: str, values: Mapping[str, Any]) -> RuleSet:
    """A preset with values that were valid when stored. If it is gone, only replaying fails."""
    try:
        return preset(name).updated(values)
    except InputError:
        return unavailable_rules(name, values)


def _with_defaults(name: str) -> RuleSet:
    return _named(name, find_system(name)())


def _named(name: str, system: System) -> RuleSet:
    return RuleSet(name, name, name, system, Policy(), (system.__doc__ or "").partition("\n")[0])


def _find(rules: str | PathLike[str], folder: Path, depth: int) -> RuleSet:
    path = folder / rules
    if isinstance(rules, str) and (rules in preset_names() or not (path.suffix or path.is_file())):
        return preset(rules)
    keys = _read_toml(path)
    base = keys.pop("extends", "elo")
    if not isinstance(base, str) or depth > _MAX_EXTENDS_DEPTH:
        message = _("{file}: `extends` must lead to a preset, without a loop.", file=path)
        raise InputError(message)
    labels = {"name": path.stem, "description": ""}
    return _find(base, path.parent, depth + 1).updated(labels | keys, str(path))


def _read_toml(path: Path) -> dict[str, Any]:
    from palmares.formats.limits import MEBIBYTE
    from palmares.formats.sources import load, open_text

    try:
        return tomllib.loads(open_text(load(path, MEBIBYTE)).text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = _(
            '{file} is not valid TOML: {error}. Write lines like k = 24 or name = "Our league".',
            file=path,
            error=error,
        )
        raise InputError(message) from None


def parse_value(text: str) -> Any:
    """A TOML value. Anything else is taken as text, because a shell removes the quotes."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        return text.strip()


def changed_values(rules: RuleSet) -> dict[str, Any]:
    """The values that differ from those of the rules' preset."""
    missing = isinstance(rules.system, Unavailable)
    usual = Policy().model_dump(mode="json") if missing else preset_of(rules).values()
    return {key: v for key, v in rules.values().items() if key not in usual or v != usual[key]}


def rules_toml(rules: RuleSet, comment: str = "") -> str:
    """The text of a TOML file from which `load_rules` gives these rules."""
    import tomlkit

    keys: Mapping[str, Any] = {"extends": rules.preset, "name": rules.name} | changed_values(rules)
    heading = "".join(f"# {line}\n" for line in comment.splitlines())
    return heading + tomlkit.dumps({key: value for key, value in keys.items() if value is not None})
