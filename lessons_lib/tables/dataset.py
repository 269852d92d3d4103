"""Choose a label and features from a table, and account for every row and column."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lessons_lib.i18n import _
from lessons_lib.tables.columns import Column, read_column
from lessons_lib.tables.features import Feature, design_matrix, learn_feature
from lessons_lib.tables.files import Source
from lessons_lib.tables.labels import read_labels
from lessons_lib.tables.spelling import listing
from lessons_lib.tables.table import Key, Table, load_table


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A table made ready for `fit(data.X, data.y)`. Print `.report` to see what was done to it."""

    X: np.ndarray  # its first column is ones
    y: np.ndarray
    names: list[str]  # one for each column of X
    report: str  # a line for each thing that was recoded or left out
    label: str
    positive: str
    negative: str
    features: list[Feature]
    lines: np.ndarray  # each row's line in the file

    def __repr__(self) -> str:
        return self.report

    def encode(self, rows: Table | Mapping[str, Any] | pd.DataFrame) -> np.ndarray:
        """X for new rows: another table, or a value or a list of values under each name."""
        table = rows if isinstance(rows, Table) else _table_of(rows)
        columns = [table[feature.name] for feature in self.features]
        for column in columns:
            if column.missing.any():
                raise ValueError(
                    _(
                        "Column “{name}” has no value on line {lines}. "
                        "A prediction needs every feature: fill it in or remove the row."
                    ).format(name=column.name, lines=listing(table.lines[column.missing].tolist()))
                )
        return design_matrix(self.features, columns, table.lines, np.ones(len(table.lines), bool))


def read_table(
    path: Source,
    label: Key,
    features: Iterable[Key] | None = None,
    positive: object = None,
    *,
    categories: Iterable[Key] = (),
    sheet: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a CSV file, a text table or a workbook. See `load_table` and `make_dataset`."""
    table = load_table(path, sheet=sheet, decimal=decimal, header=header, encoding=encoding)
    return make_dataset(table, label, features, positive, categories=categories)


def make_dataset(
    table: Table,
    label: Key,
    features: Iterable[Key] | None = None,
    positive: object = None,
    *,
    categories: Iterable[Key] = (),
) -> Dataset:
    """Columns go by name or by position from 0.

    `positive` is the label's value that becomes 1. `categories` names columns of numbers that are
    codes rather than amounts.
    """
    target, as_categories = table[label], _columns(table, categories)
    is_positive, chosen, others = read_labels(target, table.lines, positive)
    columns, notes = _choose(table, target, features, as_categories)
    keep, gaps = _complete_rows([target, *columns], table.lines)
    y = is_positive[keep].astype(float)
    if not 0 < y.sum() < len(y):
        message = _(
            "The rows with no missing value do not include both classes. "
            "Leave out the features with the most gaps."
        )
        raise ValueError(" ".join([message, *gaps]))

    learnt = []
    for column in columns:
        notes += column.notes
        feature = learn_feature(column, keep, column in as_categories)
        if feature is None:
            note = _("Column “{name}” was left out: it has the same value in every row used.")
            notes.append(note.format(name=column.name))
            continue
        learnt.append(feature)
        if feature.categories:
            note = _("“{name}” became categories, each compared with “{baseline}”: {others}.")
            baseline, *rest = feature.categories
            notes.append(note.format(name=column.name, baseline=baseline, others=listing(rest)))
    if not learnt:
        raise ValueError(" ".join([_("No feature is left. Choose at least one."), *notes]))

    X = design_matrix(learnt, [table[feature.name] for feature in learnt], table.lines, keep)
    names = [_("intercept"), *(term for feature in learnt for term in feature.terms)]
    negative = listing(others)
    summary = [
        _("Rows used: {used:,} of {rows:,}.").format(used=len(y), rows=len(keep)),
        _(
            "The label is “{name}”. The positive class (y = 1) is “{positive}”, in {ones:,} of the "
            "rows; y = 0 stands for “{negative}”."
        ).format(name=target.name, positive=chosen, ones=int(y.sum()), negative=negative),
        _("Features: {names}.").format(names=listing([feature.name for feature in learnt], 30)),
    ]
    report = "\n".join([*summary, *gaps, *target.notes, *notes, *table.notes])
    return Dataset(X, y, names, report, target.name, chosen, negative, learnt, table.lines[keep])


def _columns(table: Table, keys: Iterable[Key]) -> list[Column]:
    keys = [keys] if isinstance(keys, str | int) else keys
    return list(dict.fromkeys(table[key] for key in keys))


def _choose(
    table: Table, target: Column, features: Iterable[Key] | None, as_categories: list[Column]
) -> tuple[list[Column], list[str]]:
    """The feature columns, and a note on the rest."""
    others = [column for column in table.columns if column is not target]
    if features is None:
        reasons = table.left_out(target.name)
        for column in as_categories:
            reasons.pop(column.name, None)
        return [column for column in others if column.name not in reasons], list(reasons.values())
    columns = _columns(table, features)
    if target in columns:
        raise ValueError(
            _("“{name}” is the label, so it cannot be a feature too.").format(name=target.name)
        )
    unused = [column.name for column in others if column not in columns]
    note = _("Columns not chosen: {count} ({names}).")
    return columns, [note.format(count=len(unused), names=listing(unused))] if unused else []


def _complete_rows(columns: list[Column], lines: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Which rows have a value in every column, and a note on the rest."""
    keep, notes = np.ones(len(lines), bool), []
    for column in columns:
        if (missing := column.missing).any():
            keep &= ~missing
            note = _("Values missing in “{name}”: {count:,}.")
            notes.append(note.format(name=column.name, count=missing.sum()))
    if notes:
        dropped = lines[~keep].tolist()
        note = _("Rows left out for a missing value: {count:,} (line {lines}).")
        notes.insert(0, note.format(count=len(dropped), lines=listing(dropped)))
        if len(dropped) > len(lines) / 5:
            many = _(
                "Take care: that is {share:.0%} of the rows, and the rest may not be typical. "
                "Leaving out a feature with many gaps can bring rows back."
            )
            notes.insert(1, many.format(share=len(dropped) / len(lines)))
    return keep, notes


def _table_of(values: Mapping[str, Any] | pd.DataFrame) -> Table:
    cells = {str(name): list(np.atleast_1d(np.array(v, object))) for name, v in values.items()}
    if len({len(column) for column in cells.values()}) != 1:
        raise ValueError(_("Give the same number of values for every feature."))
    frame = pd.DataFrame(cells)
    frame.index += 1
    columns = [read_column(name, frame[name], None) for name in frame]
    return Table("", columns, frame.index.to_numpy(), [])
