"""How to read a club's files: the options that can be saved as TOML and passed again."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from palmares.errors import InputError, did_you_mean
from palmares.formats.limits import MEBIBYTE
from palmares.formats.sources import Source, decode, load
from palmares.language import _
from palmares.plays.fields import FIELDS

ROLES = (
    *(each.name for each in FIELDS),
    *("side1", "side2", "score1", "score2", "result", "winner", "loser", "draw"),
)
DAY_FIRST, MONTH_FIRST = "day-first", "month-first"


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Made by `layout_from`, which checks it."""

    header: bool = True
    sheet: Sequence[str] = ()
    dates: str | None = None
    places_from_zero: bool = False
    guests: Sequence[str] = ()
    columns: Mapping[str, Sequence[str | int]] = field(default_factory=dict)
    """From a role to headers, or to numbers from 1. An empty list turns the role off."""
    aliases: Mapping[str, str] = field(default_factory=dict)

    def stated(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return {key: value for key, value in vars(self).items() if value != getattr(Layout(), key)}

    def to_toml(self) -> str:
        import tomlkit

        return tomlkit.dumps(self.stated())


def layout_from(layout: Source | Layout | None = None, **options: Any) -> Layout:
    """A saved layout, or none, with these options on top."""
    if not isinstance(layout, Layout):
        layout = Layout() if layout is None else _saved(layout)
    given = _checked(options)
    merged = {
        "columns": {**layout.columns, **given.columns},
        "aliases": {**layout.aliases, **given.aliases},
        "guests": (*layout.guests, *given.guests),
    }
    return replace(layout, **{**given.stated(), **merged})


def _saved(source: Source) -> Layout:
    file, _kind = load(source, MEBIBYTE)
    try:
        return _checked(tomllib.loads(decode(file)))
    except (tomllib.TOMLDecodeError, RecursionError, InputError) as error:
        message = _("{file} is not a valid layout: {cause}", file=file.name, cause=error)
        raise InputError(message) from None


def _checked(options: Mapping[str, Any]) -> Layout:
    known = [option.name for option in fields(Layout)]
    if unknown := sorted(options.keys() - known):
        message = _('"{name}" is not an option for reading.', name=unknown[0])
        raise InputError(message + did_you_mean(unknown[0], known))
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        given[name] = _option(name, value)
    return Layout(**given)


def _option(name: str, value: Any) -> Any:
    if name in ("header", "places_from_zero"):
        _require(isinstance(value, bool), name, "true, false")
    elif name == "dates":
        _require(value in (DAY_FIRST, MONTH_FIRST), name, f"{DAY_FIRST}, {MONTH_FIRST}")
    elif name in ("sheet", "guests"):
        return tuple(str(item) for item in _items(name, value))
    elif name == "aliases":
        names = [*value, *value.values()] if isinstance(value, Mapping) else [None]
        _require(all(isinstance(text, str) and text.strip() for text in names), name, 'Old = "New"')
    elif name == "columns":
        _require(isinstance(value, Mapping), name, 'player = ["Name"]')
        return {_role(role): _items(role, columns) for role, columns in value.items()}
    return value


def _role(written: object) -> str:
    if (role := str(written).strip().lower()) not in ROLES:
        message = _('"{role}" is not a role. Use: {known}.', role=written, known=", ".join(ROLES))
        raise InputError(message + did_you_mean(role, ROLES))
    return role


def _items(name: str, value: Any) -> tuple[Any, ...]:
    items = tuple(value) if isinstance(value, list | tuple | set | range) else (value,)
    _require(all(isinstance(item, str | int) for item in items), name, '["A", "B"]')
    return items


def _require(holds: bool, name: str, example: str) -> None:
    if not holds:
        message = _("{name} has a wrong value. Write it like: {form}.", name=name, form=example)
        raise InputError(message)
