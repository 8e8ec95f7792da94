"""Make a name unique by adding a number to it."""

from collections.abc import Callable, Iterable
from itertools import chain, count


def first_free(
    name: str,
    is_taken: Callable[[str], bool],
    pattern: str = "{name} ({number})",
    numbers: Iterable[int] | None = None,
) -> str:
    """The first of "Ana", "Ana (2)", "Ana (3)" and so on that is not taken."""
    numbered = (pattern.format(name=name, number=number) for number in numbers or count(2))
    return next(choice for choice in chain([name], numbered) if not is_taken(choice))
