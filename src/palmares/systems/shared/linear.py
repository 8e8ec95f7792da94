"""Solve a large linear system by preconditioned conjugate gradients, without its matrix."""

from collections.abc import Callable

import numpy as np

from palmares.arrays import Floats

LinearMap = Callable[[Floats], Floats]


def dot(one: Floats, other: Floats) -> float:
    """Not np.dot, whose threads cost more than they save when the cores are busy."""
    return float(np.einsum("i,i", one, other))


def conjugate_gradient(
    multiply: LinearMap,
    precondition: LinearMap,
    target: Floats,
    reduction: float,
    most_steps: int = 2000,
) -> tuple[Floats, bool]:
    """The x for which multiply(x) = target, and whether the error fell by the factor asked for.

    `multiply` is symmetric and positive definite. `precondition` approximates its inverse.
    """
    solution, residual = np.zeros(len(target)), target.copy()
    direction = precondition(residual)
    error = dot(residual, direction)
    tolerance = max(reduction**2 * error, 1e-200)
    for _step in range(most_steps):
        if error <= tolerance:
            break
        image = multiply(direction)
        if (curvature := dot(direction, image)) <= 0:
            break
        solution += error / curvature * direction
        residual -= error / curvature * image
        preconditioned = precondition(residual)
        error, previous = dot(residual, preconditioned), error
        direction = preconditioned + error / previous * direction
    return solution, abs(error) <= tolerance
