"""The library's remedies, in terms of the command's options."""

import shlex

from palmares.language import N_, _
from palmares.remedies import Code, Options, Wording


def _as_options(options: Options) -> str:
    """Quoted so that it can be pasted into a shell."""
    settings = [
        ("--column", f"{role}={','.join(map(_as_cell, names))}")
        for role, names in options.columns.items()
    ]
    settings += [("--value", f"{word}={meant}") for word, meant in options.values.items()]
    settings += [("--played-by", name) for name in options.played_by]
    written = [f"{option} {_for_the_shell(setting)}" for option, setting in settings]
    return " ".join(written if options.header else ["--no-header", *written])


def _as_flag(option: str) -> str:
    irregular = {"columns": "column", "header": "no-header", "values": "value"}
    return "--" + irregular.get(option, option.replace("_", "-"))


def _as_cell(name: str | int) -> str:
    """`--column` reads its list of headers as a line of CSV."""
    text = str(name)
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text


def _for_the_shell(text: str) -> str:
    # shlex would also quote accented letters, which need no quotes.
    return text if all(char.isalnum() or char in "=,_-." for char in text) else shlex.quote(text)


_SENTENCES = {
    Code.ALL_NEW: N_("If the files hold different plays, give --all-new."),
    Code.CHOOSE_DATE_ORDER: N_("Give --dates day-first or --dates month-first."),
    Code.CHOOSE_DRAW_OR_LOSS: N_("Give {as_draw} if it is a draw, {as_loss} if it is a loss."),
    Code.CHOOSE_ENCODING: N_(
        "If that is wrong, give the right one, as in --encoding cp1250 (Central European), "
        "cp1252 (Western), cp1251 (Cyrillic), cp1254 (Turkish), cp932 (Japanese) or mac-roman."
    ),
    Code.CHOOSE_PACE: N_("Keep to one, as with --pace {pace}."),
    Code.CHOOSE_PLACES_OR_SCORES: N_("Give {as_places} or {as_scores}."),
    Code.CHOOSE_SHEETS: N_("Give --sheet once for each sheet to read."),
    Code.COUNT_THEM: N_("To count them, give {options}."),
    Code.EXACT_NAMES: N_("To keep them apart, give --exact-names."),
    Code.GIVE_OPTIONS: N_("If so, give {options}."),
    Code.GIVE_STARTING_RATINGS: N_(
        "Give starting ratings with --start, or start everyone with --set initial=1800, or "
        "choose other rules."
    ),
    Code.GRADE_TITLES: N_(
        "Run `palmares games LOG -o games.csv`, fill in the table and pass it with --games; "
        "or give the rule set a fallback, such as `ungraded = [3, 2, 2]`."
    ),
    Code.KEEP_NAMES_WHOLE: N_('To keep each cell as one name, give --team-separator "".'),
    Code.KEEP_TO_DUELS: N_(
        "Keep to one title with --game, or choose other rules, such as glicko2."
    ),
    Code.MERGE_NAMES: N_("If two names are one person's, give --alias OLD=NEW."),
    Code.NAME_COLUMNS: N_(
        "Say what a column holds with --column ROLE=COLUMN, by its header or its number. "
        "The roles are side1, side2, score1, score2 and result; winner and loser; or play, "
        "player, place and score."
    ),
    Code.NAME_FIRST_SIDE: N_("Give {columns}, or the other way round."),
    Code.NAME_PLAY_COLUMNS: N_("Name the columns that tell plays apart, as in {columns}."),
    Code.NAME_THE_PLAYER: N_("Say whose record it is, as in --played-by Me."),
    Code.NO_HEADER: N_("Give --no-header."),
    Code.PLACES_FROM_ZERO: N_("If the winner's place is 0, give --places-from-zero."),
    Code.READ_ALL_SHEETS: N_("To read all that are alike, give --sheet '*'."),
    Code.READ_AS: N_("For “{example}”, give {options}"),
    Code.SKIP_INVALID: N_("To set wrong rows aside, give --skip-invalid."),
    Code.UNUSED_OPTIONS: N_("{file} has no use for {options}, and was read without."),
    Code.WRITE_DATES_ONE_WAY: N_(
        "Write them one way, or give --dates to list the rows that differ."
    ),
    Code.CHOOSE_YEAR_ORDER: N_(
        "Give --dates year-first or, if the years come last, day-first or month-first."
    ),
}
COMMAND = Wording(_SENTENCES, _, _as_options, _as_flag)
for_the_command = COMMAND.text
