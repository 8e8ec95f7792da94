"""Worked examples from Moser's Skills library and from the openskill packages."""

import json
from pathlib import Path

import numpy as np
import pytest
from skills import one_play

CASES = json.loads(Path(__file__).with_name("published_skills.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["source"].rpartition(", ")[2])
def test_published_example(case):
    after = one_play(case["rules"], case["teams"], case["places"], **case["parameters"])
    if "ordinals" in case:
        found, wanted = after @ [1, -3], case["ordinals"]
    else:
        found, wanted = after, np.concatenate(case["after"])
    if case["source"].endswith("ThreeTeamsOfOneDrawn"):
        # The source lets the listing order tell three equals apart. We give each the mean.
        wanted[:] = wanted.mean(axis=0)
    np.testing.assert_allclose(found, wanted, 0, case["tolerance"])
