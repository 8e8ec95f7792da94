"""The tables and formulas of section 8 of FIDE's Rating Regulations. Scores are in hundredths."""

import math

import numpy as np

# fmt: off
# Table 8.1.2: the widest gap that gives the higher-rated player 0.50, 0.51, ... 0.99.
_WIDEST_GAPS = (
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,  76,  83,  91,  98, 106, 113, 121,
    129, 137, 145, 153, 162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278,
    290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# Table 8.1.1: the gap that a score of 0.50, 0.51, ... 1.00 stands for.
_GAP_OF_SCORE = np.array((
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,  72,  80,  87,  95, 102, 110, 117,
    125, 133, 141, 149, 158, 166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273,
    284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
))
# fmt: on
_CERTAIN_GAP = _WIDEST_GAPS[-1] + 1
_EDGE_OF_GAP = np.searchsorted(_WIDEST_GAPS, np.arange(_CERTAIN_GAP + 1))


def expected_score(rating: float, opponent: float, rapid: bool) -> int:
    """A gap counts as 400 at most, except in standard chess for a player rated 2650 or more."""
    widest = 400.0 if rapid or rating < 2650 else float(_CERTAIN_GAP)
    edge = int(_EDGE_OF_GAP[math.ceil(min(abs(rating - opponent), widest))])
    return 50 + edge if rating > opponent else 50 - edge


def is_mismatch(rating: float, opponent: float) -> bool:
    """Whether a rapid or blitz game goes unrated."""
    return abs(rating - opponent) >= 600 and max(rating, opponent) > 2600


def rounded_change(hundredths: float) -> float:
    """A period's change in whole points. Halves go away from zero."""
    return math.copysign((abs(hundredths) + 50) // 100, hundredths)


def gap_of_score(games: float, score: float) -> float:
    """How far above the opponents' mean rating the sum of these scores puts a player."""
    edge = int((2 * score + games) // (2 * games)) - 50
    return math.copysign(_GAP_OF_SCORE[abs(edge)], edge)


def first_rating(games: float, score: float, opposition: float) -> float:
    """From the sums of a newcomer's scores and opponents' ratings, with two draws against 1800."""
    games += 2
    gap = gap_of_score(games, score + 100)
    return min(2200.0, float(math.floor((opposition + 2 * 1800) / games + gap + 0.5)))
