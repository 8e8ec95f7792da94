"""What differs between two rule sets, or two versions of a leaderboard, in the reader's words."""

from typing import NamedTuple

from palmares import language
from palmares.language import N_
from palmares.plays.fields import DETAILS
from palmares.rules.loading import stored_rules
from palmares.rules.rule_set import RuleSet
from palmares.rules.wording import value_words
from palmares.web.boards.queries.parameter_words import (
    parameter_label,
    parameter_value,
    rules_words,
)
from palmares.web.core.snapshot import Snapshot
from palmares.web.core.words import _
from palmares.web.models import Board, Facts, StartRating

SIDES = {
    Board.Sides.ANY.value: N_("Singles and teams"),
    Board.Sides.SINGLES.value: N_("Singles only"),
    Board.Sides.TEAMS.value: N_("Doubles and teams only"),
}
PACES = {
    "classical": N_("classical"),
    "rapid": N_("rapid"),
    "blitz": N_("blitz"),
    "bullet": N_("bullet"),
}
_MOST_RATINGS_LISTED = 5


class Difference(NamedTuple):
    label: str
    before: str
    after: str


def rules_differences(old: RuleSet, new: RuleSet) -> list[Difference]:
    """Under another system, its parameters are listed only where they are not the preset's."""
    found, before = [], old.values()
    if old.preset != new.preset:
        found.append(Difference(_("Rules"), rules_words(old), rules_words(new)))
    if old.system_name != new.system_name:
        before = stored_rules(new.preset, {}).values() | old.policy.model_dump(mode="json")
    return found + [
        Difference(
            parameter_label(new, key), *(parameter_value(key, v) for v in (before[key], now))
        )
        for key, now in new.values().items()
        if before.get(key, now) != now
    ]


def board_differences(old: Facts, new: Facts, club: Snapshot) -> list[Difference]:
    was, now = _choices(old, club), _choices(new, club)
    found = [Difference(label, was[label], now[label]) for label in now if was[label] != now[label]]
    found += rules_differences(*(stored_rules(f["preset"], f["values"]) for f in (old, new)))
    return found + _start_differences(old.get("start", []), new.get("start", []), club)


def occasion_label(key: str) -> str:
    return language._(DETAILS[key].label)


def occasion_words(key: str, name: str) -> str:
    return _(PACES[name]) if key == "pace" else name


def _choices(facts: Facts, club: Snapshot) -> dict[str, str]:
    lists = {_("Titles"): list(map(club.titles.name, facts["titles"]))} | {
        occasion_label(key): [occasion_words(key, name) for name in facts[key]]
        for key in Board.OCCASIONS
    }
    return {
        _("Name"): facts["name"],
        _("Plays that count"): _(SIDES[facts["sides"]]),
        _("Position"): str(facts.get("position", "")),
        **{label: ", ".join(names) or _("all") for label, names in lists.items()},
    }


def _start_differences(old: list[Facts], new: list[Facts], club: Snapshot) -> list[Difference]:
    was, now = ({row["player_id"]: _figures(row) for row in rows} for rows in (old, new))
    changed = [player for player in was | now if was.get(player) != now.get(player)]
    if len(changed) > _MOST_RATINGS_LISTED:
        label = _("Starting ratings ({n} changed)", n=len(changed))
        return [Difference(label, str(len(was)), str(len(now)))]
    return [
        Difference(
            _("Starting rating of {player}", player=club.players.name(player)),
            was.get(player, "–"),
            now.get(player, "–"),
        )
        for player in changed
    ]


def _figures(row: Facts) -> str:
    rating, *others = (row[name] for name in StartRating.FIGURES)
    return " · ".join(map(value_words, [rating, *(each for each in others if each is not None)]))
