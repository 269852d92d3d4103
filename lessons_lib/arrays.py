"""Turn what a student passes in into float arrays of a known shape, or say what is wrong."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessons_lib.i18n import _

Array = NDArray[np.float64]


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Floats of any shape. An array that is already so is not copied."""
    if (
        type(values).__name__ == "MaskedArray"
    ):  # A masked array: what lies under the mask is missing.
        values = np.ma.asarray(values, dtype=float).filled(np.nan)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(
            _("The rows of {name} differ in length. Give each the same number of values.").format(
                name=name
            )
        ) from None
    # NumPy would quietly read the text "1" as a number, so text is looked for first.
    if array.dtype.kind in "US" or (
        array.dtype.kind == "O" and any(isinstance(item, str | bytes) for item in array.flat)
    ):
        raise ValueError(
            _(
                "{name} holds text. Turn it into numbers first: "
                'for example, column == "yes" gives 1 for yes and 0 for the rest.'
            ).format(name=name)
        )
    try:
        return array.astype(
            float, copy=False, casting="unsafe" if array.dtype == "O" else "same_kind"
        )
    except (TypeError, ValueError, OverflowError):
        raise ValueError(
            _(
                "{name} holds something that is not an ordinary number, "
                "such as a missing value, a date or a list. Convert or remove it."
            ).format(name=name)
        ) from None


def _require_finite(array: Array, name: str) -> Array:
    if array.size == 0:
        raise ValueError(_("{name} is empty. Give it at least one value.").format(name=name))
    if not np.isfinite(array).all():
        position = np.unravel_index(np.isfinite(array).argmin(), array.shape)
        raise ValueError(
            _(
                "{name}[{position}] is missing (NaN) or infinite. Fill it in or leave its row out."
            ).format(name=name, position=", ".join(map(str, position)))
        )
    return array


def as_vector(values: ArrayLike, name: str) -> Array:
    """A 1-D array of finite floats, from a list, a column, a row or a single number."""
    array = as_numbers(values, name)
    if array.ndim > 2 or (array.ndim == 2 and 1 not in array.shape):
        raise ValueError(
            _("{name} must be a single list of numbers, but its shape is {shape}.").format(
                name=name, shape=array.shape
            )
        )
    return _require_finite(array.reshape(-1), name)


def as_matrix(values: ArrayLike, name: str) -> Array:
    """A 2-D array of finite floats, a row for each example. A plain list is one column."""
    array = as_numbers(values, name)
    if array.ndim > 2:
        raise ValueError(
            _("{name} must be a table of rows and columns, but its shape is {shape}.").format(
                name=name, shape=array.shape
            )
        )
    return _require_finite(array if array.ndim == 2 else array.reshape(-1, 1), name)


def as_labels(y: ArrayLike, name: str = "y") -> Array:
    """A vector of zeros and ones. False and True count as 0 and 1."""
    labels = as_vector(y, name)
    if ((labels == 0) | (labels == 1)).all():
        return labels
    found = [np.format_float_positional(value, trim="-") for value in np.unique(labels)[:5]]
    if len(found) == 2:
        raise ValueError(
            _(
                "{name} must hold 0 and 1, but it holds {low} and {high}. "
                "Recode it with {name} = np.asarray({name}) == {high}, which makes {high} class 1."
            ).format(name=name, low=found[0], high=found[1])
        )
    raise ValueError(
        _(
            "{name} must hold only 0 and 1, but its values include {found}. "
            "Recode it with 1 for the outcome that you want to predict and 0 for the rest."
        ).format(name=name, found=", ".join(found))
    )


def require_same_length(**arrays: Array) -> None:
    """Refuse arrays, given by name, that do not have one entry for each example."""
    (first, rows), *others = ((name, len(array)) for name, array in arrays.items())
    for other, other_rows in others:
        if other_rows != rows:
            raise ValueError(
                _(
                    "{first} has length {rows} but {other} has length {other_rows}. "
                    "Each needs one row for every example."
                ).format(first=first, rows=rows, other=other, other_rows=other_rows)
            )


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A design matrix and its labels, one for each row."""
    X, y = as_matrix(X, "X"), as_labels(y)
    require_same_length(X=X, y=y)
    return X, y


def as_weights(theta: ArrayLike, X: Array, name: str = "theta") -> Array:
    """A vector with one weight for each column of X."""
    theta = as_vector(theta, name)
    if len(theta) != X.shape[1]:
        raise ValueError(
            _(
                "{name} has length {weights} but X has shape {shape}. Each column needs one "
                "weight, the column of ones too: with_intercept(features) adds that column."
            ).format(name=name, weights=len(theta), shape=X.shape)
        )
    return theta


def centre_and_spread(values: Array) -> tuple[Array, Array]:
    """Each column's mean and standard deviation, which is exactly 0 for a constant."""
    # Measured from the first row, in units of the range, so that no square can overflow.
    offsets = values - values[0]
    unit = np.abs(offsets).max(axis=0)
    offsets /= np.where(unit > 0, unit, 1)
    return values[0] + unit * offsets.mean(axis=0), unit * offsets.std(axis=0)
