"""Hold rows back, so that a model is judged on examples that it has not seen."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessons_lib.arrays import as_vector
from lessons_lib.i18n import _


def train_test_split(
    y: ArrayLike, test_share: float = 0.25, seed: int = 0
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The positions of the training rows and of the test rows: use them as X[train], y[train].

    Each class is split in the same proportion, and has at least one row on each side.
    """
    y = as_vector(y, "y")
    if not 0 < test_share < 1:
        raise ValueError(_("test_share must lie between 0 and 1: use 0.25 to hold back a quarter."))
    random = np.random.default_rng(seed)
    held_back = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        members = np.flatnonzero(y == label)
        if len(members) < 2:
            raise ValueError(
                _(
                    "Class {label:g} has only one row. "
                    "It needs at least two: one to train on and one to test on."
                ).format(label=label)
            )
        count = min(max(round(test_share * len(members)), 1), len(members) - 1)
        held_back[random.permutation(members)[:count]] = True
    return np.flatnonzero(~held_back), np.flatnonzero(held_back)
