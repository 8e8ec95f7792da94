"""Solve a large linear system that is only known by what it does to a vector."""

from collections.abc import Callable

import numpy as np

from palmares.arrays import Floats

Map = Callable[[Floats], Floats]


def dot(one: Floats, other: Floats) -> float:
    """Not np.dot, whose threads cost more than they save when the cores are busy."""
    return float(np.einsum("i,i", one, other))


def conjugate_gradient(
    multiply: Map, guess: Map, target: Floats, reduction: float, most_steps: int = 2000
) -> tuple[Floats, bool]:
    """The x for which multiply(x) = target, and whether the error fell by the factor asked for.

    `multiply` is symmetric and positive definite, and `guess` is a cheap near-inverse of it.
    """
    solution, residual = np.zeros(len(target)), target.copy()
    direction = guess(residual)
    error = dot(residual, direction)
    enough = max(reduction**2 * error, 1e-200)
    for _step in range(most_steps):
        if error <= enough:
            break
        image = multiply(direction)
        if (curvature := dot(direction, image)) <= 0:
            break
        solution += error / curvature * direction
        residual -= error / curvature * image
        guessed = guess(residual)
        error, previous = dot(residual, guessed), error
        direction = guessed + error / previous * direction
    return solution, abs(error) <= enough
