"""The squared standard errors of fitted ratings, each measured from the mean of its group."""

import numpy as np

from palmares.arrays import Bools, Floats, Ints, offsets_of, take_runs
from palmares.systems.pairs import side_means
from palmares.systems.shared.bradley_terry.posterior import Posterior
from palmares.systems.shared.glicko.update import SMALLEST
from palmares.systems.shared.tridiagonal import Tridiagonal
from palmares.systems.shared.weighted_pairs import WeightedPairs

EXACT_SPELLS = 1500
"""The largest group whose matrix is inverted. That takes time as the cube of its size."""


def centred_variances(summit: Posterior, group: Ints) -> Floats:
    sizes, duels = np.bincount(group), summit.duels
    variance = approximate_variances(summit)
    pair_group = group[duels.holder[duels.log.entries[duels.pairs.first]]]
    small = sizes <= EXACT_SPELLS
    position = np.empty(len(group), np.intp)
    for spells, pairs in zip(_members(group, small), _members(pair_group, small), strict=True):
        position[spells] = np.arange(len(spells))
        matrix = _tie_matrix(summit.chain, spells)
        _add_duels(matrix, duels, position, pairs, summit.information[pairs])
        inverse = np.linalg.inv(matrix)
        with_mean = inverse.mean(axis=0) + inverse.mean(axis=1)
        variance[spells] = inverse.diagonal() - with_mean + inverse.mean()
    return np.maximum(variance, SMALLEST)


def approximate_variances(summit: Posterior) -> Floats:
    """Each career alone, with every duel discounted by the doubt about the opponents in it."""
    duels, information = summit.duels, summit.information
    alone = summit.careers(information, information).variances()
    doubt = side_means(duels.log, alone[duels.holder]) / duels.team_size
    first, second = (
        information / (1 + information * doubt[opponents])
        for opponents in (duels.pairs.second, duels.pairs.first)
    )
    return summit.careers(first, second).variances()


def _members(group: Ints, wanted: Bools) -> list[Ints]:
    """For each wanted group, the indices that belong to it, in order."""
    kept = np.flatnonzero(wanted[group])
    offsets = offsets_of(np.bincount(group[kept], minlength=len(wanted))[wanted])
    return np.split(kept[np.argsort(group[kept], kind="stable")], offsets)[1:-1]


def _tie_matrix(chain: Tridiagonal, spells: Ints) -> Floats:
    """A group holds whole careers, so its neighbours here are tied as they are in the chain."""
    between, at = chain.coupling[spells[:-1]], np.arange(len(spells) - 1)
    matrix = np.diag(chain.precision[spells] + np.append(between, 0) + np.append(0, between))
    matrix[at, at + 1] = matrix[at + 1, at] = -between
    return matrix


def _add_duels(
    matrix: Floats, duels: WeightedPairs, position: Ints, pairs: Ints, information: Floats
) -> None:
    """Add information x (first - second)(first - second)ᵀ, each side being its members' mean."""
    first, second = duels.pairs.first[pairs], duels.pairs.second[pairs]
    rows = np.concatenate((first, second, first, second))
    columns = np.concatenate((first, second, second, first))
    height, width = duels.team_size[rows], duels.team_size[columns]
    cell = np.concatenate((information, information, -information, -information)) / height / width
    # One member of the row's side at a time, so that memory never goes as a team's square.
    for member in range(height.max()):
        has = height > member
        row = position[duels.holder[duels.log.entries[rows[has]] + member]]
        column = position[duels.holder[take_runs(duels.log.entries, columns[has])[1]]]
        cells = np.repeat(row * len(matrix), width[has]) + column
        np.add.at(matrix.reshape(-1), cells, np.repeat(cell[has], width[has]))
