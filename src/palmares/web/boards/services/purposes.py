"""What a leaderboard can be for, and the rules that each purpose starts from."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from palmares.language import N_
from palmares.rules.loading import preset
from palmares.rules.rule_set import RuleSet

AVERAGE_GRADES = (3, 2, 3)
"""Some luck, 30 minutes to an hour, standard difficulty."""


class Purpose(NamedTuple):
    heading: str
    text: str
    preset: str
    values: Mapping[str, Any] = {}


# Each gives a table from the first play, with no grades and no starting ratings.
PURPOSES = {
    "for:board-games": Purpose(
        N_("A board-game year"),
        N_(
            "Points for every play, and a champion each year. Long, deep games weigh more. "
            "A title counts as average until you grade it."
        ),
        "club-points",
        {"ungraded": AVERAGE_GRADES},
    ),
    "for:office": Purpose(
        N_("An office ladder"),
        N_("Beat someone above you, and take their place. For one against one."),
        "ladder",
    ),
    "for:chess": Purpose(
        N_("A chess club"),
        N_(
            "Elo ratings, which move faster for newcomers. A player is ranked after five games. "
            "You can bring ratings from elsewhere."
        ),
        "elo",
        {"k": 20, "newcomer_k": 40, "newcomer_plays": 30, "provisional_plays": 5},
    ),
    "for:league": Purpose(
        N_("A league"),
        N_("Three points for a win and one for a draw. Each season starts from nothing."),
        "league",
    ),
    "for:strength": Purpose(
        N_("Who is strongest"),
        N_(
            "An estimate of each player's skill, overall and at each title, that allows for luck. "
            "A player is ranked after five plays."
        ),
        "shared-skill",
    ),
}


def starting_rules(choice: str) -> RuleSet:
    """A purpose's or a preset's rules, as a new leaderboard takes them."""
    purpose = PURPOSES.get(choice)
    rules = preset(purpose.preset).updated(purpose.values) if purpose else preset(choice)
    return rules.updated({"provisional_apart": not rules.system.abilities.points})
