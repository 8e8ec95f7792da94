"""The library's remedies, in terms of the site's pages and fields."""

from palmares.language import N_
from palmares.remedies import Code, Wording
from palmares.web.core.words import _

_SENTENCES = {
    Code.ALL_NEW: N_("If they are different plays, tick “These are all new plays”."),
    Code.CHOOSE_DATE_ORDER: N_("Say under “01/02/2025 means” how the dates are written."),
    Code.CHOOSE_DRAW_OR_LOSS: N_(
        "Mark that column as “Winner” if it is a draw, or as “First side's score” if it is a loss."
    ),
    Code.CHOOSE_ENCODING: N_("If that is wrong, choose the right one under “Encoding”."),
    Code.CHOOSE_PACE: N_("Each pace is best rated on a leaderboard of its own."),
    Code.CHOOSE_PLACES_OR_SCORES: N_("Mark those columns as “Place” or as “Score”."),
    Code.CHOOSE_SHEETS: N_("Import each sheet in turn, choosing it under “Sheet”."),
    Code.GIVE_STARTING_RATINGS: N_(
        "On the leaderboard's edit page, an organiser can add starting ratings, give "
        "newcomers a rating, or choose other rules."
    ),
    Code.GRADE_TITLES: N_("An organiser can grade them on their pages."),
    Code.KEEP_TO_DUELS: N_("Choose other rules, such as glicko2."),
    Code.MERGE_NAMES: N_(
        "If they are one person, say so under “Who is who”, or merge them afterwards."
    ),
    Code.NAME_COLUMNS: N_(
        "With a row per player, choose the play number, the player, and the place or the "
        "score. With a row per duel, choose the winner and the loser, or both sides and their"
        " scores or the result. Several columns with one role make a team."
    ),
    Code.NAME_FIRST_SIDE: N_("Mark that side as “First side”, and update the preview."),
    Code.NAME_PLAY_COLUMNS: N_("Mark the columns that tell plays apart as “Play number”."),
    Code.NO_HEADER: N_("Tick “The first row is a play”."),
    Code.PLACES_FROM_ZERO: N_("If the winner's place is 0, tick “Places start at 0”."),
    Code.SKIP_INVALID: N_("To import the rest, tick “Leave out wrong rows”."),
    Code.UNUSED_OPTIONS: N_("{file} was read without the choices that it has no use for."),
    Code.WRITE_DATES_ONE_WAY: N_("Say under “01/02/2025 means” how the dates are written."),
    Code.WRITE_YEARS_IN_FULL: N_(
        "Write the years in full or, if they come last, choose under “01/02/2025 means”."
    ),
}
SITE = Wording(_SENTENCES, _)
for_the_site = SITE.text
