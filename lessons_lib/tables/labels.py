"""Turn a column of outcomes into 0 and 1."""

import re
from collections.abc import Sequence

import numpy as np

from lessons_lib.i18n import _
from lessons_lib.tables import limits
from lessons_lib.tables.columns import Column
from lessons_lib.tables.spelling import as_text, listing, plain, read_number

_YES = {"yes", "y", "true", "t", "positive", "pos", "+", "pass", "passed", "success", "present"}
_YES |= {"ja", "oui", "si", "sí", "sim", "wahr", "vrai", "是", "有", "真", "好", "阳性"}
_NEGATED = re.compile(r"(no|not|non)\b|no_|not_|[不非未无没否]")


def default_positive(values: Sequence[str]) -> str:
    """The value that means yes; or the one that is not a negation; or the last in order."""
    return max(
        reversed(values), key=lambda text: (plain(text) in _YES, not _NEGATED.match(plain(text)))
    )


def read_labels(
    column: Column, lines: np.ndarray, positive: object
) -> tuple[np.ndarray, str, list[str]]:
    """Whether each row is positive; the positive value; the other values."""
    if column.problem and column.distinct != 2:
        raise ValueError(column.problem)
    if column.distinct > limits.CATEGORIES:
        raise ValueError(
            _(
                "Column “{name}” has {count:,} different values, but a label needs two, "
                "such as yes and no. Choose another column."
            ).format(name=column.name, count=column.distinct)
        )
    labels = column.categories()
    values = list(labels.categories)
    if len(values) < 2:
        message = (
            _("Column “{name}” has only one value, “{value}”. A label needs rows of two classes.")
            if values
            else _("Column “{name}” is empty. Choose another column as the label.")
        )
        raise ValueError(message.format(name=column.name, value=listing(values)))
    if positive is None and len(values) > 2:
        rarest = labels.value_counts().idxmin()
        raise ValueError(
            _(
                "Column “{name}” has {count} values ({values}), but a label needs two. The rarest, "
                "“{rarest}”, first appears on line {line}. Correct it if it is a slip, or choose "
                "the positive class to set one value against the rest."
            ).format(
                name=column.name,
                count=len(values),
                values=listing(values),
                rarest=rarest,
                line=lines[np.argmax(labels == rarest)],
            )
        )
    chosen = default_positive(values) if positive is None else _find(positive, values, column)
    return np.asarray(labels == chosen), chosen, [value for value in values if value != chosen]


def _find(positive: object, values: list[str], column: Column) -> str:
    wanted = plain(as_text(positive))
    if isinstance(column.values, np.ndarray):
        number = read_number(str(int(positive)) if isinstance(positive, bool) else wanted)
        wanted = as_text(number.point) if number else wanted
    for value in values:
        if plain(value) == wanted:
            return value
    raise ValueError(
        _("Column “{name}” has no value “{positive}”. Its values are: {values}.").format(
            name=column.name, positive=positive, values=listing(values, limits.CATEGORIES)
        )
    )
