"""What `club import` does about plays that the club may have already, or that a file has lost."""

from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from palmares.cli.asking import choose
from palmares.cli.terminal import notify

if TYPE_CHECKING:
    from palmares.arrays import Ints
    from palmares.web.imports.queries.asking import Asked
    from palmares.web.imports.queries.pairs import Pair
    from palmares.web.imports.queries.planning import Plan

_MOST_LISTED = 50
_IN_THE_CLUB = "In the club"
_HOLD = "Hold the rest back"


class Duplicates(StrEnum):
    SAME = "same"
    REPLACE = "replace"
    NEW = "new"


class Answers(NamedTuple):
    """What the options say to an import's questions."""

    duplicates: Duplicates | None
    later_copy: bool
    void_gone: bool


_ALL = {
    Duplicates.SAME: "This and the rest are the club's plays",
    Duplicates.NEW: "This and the rest are other plays",
}


def answered(asked: "Asked") -> "Asked":
    """With what the user says of each probable duplicate. No answer holds the rest back."""
    from palmares.web.core.snapshot import snapshot
    from palmares.web.imports.queries.asking import (
        CORRECTS_ANOTHER,
        FOR_ONE,
        LATER_COPY,
        NEW_SHEET,
        Answer,
    )
    from palmares.web.imports.queries.effects import file_question
    from palmares.web.imports.queries.pairs import questions_of
    from palmares.web.imports.queries.planning import plan_import

    plan = plan_import(asked, snapshot())
    if plan.possible_copies:
        question = "\n".join(map(file_question, plan.possible_copies))
        chosen = choose(question, [NEW_SHEET, LATER_COPY, "Ask about each play"], "Hold them back")
        if chosen is None:
            return asked
        if chosen == 0:
            return replace(asked, answer=Answer.NEW, seen=plan.digest)
        if chosen == 1:
            plan = plan_import(asked := replace(asked, later_copy=True), snapshot())
    answers: dict[int, Answer | int] = {}
    rest, held = None, plan.held
    for number, (pair, others) in enumerate(questions_of(plan, held), 1):
        for_all = list(_ALL) if number < len(held) else []
        texts = [*FOR_ONE.values(), *map(_ALL.__getitem__, for_all)]
        question = f"Is this the same play? ({number} of {len(held)})\n{_both(pair)}"
        chosen = choose(question, texts + [CORRECTS_ANOTHER] * bool(others), _HOLD)
        if chosen == len(texts):
            if (other := choose("Which play?", [text for _id, text in others], _HOLD)) is None:
                break
            answers[pair.play] = others[other][0]
        elif chosen is not None and chosen < len(FOR_ONE):
            answers[pair.play] = list(FOR_ONE)[chosen]
        else:
            rest = None if chosen is None else Answer(for_all[chosen - len(FOR_ONE)])
            break
    return replace(asked, answers=answers, answer=rest, seen=plan.digest if len(held) else "")


def with_gone_plays(asked: "Asked") -> "Asked":
    """With what the user says of the stored plays that the file no longer has."""
    from palmares.web.core.snapshot import snapshot
    from palmares.web.imports.queries.effects import plays_in_words
    from palmares.web.imports.queries.planning import plan_import

    if not len((plan := plan_import(asked, snapshot())).gone):
        return asked
    question = f"These stored plays are gone from the file:\n  {plays_in_words(plan, plan.gone)}"
    if choose(question, ["Void them"], "Keep them") is None:
        return asked
    return replace(asked, void=True, seen=plan.digest)


def tell_changed(plan: "Plan") -> None:
    from palmares.web.imports.queries.fates import Fate

    if len(changed := plan.plays(Fate.CHANGED).nonzero()[0]):
        notify("These plays were changed:", *_listed(plan, changed, "It was"))


def tell_held(plan: "Plan") -> None:
    from palmares.web.imports.queries.asking import LATER_COPY, NEW_SHEET
    from palmares.web.imports.queries.effects import file_question

    if not len(held := plan.held):
        return
    about_plays = [
        "  --duplicates new      They are other plays: add them",
        "  --duplicates same     They are the club's plays: keep the club's",
        "  --duplicates replace  They are the club's plays: take the file's",
    ]
    about_file = [f"  --duplicates new  {NEW_SHEET}", f"  --later-copy      {LATER_COPY}"]
    notify(
        "These plays were not imported, as the club may have them already:",
        *_listed(plan, held, _IN_THE_CLUB),
        *map(file_question, plan.possible_copies),
        "Run the same command again with one of these, or in a terminal to answer for each:",
        *(about_file if plan.possible_copies else about_plays),
    )


def _listed(plan: "Plan", plays: "Ints", label: str) -> list[str]:
    from palmares.web.imports.queries.pairs import pairs_of

    lines = [_both(pair, label) for pair in pairs_of(plan, plays[:_MOST_LISTED])]
    return lines + [f"And {len(plays) - _MOST_LISTED} more."] * (len(plays) > _MOST_LISTED)


def _both(pair: "Pair", label: str = _IN_THE_CLUB) -> str:
    return f"  {pair.where}: {pair.theirs}\n    {label}: {pair.ours}"
