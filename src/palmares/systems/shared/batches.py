"""A long log in parts, so that working memory does not grow with it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from palmares.plays.log import Log

BATCH_ENTRIES = 1 << 18


def batches(log: Log) -> Iterator[tuple[int, Log]]:
    """Each part, with the number of its first play. An empty log is one part."""
    if len(log.player) <= BATCH_ENTRIES:
        yield 0, log
        return
    marks = np.arange(0, len(log.player), BATCH_ENTRIES, dtype=np.int32)
    starts = np.searchsorted(log.play_entries, marks).tolist()
    for first, stop in pairwise(sorted({*starts, len(log)})):
        yield first, log.take(np.arange(first, stop))
