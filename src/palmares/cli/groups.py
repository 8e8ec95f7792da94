"""Options that several commands share, declared once as the fields of a dataclass."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from palmares.errors import InputError


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each dataclass parameter in place of the parameter itself."""
    own = inspect.signature(command).parameters
    groups = {
        name: p.annotation for name, p in own.items() if dataclasses.is_dataclass(p.annotation)
    }
    # A command's own option wins over a group's of that name, as `report --title` does.
    plain = own.keys() - groups.keys()
    fields = {
        name: {key: p for key, p in inspect.signature(group).parameters.items() if key not in plain}  # type: ignore[arg-type]
        for name, group in groups.items()
    }

    @functools.wraps(command)
    def run(**options: Any) -> None:
        _protect_inputs(command.__name__, options)
        for name, group in groups.items():
            options[name] = group(**{field: options.pop(field) for field in fields[name]})  # type: ignore[operator]
        command(**options)

    flat = [field for name, p in own.items() for field in fields.get(name, {name: p}).values()]
    signature = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in flat}
    return run


def _protect_inputs(command: str, options: dict[str, Any]) -> None:
    """Refuse to write over an input: a mistyped -o could destroy the club's records."""
    output: Path | None = options.get("output")
    if output is None or not output.is_file():
        return
    # `games` is the one command that may rewrite its own table, and it keeps what is there.
    side_tables = ["start", "layout"] if command == "games" else ["start", "layout", "games"]
    for source in (*(options.get("logs") or ()), *map(options.get, side_tables)):
        if source is not None and source.exists() and source.samefile(output):
            raise InputError(f"{output} is one of the inputs. Give -o another file name.")
