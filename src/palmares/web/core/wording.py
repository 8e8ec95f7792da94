"""The library's remedies, in terms of the site's pages and fields."""

from palmares import language
from palmares.language import N_
from palmares.plays.fields import FIELDS
from palmares.remedies import Code, Options, Wording
from palmares.web.core.words import _

_DUEL_ROLES = {
    "side1": N_("First side"),
    "side2": N_("Second side"),
    "score1": N_("First side's score"),
    "score2": N_("Second side's score"),
    "result": N_("Result"),
    "winner": N_("Winner"),
    "loser": N_("Loser"),
    "draw": N_("Draw"),
}
_RULES_OF_A_GAME = {
    ("lowest", "win"): N_("the lowest score wins"),
    ("lowest", "loss"): N_("the highest score wins"),
    ("level", "draw"): N_("level scores are draws"),
    ("level", "win"): N_("tie-breaks decided level scores"),
    ("shared", "draw"): N_("those who share a result tie"),
}


def value_label(word: str, meant: str) -> str:
    """One of a layout's `values`."""
    about, _colon, title = word.partition(":")
    if not (rule := _RULES_OF_A_GAME.get((about.lower(), meant))):
        return f"{word}={meant}"
    return f"{title}: {_(rule)}" if title else _(rule)


def role_labels() -> dict[str, str]:
    """What the preview calls each of a layout's roles."""
    of_fields = {field.name: language._(field.label) for field in FIELDS}
    return of_fields | {role: _(words) for role, words in _DUEL_ROLES.items()}


def _as_fields(options: Options) -> str:
    """What to choose on the preview's form."""
    labels = role_labels()
    steps = [
        _("“{role}” for {columns}", role=labels[role], columns=", ".join(map(_as_column, names)))
        for role, names in options.columns.items()
        if names
    ]
    if settings := ", ".join(f"{word}={meant}" for word, meant in options.values.items()):
        steps.append(_("{setting} under “What words mean”", setting=settings))
    if options.played_by:
        steps.append(_("{names} under “Who is in every play”", names=", ".join(options.played_by)))
    return "; ".join(steps)


def _as_column(name: str | int) -> str:
    return name if isinstance(name, str) else _("Column {number}", number=name)


_SENTENCES = {
    Code.ALL_NEW: N_("If they are different plays, tick “These are all new plays”."),
    Code.CHOOSE_DATE_ORDER: N_("Say under “01/02/2025 means” how the dates are written."),
    Code.CHOOSE_DRAW_OR_LOSS: N_(
        "Mark that column as “Winner” if it is a draw, or as “First side's score” if it is a loss."
    ),
    Code.CHOOSE_ENCODING: N_(
        "If that is wrong, save the file as UTF-8 or, in a preview, choose under “Encoding”."
    ),
    Code.CHOOSE_PACE: N_("Each pace is best rated on a leaderboard of its own."),
    Code.CHOOSE_PLACES_OR_SCORES: N_("Mark those columns as “Place” or as “Score”."),
    Code.CHOOSE_SHEETS: N_("Import each sheet in turn, choosing it under “Sheet”."),
    Code.COUNT_THEM: N_("To count them, set {options}."),
    Code.EXACT_NAMES: N_("To keep them apart, give them different names in the file."),
    Code.GIVE_OPTIONS: N_("If so, set {options}."),
    Code.GIVE_STARTING_RATINGS: N_(
        "On the leaderboard's edit page, an organiser can add starting ratings, give "
        "newcomers a rating, or choose other rules."
    ),
    Code.GRADE_TITLES: N_("An organiser can grade them on their pages."),
    Code.KEEP_NAMES_WHOLE: N_("To keep such names apart, tick “Each cell holds one name”."),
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
    Code.NAME_THE_PLAYER: N_("Say whose record it is, under “Who is in every play”."),
    Code.NO_HEADER: N_("Tick “The first row is a play”."),
    Code.PLACES_FROM_ZERO: N_("If the winner's place is 0, tick “Places start at 0”."),
    Code.READ_ALL_SHEETS: N_("To read them too, choose “All that are alike” under “Sheet”."),
    Code.READ_AS: N_("For “{example}”, set {options}, and tick “Read the columns as marked”."),
    Code.SKIP_INVALID: N_("To import the rest, tick “Leave out wrong rows”."),
    Code.UNUSED_OPTIONS: N_("{file} was read without the choices that it has no use for."),
    Code.WRITE_DATES_ONE_WAY: N_("Say under “01/02/2025 means” how the dates are written."),
    Code.CHOOSE_YEAR_ORDER: N_("Say which, under “01/02/2025 means”."),
}
SITE = Wording(_SENTENCES, _, _as_fields)
for_the_site = SITE.text
