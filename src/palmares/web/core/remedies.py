"""The library's remedies name the command's options. The site has fields in their place."""

import re

from palmares.language import N_
from palmares.web.core.words import _

# By the option, which is spelt alike in every language. The first that a sentence holds counts.
REMEDIES = {
    "--alias": N_("If they are one person, say so under “Who is who”, or merge them afterwards."),
    "--column place=": N_("Mark those columns as “Place” or as “Score”."),
    "--column side1=": N_("Mark that side as “First side”, and update the preview."),
    "--column winner=": N_(
        "Mark that column as “Winner” if it is a draw, or as “First side's score” if it is a loss."
    ),
    "--dates": N_("Say under “01/02/2025 means” how the dates are written."),
    "--no-header": N_("Tick “The first row is a play”."),
    "--places-from-zero": N_("If the winner's place is 0, tick “Places start at 0”."),
    "--sheet": N_("Import each sheet in turn, choosing it under “Sheet”."),
    "--skip-invalid": N_("To import the rest, tick “Leave out wrong rows”."),
    "--start": N_(
        "On the leaderboard's edit page, an organiser can import starting ratings, "
        "give newcomers a rating, or choose other rules."
    ),
}
_BETWEEN_SENTENCES = re.compile(r"((?<=\.) +|\n)")


def for_the_site(message: object) -> str:
    """An error or a notice, with the site's remedy for each that names an option."""
    return "".join(map(_reworded, _BETWEEN_SENTENCES.split(str(message))))


def _reworded(sentence: str) -> str:
    return next((_(words) for option, words in REMEDIES.items() if option in sentence), sentence)
