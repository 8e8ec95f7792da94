"""Step 5 of Glickman's "Example of the Glicko-2 system", as he revised it in March 2022.

His variance v is written as its inverse, `information`, which stays finite at any gap. His x is
counted from the old volatility, so that the search starts at 0.
"""

import math

_TOLERANCE = 1e-6
_MOST_STEPS = 100
# Most roots lie this close to 0, where one step of Newton's method is well within the tolerance.
_NEAR_ZERO = 1e-3


def new_volatility(
    volatility: float, variance: float, surprise: float, information: float, tau: float
) -> float:
    """Solve f(x) = 0 by the Illinois method. `surprise` is the sum of g (result - expected)."""
    if tau < _TOLERANCE or information < 1e-60:
        return volatility
    drift, variance_ratio = volatility * volatility, 1.0 + information * variance
    excess = surprise * surprise - information * variance_ratio
    a, f_a = 0.0, _first_term(drift, excess, variance_ratio, information)
    if abs(f_a) * tau * tau < _NEAR_ZERO:
        share = information * drift / (variance_ratio + information * drift)
        slope = f_a * (1.0 - 2.0 * share) - share * share / 2.0 - 1.0 / (tau * tau)
        return volatility * math.exp(-f_a / slope / 2.0)
    if excess > 0.0:
        b = math.log(excess / (information * information * drift))
        f_b = -b / (tau * tau)
    else:
        b, f_b = 0.0, -1.0
        while f_b < 0.0:
            b -= tau
            f_b = _first_term(drift * math.exp(b), excess, variance_ratio, information) - b / (
                tau * tau
            )
    for _step in range(_MOST_STEPS):
        if abs(b - a) <= _TOLERANCE:
            break
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = _first_term(drift * math.exp(c), excess, variance_ratio, information) - c / (
            tau * tau
        )
        if f_c * f_b <= 0.0:
            a, f_a = b, f_b
        else:
            f_a /= 2.0
        b, f_b = c, f_c
    return volatility * math.exp(a / 2.0)


def _first_term(drift: float, excess: float, variance_ratio: float, information: float) -> float:
    """The first term of f, at the squared volatility `drift`."""
    total = variance_ratio + information * drift
    return drift * (excess - information * information * drift) / (2.0 * total * total)
