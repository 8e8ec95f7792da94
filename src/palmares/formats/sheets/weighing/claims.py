"""Columns that claim to say who won: which agree, which are rivals, and which weigh most."""

from collections.abc import Callable
from typing import NamedTuple

from palmares.formats.sheets.detect.contents import Contents
from palmares.formats.sheets.detect.evidence import Reading, Weight
from palmares.formats.sheets.detect.roles import Roles
from palmares.formats.sheets.weighing.trial import Comparison, Trial
from palmares.language import _

_PLAYS_TO_RULE_OUT_CHANCE = 4
_SCORES = {"score", "score1", "score2"}
# Where a reading has several of these, the first decides.
DECIDING = ("winner", "place", "result", "score", "score1", "score2", "sets", "loser")


class Verdict(NamedTuple):
    trials: list[Trial]
    """The best reading first, then its rivals."""
    support: int
    settled: bool
    doubt: str = ""
    """Why it is not settled, where that is more than a lack of evidence."""


class Claim(NamedTuple):
    roles: Roles
    weight: Weight
    trial: Trial

    @property
    def role(self) -> str:
        return next(role for role in DECIDING if role in self.roles)

    @property
    def columns(self) -> list[int]:
        return self.roles[self.role]

    def shares_a_column(self, other: "Claim") -> bool:
        own = {*self.columns, *self.roles.get("score2", ())}
        return not own.isdisjoint([*other.columns, *other.roles.get("score2", ())])


def judge(
    contents: Contents,
    claims: list[Claim],
    named: Claim | None,
    attempt: Callable[[Reading], Trial],
) -> Verdict:
    allies = [_allies(one, claims) for one in claims]
    support = [sum(one.weight for one in each) for each in allies]
    # A claim can only be disputed by one of its own class or of a higher one, or scores by places.
    hinted = [(one.weight > Weight.LIKELY) + (one.weight > Weight.HINTED) for one in claims]
    best = max(range(len(claims)), key=lambda at: (hinted[at], support[at], claims[at] is named))
    rivals = [
        at
        for at in sorted(range(len(claims)), key=lambda at: -support[at])
        if at != best
        and (hinted[at] >= hinted[best] or (hinted[at] and _outranks(claims[at], claims[best])))
        and _is_rival(claims[at], claims[best])
    ]
    # One column without a header may as well say who began. It stands only if none differs.
    alone = not hinted[best] and len(allies[best]) == 1 and claims[best].role not in _SCORES
    alone &= claims[best].role != "result"
    needed = [2 * support[at] + alone for at in rivals]
    settled = support[best] >= max([Weight.LIKELY, *needed])
    remarks = tuple(_overruled(contents, claims[at], claims[best]) for at in rivals if hinted[at])
    readings = [_merged(allies[at], named) for at in (best, *rivals)]
    readings[0] = readings[0]._replace(remarks=remarks)
    return Verdict(list(map(attempt, readings)), support[best], settled)


def _outranks(claim: Claim, other: Claim) -> bool:
    """Scores may be only a part of the result, or its worth in a league. Places are the result."""
    return claim.role == "place" and other.role == "score" and claim.weight > Weight.LIKELY


def _allies(claim: Claim, claims: list[Claim]) -> list[Claim]:
    """The claim, and for each other role the weightiest claim that gives the same winners."""
    found = {claim.role: claim}
    for other in claims:
        comparison = claim.trial.compare(other.trial)
        telling = other.weight > Weight.POSSIBLE or comparison.plays >= _PLAYS_TO_RULE_OUT_CHANCE
        # A column without a known header must not make wrong plays of sound ones.
        telling &= other.weight > Weight.LIKELY or (
            other.trial.valid_share > claim.trial.valid_share - 0.02
        )
        # One side's marks and a pair of scores would both fill "score2".
        fits = not any("score2" in one.roles.keys() & other.roles.keys() for one in found.values())
        agrees = comparison.agrees or (
            _outranks(other, claim) and comparison.plays > 0 and not comparison.contradicts
        )
        # A winner may be named only where the scores are level.
        agrees |= other.role in _SCORES and _fills_in(other, claim, comparison)
        agrees |= _take_turns(other, claim)
        if agrees and telling and fits and not other.shares_a_column(claim):
            found.setdefault(other.role, other)
    return list(found.values())


def _fills_in(other: Claim, claim: Claim, comparison: Comparison) -> bool:
    is_seldom = 2 * len(claim.trial.results) < len(other.trial.results)
    return claim.role == "winner" and is_seldom and not comparison.plays


def _take_turns(other: Claim, claim: Claim) -> bool:
    """Under such headers, each row may have either its result or only its winner."""
    return (
        {other.role, claim.role} == {"winner", "result"}
        and min(other.weight, claim.weight) > Weight.LIKELY
        and claim.trial.results.keys().isdisjoint(other.trial.results)
    )


def _is_rival(other: Claim, best: Claim) -> bool:
    comparison = best.trial.compare(other.trial)
    # Many write the winner's score first, whichever side won.
    one_sided = other.trial.first_side_always_wins
    if best.weight <= Weight.LIKELY or other.role == best.role:
        return not comparison.agrees
    if other.role in _SCORES and best.trial.has_several_winners:
        return False  # The best player may be on the losing team.
    if other.role in _SCORES:
        comparison = comparison.either_way()
    elif best.role in _SCORES:
        comparison = other.trial.compare(best.trial)
        one_sided &= best.weight > other.weight
    return comparison.contradicts and not one_sided


def _merged(allies: list[Claim], named: Claim | None) -> Reading:
    """One reading with the columns of all. A header's column needs no help unless it has gaps."""
    reading = allies[0].trial.reading
    most = max(len(one.trial.results) for one in allies)
    if named in allies and named.role not in _SCORES:
        has_gaps = len(named.trial.results) < most or any(_take_turns(one, named) for one in allies)
        if not has_gaps:
            return named.trial.reading
    roles = reading.roles
    for other in allies[1:]:
        roles = other.roles | roles
    return reading._replace(roles=roles)


def _overruled(contents: Contents, other: Claim, best: Claim) -> str:
    comparison = best.trial.compare(other.trial)
    return _(
        '"{other}" gives another winner in {count} of {total} plays, and "{column}" was followed.',
        other=contents.sheet.label(other.columns[0]),
        count=comparison.differ,
        total=comparison.plays,
        column=contents.sheet.label(best.columns[0]),
    )
