"""The rules to apply, and the plays to apply them to."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from palmares.cli.log_options import split_setting
from palmares.cli.terminal import notify, progress_shown
from palmares.errors import InputError

if TYPE_CHECKING:
    from palmares.plays.log import Log
    from palmares.rules.rule_set import RuleSet
    from palmares.standings.ranking import Ranking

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


@dataclass(kw_only=True)
class Scope:
    start: StartFile = None
    season: Annotated[
        str | None, typer.Option(metavar="YEAR", help="One season, by the year it starts in.")
    ] = None
    game: Annotated[str | None, typer.Option(metavar="TITLE", help="One title.")] = None
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="The table as it stood at that day's end.")
    ] = None

    def keywords(self) -> dict[str, Any]:
        """As `rate` takes them."""
        year = re.fullmatch(r"(\d{4})([/-]\d{2,4})?", self.season or "")
        if self.season is not None and not year:
            raise InputError(f'--season "{self.season}" is not a year. Write it like 2025.')
        season = int(year[1]) if year else None
        return {"start": self.start, "season": season, "game": self.game, "as_of": self.as_of}

    def rate(self, log: "Log", rules: "RuleSet") -> "Ranking":
        from palmares.standings.ranking import rate

        with progress_shown() as progress:
            ranking = rate(log, rules, progress=progress, **self.keywords())
        notify(*ranking.notices)
        return ranking
