"""When two records are of one play, when one corrects the other, and when nobody can tell."""

import numpy as np

from palmares.arrays import Bools, Ints
from palmares.plays.reconciling.pairing import Pairs
from palmares.plays.reconciling.traits import CONTEXT, RESULT, Traits, combined

_MINUTE = 60
_LOGGED_TOGETHER = 15 * _MINUTE
_LOGGED_THAT_EVENING = 180 * _MINUTE
_COMPARED = ("title", *RESULT, "first_seat", *CONTEXT)


def agree(one: Traits, other: Traits, *names: str) -> Bools:
    """Whether these traits are equal wherever both have them."""
    agreed = np.ones(len(one), np.bool_)
    for name in names:
        agreed &= (one[name] == other[name]) | (one[name] == 0) | (other[name] == 0)
    return agreed


def never_agree(one: Traits, other: Traits, name: str) -> bool:
    """Whether all plays of both lists have this trait, and no value is in both."""
    own, theirs = one[name], other[name]
    return bool(own.all() and theirs.all() and not np.isin(own, theirs).any())


def two_ids(one: Traits, other: Traits) -> Bools:
    """Whether one account or site has an id for each of the two plays, and so tells them apart."""
    issued = (one["issuer"] == other["issuer"]) & (one["issuer"] != 0)
    apart: Bools = issued & ~agree(one, other, "id")
    shared = one["known_as"].astype(np.bool_) | other["known_as"].astype(np.bool_)
    for at in np.flatnonzero(shared).tolist():
        theirs = other.ids_at(at)
        apart[at] |= any(theirs.get(issuer, id) != id for issuer, id in one.ids_at(at).items())
    return apart


def same_context(one: Traits, other: Traits) -> Bools:
    return agree(one, other, *CONTEXT) & ~two_ids(one, other)


def lacks_a_date(one: Traits, other: Traits) -> Bools:
    lacks: Bools = ~(one["dated"] & other["dated"])
    return lacks


def _near_in_time(one: Traits, other: Traits) -> Bools:
    """Each player notes a play in an app at their own moment. Other clocks agree."""
    by_hand = np.where(one["scored"] & other["scored"], _LOGGED_THAT_EVENING, _LOGGED_TOGETHER)
    limit = np.where(one["logged"] | other["logged"], by_hand, _MINUTE - 1)
    near: Bools = np.abs(one["moment"] - other["moment"]) <= limit
    near |= ~(one["timed"] & other["timed"])
    return near


def same_play(one: Traits, other: Traits) -> Bools:
    """For plays of one day and the same players. What only one of them says is no difference."""
    scored, timed = one["scored"] & other["scored"], one["timed"] & other["timed"]
    # With this much in common, another name for the title or the place is only a spelling.
    beyond_chance = scored & (timed | (one["size"] > 2))
    two_apps = one["logged"] & other["logged"]
    same: Bools = (
        agree(one, other, *RESULT, "sets", "round", "pace", "event")
        & _near_in_time(one, other)
        & ~two_ids(one, other)
        & (agree(one, other, "title") | (beyond_chance & two_apps))
        & (agree(one, other, "first_seat") | scored)
        & (agree(one, other, "location", "play_note", "note") | (two_apps & (timed | scored)))
    )
    return same


def pair_ids(pairs: Pairs) -> None:
    """An app that has posted a play elsewhere knows its id there too."""
    for new, old in (("id", "id"), ("id", "other_id"), ("other_id", "id")):
        pairs.by_keys(pairs.new[new], pairs.old[old])


def pair_same(pairs: Pairs, *, new: Bools | bool = True, old: Bools | bool = True) -> None:
    """Pair the plays that agree, those with the most in common first."""
    common = [name for name in _COMPARED if pairs.new[name].any() and pairs.old[name].any()]
    result = [name for name in common if name in ("title", "winners", "scores")]
    for names in (("moment", *common), common, result, ()):
        pairs.by_traits("day", "players", *names, test=same_play, new=new, old=old)


def _may_be_same(one: Traits, other: Traits) -> Bools:
    """Equal scores may be one play by two clocks."""
    told_apart = two_ids(one, other) | ~agree(one, other, "round", "pace")
    same_scores = one["scored"] & (one["scores"] == other["scores"])
    possible: Bools = ~told_apart & (same_scores | _near_in_time(one, other))
    return possible


def other_names(one: Traits, other: Traits) -> Ints:
    """How many players of the one are not in the other."""
    ours, theirs = one.lineup, other.lineup
    found = (ours[:, :, None] == theirs[:, None, :]).any(axis=2)
    count: Ints = np.count_nonzero(~found & (ours != 0), axis=1)
    return count


def share_a_player(one: Traits, other: Traits) -> Bools:
    shared: Bools = other_names(one, other) < np.count_nonzero(one.lineup, axis=1)
    return shared


def one_occasion(one: Traits, other: Traits) -> Bools:
    """Whether two sheets say more than the day that they have in common: the time or the round."""
    same_round = (one["round"] != 0) & (other["round"] != 0) & agree(one, other, "event")
    found: Bools = (one["timed"] & other["timed"]) | same_round | one["logged"] | other["logged"]
    return found


def pair_doubtful(pairs: Pairs, *, old: Bools | bool = True, related: Bools | bool = True) -> None:
    """Pair dated plays that differ in one way: the result, the title, a name, or by a day.

    Between two players, another result or another day is most often a rematch. So it is in doubt
    only for the `related` old plays, which the new ones are expected to include.
    """

    def same_title(one: Traits, other: Traits) -> Bools:
        return agree(one, other, "title") & _may_be_same(one, other)

    def no_rematch(one: Traits, other: Traits) -> Bools:
        same_winners = (one["size"] > 2) & (one["winners"] == other["winners"])
        alike: Bools = agree(one, other, *RESULT) | same_winners | one_occasion(one, other)
        return same_title(one, other) & alike

    def other_name(one: Traits, other: Traits) -> Bools:
        both_apps = one["logged"] & other["logged"]
        alike: Bools = both_apps | ((one["size"] > 2) & share_a_player(one, other))
        return same_title(one, other) & alike

    def other_day(one: Traits, other: Traits) -> Bools:
        # Two sides often end with the same score again.
        rare: Bools = (one["size"] > 2) & (one["teams"] == 0) | one["logged"] | other["logged"]
        return same_title(one, other) & rare

    dated, scored = pairs.new["dated"], pairs.new["dated"] & pairs.new["scored"]
    for names in (("winners",), ()):
        pairs.by_traits("day", "players", *names, test=no_rematch, new=dated, old=old)
        pairs.by_traits("day", "players", *names, test=same_title, new=dated, old=old & related)
    pairs.by_traits("day", "scores", test=_may_be_same, new=scored, old=old)
    pairs.by_traits("day", "bare_scores", test=other_name, new=scored, old=old)
    for days in (1, -1):
        keys = combined(pairs.new["day"] + days, pairs.new["scores"])
        pairs.by_keys(keys, pairs.old.key("day", "scores"), test=other_day, new=scored, old=old)


def read_again(one: Traits, other: Traits) -> Bools:
    """For one row of one file. Other columns of that row may hold another play."""
    names = (one["players"] == other["players"]) | (one["letters"] == other["letters"])
    unchanged = one["fingerprint"] == other["fingerprint"]
    same: Bools = unchanged | (names & agree(one, other, "bare_scores"))
    return same


def slips(one: Traits, other: Traits) -> Ints:
    """How many of the date, the title, a name and the result differ. Other players are many."""
    same_names = share_a_player(one, other) | (one["letters"] == other["letters"])
    same_result = np.where(
        one["players"] == other["players"],
        agree(one, other, *RESULT),
        one["bare_scores"] == other["bare_scores"],
    )
    differing = [one[name] != other[name] for name in ("day", "title", "players")]
    count: Ints = np.count_nonzero([*differing, ~same_result], axis=0) + 2 * ~same_names
    return count


def _retitled(new: Traits, old: Traits) -> Bools:
    retitled: Bools = (new["title"] != old["title"]) & (new["title"] != 0)
    return retitled


def differs(new: Traits, old: Traits) -> Bools:
    """Whether a later copy says something else. A detail that one of them lacks is no change."""
    names = ("players", "teams", "figures", "unrated")
    changed: Bools = (new.key(*names) != old.key(*names)) | _retitled(new, old)
    changed |= (new["moment"] != old["moment"]) & (new["moment"] != 0)
    return changed | ~agree(new, old, *CONTEXT)


def other_row(new: Traits, old: Traits) -> Bools:
    """Whether they differ in more than details: in the day, the title, a player or the result."""
    return _retitled(new, old) | ~same_result(new, old)


def completeness(plays: Traits) -> Ints:
    """Of two records of a play, the one with the higher number says more."""
    # The result weighs more than all the rest.
    weighed = ("timed", *_COMPARED, *RESULT * len(_COMPARED))
    known: Ints = np.count_nonzero([plays[name] != 0 for name in weighed], axis=0)
    return known


def same_result(new: Traits, old: Traits) -> Bools:
    same: Bools = new.key("day", "players") == old.key("day", "players")
    return same & agree(new, old, *RESULT)


def adds_scores(new: Traits, old: Traits) -> Bools:
    """Whether the new record has the same result in all that the old one says, and scores too."""
    loses = [(old[name] != 0) & (new[name] == 0) for name in RESULT]
    found: Bools = new["scored"] & (old["scores"] == 0) & ~np.logical_or.reduce(loses)
    return found & same_result(new, old)


def completes(new: Traits, old: Traits) -> Bools:
    """Whether the new record has details that the old one lacks, and which fit it."""
    gains = {name: (new[name] != 0) & (old[name] == 0) for name in CONTEXT}
    # Sets decide the score, so they fit only the very same result.
    fits = ~gains["sets"] | (new.key(*RESULT) == old.key(*RESULT))
    found: Bools = np.logical_or.reduce(list(gains.values())) & fits & same_result(new, old)
    return found
