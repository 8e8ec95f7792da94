"""Linear systems: small ones by their inverse, large ones by conjugate gradients."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from palmares.arrays import Floats

LinearMap = Callable[[Floats], Floats]

# The limit holds for the whole process, so only one thread may set it and put it back.
_limiting = threading.Lock()


def dot(one: Floats, other: Floats) -> float:
    """Not np.dot, whose threads cost more than they save when the cores are busy."""
    return float(np.einsum("i,i", one, other))


def inverse(matrix: Floats) -> Floats:
    """On one thread. With a core busy, BLAS's threads make 200 rows take 100 times as long."""
    with _limiting, _thread_pools().limit(limits=1, user_api="blas"):
        return np.asarray(np.linalg.inv(matrix), np.float64)


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def conjugate_gradient(
    multiply: LinearMap,
    precondition: LinearMap,
    target: Floats,
    reduction: float,
    most_steps: int = 2000,
) -> tuple[Floats, bool]:
    """The x for which multiply(x) = target, and whether the error fell by the factor asked for.

    `multiply` is symmetric and positive definite, and returns a new array. `precondition`
    approximates its inverse.
    """
    solution, residual = np.zeros(len(target)), target.copy()
    direction = precondition(residual).copy()
    error = dot(residual, direction)
    tolerance = max(reduction**2 * error, 1e-200)
    for _step in range(most_steps):
        if error <= tolerance:
            break
        image = multiply(direction)
        if (curvature := dot(direction, image)) <= 0:
            break
        # In place, since new arrays would not stay in the processor's cache.
        residual -= np.multiply(image, error / curvature, out=image)
        solution += np.multiply(direction, error / curvature, out=image)
        preconditioned = precondition(residual)
        error, previous = dot(residual, preconditioned), error
        direction *= error / previous
        direction += preconditioned
    return solution, abs(error) <= tolerance
