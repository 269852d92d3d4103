"""A file's table as named columns, before a label and features are chosen."""

import os
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from lessons_lib.i18n import _
from lessons_lib.tables import limits
from lessons_lib.tables.columns import Column, read_column
from lessons_lib.tables.files import Source, open_text
from lessons_lib.tables.layout import find_layout
from lessons_lib.tables.rows import read_rows
from lessons_lib.tables.screening import reason_to_leave_out
from lessons_lib.tables.spelling import listing, plain

Key = str | int  # a column's name, or its position from 0

_HEAD_LINES = 200


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """`table[name]` or `table[position]` gives a `Column`. `lines` has each row's line number."""

    name: str
    columns: list[Column]
    lines: np.ndarray
    notes: list[str]

    def __repr__(self) -> str:
        return f"<Table of {len(self.lines)} rows: {listing(self.names)}>"

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def __getitem__(self, key: Key) -> Column:
        if isinstance(key, int | np.integer):
            if -len(self.columns) <= key < len(self.columns):
                return self.columns[key]
            raise ValueError(
                _("There is no column {key}. Positions run from 0 to {last}.").format(
                    key=key, last=len(self.columns) - 1
                )
            )
        for form in (str, lambda name: plain(str(name).replace("_", " "))):
            matches = [column for column in self.columns if form(column.name) == form(key)]
            if len(matches) == 1:
                return matches[0]
        raise ValueError(
            _("There is no column “{key}”. The columns are: {names}.").format(
                key=key, names=listing(self.names, 100)
            )
        )

    def default_label(self) -> str:
        """A first guess for a menu: the last column with two values, or else the last column."""
        pairs = (column for column in reversed(self.columns) if column.distinct == 2)
        return next(pairs, self.columns[-1]).name

    def left_out(self, label: Key) -> dict[str, str]:
        """The columns that are not features by default, each with a sentence that says why."""
        others = [column for column in self.columns if column is not self[label]]
        reasons = {c.name: reason_to_leave_out(c, only_feature=len(others) == 1) for c in others}
        return {name: reason for name, reason in reasons.items() if reason}

    def default_features(self, label: Key) -> list[str]:
        unused = {self[label].name, *self.left_out(label)}
        return [name for name in self.names if name not in unused]


def load_table(
    source: Source,
    name: str = "",
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a path, or an uploaded file's bytes and name. The file itself is never changed.

    `sheet`, `decimal` ("." or ","), `header` and `encoding` are worked out unless given.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(_('decimal must be "." or ",".'))
    if isinstance(source, str | os.PathLike):
        name = name or Path(source).name
    text = open_text(source, name, sheet, encoding)
    layout = find_layout(list(islice(text.lines(), _HEAD_LINES)), text.separator, header)
    layout = replace(layout, decimal=decimal or layout.decimal)
    limits.check_shape(text.line_count() - layout.first_line + 1, len(layout.header))
    notes = text.notes + layout.notes
    if layout.decimal == ",":
        notes.append(_("A comma is the decimal mark."))
    rows = read_rows(text.lines(), layout, notes)

    names = _unique(layout.header, notes)
    columns = [read_column(title, rows[j], layout.decimal) for j, title in enumerate(names)]
    # A separator at the end of each line is no column: -1 should still mean the last real one.
    while len(columns) > 1 and columns[-1].kind == "empty" and not layout.header[len(columns) - 1]:
        columns.pop()
    if unused := len(names) - len(columns):
        notes.append(_("Empty, unnamed columns left out: {count}.").format(count=unused))
    return Table(name, columns, rows.index.to_numpy(), notes)


def _unique(header: list[str], notes: list[str]) -> list[str]:
    """A name of its own for each column."""
    names: list[str] = []
    for position, heading in enumerate(header):
        name = heading or f"column {position}"
        while name in names:
            name += f" ({position})"
        if heading and name != heading:
            note = _("Two columns are named “{name}”. The later one is now “{new}”.")
            notes.append(note.format(name=heading, new=name))
        names.append(name)
    return names
