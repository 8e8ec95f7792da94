"""The options that choose and change the rules."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from palmares.cli.log_options import split_setting
from palmares.errors import InputError

if TYPE_CHECKING:
    from palmares.rules.rule_set import RuleSet

Overrides = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change one parameter.")
]
StartFile = Annotated[
    Path | None, typer.Option("--start", metavar="FILE", help="Ratings brought from elsewhere.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


def _values(overrides: list[str] | None) -> dict[str, Any]:
    from palmares.rules.loading import parse_value

    settings = (split_setting(text, "--set", "k=24") for text in overrides or ())
    return {key: parse_value(value) for key, value in settings}


@dataclass(kw_only=True)
class RuleOptions:
    rules: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="A preset or a TOML file: see `rules`.")
    ] = "elo"
    overrides: Overrides = None

    def load(self) -> "RuleSet":
        from palmares.rules.loading import load_rules

        return load_rules(self.rules).updated(_values(self.overrides), "--set")


@dataclass(kw_only=True)
class SeveralRules:
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|FILE", help="A preset or a TOML file. Give it once for each."),
    ] = None
    overrides: Overrides = None

    def load(self, default: str | None = None) -> list["RuleSet"]:
        """Each --set goes to the rule sets that have its key. A key that none has is an error."""
        from palmares.rules.loading import load_rules

        names = self.rules or ([default] if default else [])
        rule_sets, values = [load_rules(name) for name in names], _values(self.overrides)
        if values and not rule_sets:
            raise InputError("--set needs --rules, to say whose parameter it is.")
        known = {key for rule_set in rule_sets for key in rule_set.fields}
        return [
            each.updated(
                {k: v for k, v in values.items() if k in each.fields or k not in known}, "--set"
            )
            for each in rule_sets
        ]
