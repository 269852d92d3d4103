"""Turn columns into the columns of X, in the same way for fitting and for new rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lessons_lib.i18n import _
from lessons_lib.tables import limits
from lessons_lib.tables.columns import Column
from lessons_lib.tables.spelling import as_text, listing, plain, read_number


@dataclass(frozen=True)
class Feature:
    """A column of numbers, or of categories, of which the first is the baseline."""

    name: str
    categories: tuple[str, ...] = ()

    @property
    def terms(self) -> list[str]:
        """The names of its columns in X."""
        if not self.categories:
            return [self.name]
        return [f"{self.name}={category}" for category in self.categories[1:]]


def learn_feature(column: Column, keep: np.ndarray, as_category: bool) -> Feature | None:
    """How to encode the rows that are kept; None if they all have the same value."""
    if column.kind == "number" and not as_category:
        return Feature(column.name) if np.ptp(_numbers(column)[keep]) > 0 else None
    if column.distinct > limits.CATEGORIES:
        raise ValueError(
            _(
                "Column “{name}” has {count:,} different values, and the limit for categories is "
                "{limit}. Leave it out, or merge its values into fewer groups."
            ).format(name=column.name, count=column.distinct, limit=limits.CATEGORIES)
        )
    found = tuple(column.categories()[keep].remove_unused_categories().categories)
    return Feature(column.name, found) if len(found) > 1 else None


def design_matrix(
    features: Sequence[Feature], columns: Sequence[Column], lines: np.ndarray, keep: np.ndarray
) -> np.ndarray:
    """A column of ones, then each feature's columns, for the rows that are kept."""
    shape = int(keep.sum()), 1 + sum(len(feature.terms) for feature in features)
    limits.check_shape(*shape)
    X = np.ones(shape, order="F")  # filled a column at a time
    start = 1
    for feature, column in zip(features, columns, strict=True):
        stop = start + len(feature.terms)
        if feature.categories:
            codes = _codes(feature, column, lines, keep)
            X[:, start:stop] = codes[:, None] == np.arange(1, len(feature.categories))
        else:
            X[:, start] = _numbers(column)[keep]
        start = stop
    return X


def _numbers(column: Column) -> np.ndarray:
    if isinstance(column.values, np.ndarray):
        return column.values
    raise ValueError(
        column.problem
        or _("Column “{name}” must hold numbers, but it holds: {values}.").format(
            name=column.name, values=listing(column.values.categories)
        )
    )


def _codes(feature: Feature, column: Column, lines: np.ndarray, keep: np.ndarray) -> np.ndarray:
    values = column.categories()[keep]
    known = {plain(category): code for code, category in enumerate(feature.categories)}
    for code, category in enumerate(feature.categories):
        # Away from the words beside it in the file, a code such as "01" is read as the number 1.
        if number := read_number(category):
            known.setdefault(as_text(number.point), code)
    spellings = [plain(as_text(value)) for value in values.categories]
    codes = np.array([known.get(spelling, -1) for spelling in spellings])[values.codes]
    if (codes < 0).any():
        row = np.argmax(codes < 0)
        raise ValueError(
            _(
                "Line {line} has “{value}” in column “{name}”, which the model has never seen. "
                "It knows: {known}."
            ).format(
                line=lines[keep][row],
                value=values[row],
                name=feature.name,
                known=listing(feature.categories, limits.CATEGORIES),
            )
        )
    return codes
