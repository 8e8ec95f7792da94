"""v and w against numerical integration of the truncated bell curve."""

import numpy as np
import pytest

from palmares.systems.shared.bayesian.normal import after_draw, after_win

POINTS, WEIGHTS = np.polynomial.legendre.leggauss(400)
LEADS = [0, 1e-3, 0.5, 4.9, 5.1, 12, 40, 1e3, 1e5, 1e9]


def integrated(lead, low, high):
    """The mean's move and the variance's loss, when N(lead, 1) is held between low and high."""
    peak = min(max(lead, low), high)
    reach = min(12, 60 / max(abs(lead - peak), 1e-9))
    low, high = max(low - peak, -reach), min(high - peak, reach)
    x = (low + high) / 2 + POINTS * (high - low) / 2
    mass = WEIGHTS * np.exp(x * (lead - peak) - x * x / 2)
    mean = np.average(x, weights=mass)
    return peak - lead + mean, 1 - np.average((x - mean) ** 2, weights=mass)


@pytest.mark.parametrize("lead", [*LEADS, *(-lead for lead in LEADS)])
def test_v_and_w_hold_at_any_gap(lead):
    assert after_win(lead) == pytest.approx(integrated(lead, 0, np.inf), rel=1e-9, abs=1e-9)
    for margin in (1e-9, 1e-5, 9e-4, 1.1e-3, 0.1, 3, 50):
        wanted = integrated(lead, -margin, margin)
        assert after_draw(lead, margin) == pytest.approx(wanted, rel=1e-8, abs=1e-8)


def test_a_draw_without_a_margin_means_equal_performances():
    assert after_draw(2.5, 0.0) == (-2.5, 1.0)
