"""The command `rules`."""

import json
from typing import Annotated

import typer

from palmares.cli.output import Output
from palmares.tables.table import Table


def rules(
    out: Output,
    name: Annotated[str | None, typer.Argument(help="A preset or a TOML file.")] = None,
) -> None:
    """List the presets, or the parameters of one.

    \b
    Examples:
      palmares rules
      palmares rules club-points
    """
    from palmares.rules.loading import load_rules, preset, preset_names
    from palmares.systems.registry import plugin_names

    if name is None:
        presets = [preset(each) for each in (*preset_names(), *plugin_names())]
        table = Table(("name", "description"), [(each.name, each.description) for each in presets])
        out.emit(
            table,
            lambda: {"rules": [p.as_json() | {"description": p.description} for p in presets]},
        )
        return
    rule_set = load_rules(name)
    rows = [
        (key, "none" if value is None else json.dumps(value), rule_set.fields[key].description)
        for key, value in rule_set.values().items()
    ]
    title = f"{rule_set.name}: {rule_set.description}".removesuffix(": ")
    out.emit(Table(("key", "value", "meaning"), rows, title), rule_set.as_json)
