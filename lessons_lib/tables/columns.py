"""Decide what a column holds, and read its cells as numbers or as categories."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from lessons_lib.i18n import _
from lessons_lib.tables.spelling import (
    MISSING,
    Number,
    as_text,
    is_missing_number,
    listing,
    plain,
    read_number,
    read_quantity,
    shorten,
    tidy,
)

Kind = Literal["number", "text", "date", "empty"]

_DATE = re.compile(r"\d{1,4}[-/.年]\w{1,3}[-/.月]\d{1,4}日?([ T].*)?|\d\d?:\d\d(:\d\d)?")
_SAMPLE = 1000
_MOST_SPELLINGS = 5000


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table.

    `values` holds floats, with NaN for a gap, or a Categorical. A column of numbers that cannot
    all be read is a Categorical too, and `problem` says which line is at fault.
    """

    name: str
    kind: Kind
    values: np.ndarray | pd.Categorical
    notes: tuple[str, ...] = ()
    problem: str | None = None

    @property
    def missing(self) -> np.ndarray:
        return pd.isna(self.values)

    @property
    def distinct(self) -> int:
        """How many different values there are."""
        return int(pd.Series(self.values, copy=False).nunique())

    def categories(self) -> pd.Categorical:
        """The values as text; `.categories` lists the different ones in order."""
        if isinstance(self.values, pd.Categorical):
            return self.values
        codes, numbers = pd.factorize(self.values + 0.0, sort=True)
        return pd.Categorical.from_codes(codes, [as_text(n) for n in numbers.tolist()])


def read_column(name: str, cells: pd.Series, decimal: str | None) -> Column:
    """Cells are indexed by line. `decimal` is the mark that the rest of the table uses."""
    if cells.isna().all():
        return Column(name, "empty", np.full(len(cells), np.nan))
    if cells.dtype.kind in "iuf" and not np.isinf(cells).any():
        return Column(name, "number", cells.to_numpy(float))

    present = cells.dropna()
    sample = [tidy(as_text(cell)) for cell in present.iloc[:: len(present) // _SAMPLE + 1]]
    sample = [text for text in sample if not is_missing_number(text)]
    if _meant_as_numbers(sample):
        try:
            return _number_column(name, cells, decimal)
        except ValueError as problem:
            return Column(name, "number", _categories(name, cells)[0], problem=str(problem))
    values, notes = _categories(name, cells)
    dates = sum(bool(_DATE.fullmatch(text)) for text in sample) > len(sample) / 2
    kind: Kind = "empty" if values.categories.empty else "date" if dates else "text"
    return Column(name, kind, values, notes)


def _meant_as_numbers(sample: list[str]) -> bool:
    """Mostly numbers; not ticket codes of which many happen to be digits, nor "1st" and "2nd"."""
    words = [text for text in sample if not read_number(text)]
    if len(set(words)) <= max(10, len(sample) / 10) and len(words) <= len(sample) / 2:
        return bool(sample)
    units = Counter(number.unit for text in words if (number := read_quantity(text)))
    return len(set(words)) > 10 and max(units.values(), default=0) > len(words) / 2


def _categories(name: str, cells: pd.Series) -> tuple[pd.Categorical, tuple[str, ...]]:
    """Spellings that differ only in case or padding become one: the commonest."""
    codes, found = pd.factorize(cells.to_numpy(object))
    if len(found) > _MOST_SPELLINGS:  # Ids or free text: slow to tidy, and never a feature.
        return pd.Categorical.from_codes(codes, pd.Index(found, dtype=object)), ()
    texts = [tidy(as_text(cell)) for cell in found]
    keys = [None if text in MISSING else plain(text) for text in texts]
    commonest: dict[str, str] = {}
    changed = {}
    for i in np.argsort(-np.bincount(codes[codes >= 0]), kind="stable").tolist():
        if (key := keys[i]) is not None and commonest.setdefault(key, texts[i]) != texts[i]:
            changed[texts[i]] = commonest[key]
    order = {key: code for code, key in enumerate(sorted(commonest))}
    recode = np.array([-1 if key is None else order[key] for key in keys] + [-1])
    values = pd.Categorical.from_codes(recode[codes], [commonest[key] for key in order])
    note = _("In “{name}”, these spellings count as the same value: {pairs}.").format(
        name=name, pairs=listing([f"{old} → {new}" for old, new in changed.items()])
    )
    return values, (note,) if changed else ()


def _number_column(name: str, cells: pd.Series, decimal: str | None) -> Column:
    """Read the cells that pandas could not: 1,5 or 1,234.5 or 40%. Raises for a stray entry."""
    cells = cells.astype(object)
    is_text = np.array([not isinstance(c, float | int) or isinstance(c, bool) for c in cells])
    values = cells.where(~is_text).to_numpy(float, copy=True)
    is_text |= np.isinf(values)
    texts = cells[is_text].map(lambda cell: tidy(str(cell)))
    written = ~texts.map(is_missing_number).to_numpy(bool)
    rows, texts = np.flatnonzero(is_text)[written], texts[written]
    if texts.empty:
        return Column(name, "number", values)
    codes, found = pd.factorize(texts)
    readings = zip(*(read_quantity(text) or Number() for text in found), strict=True)
    point, comma, units = (np.array(reading)[codes] for reading in readings)

    # Cells that can be read in one way only vote for the decimal mark.
    fractions = int(np.sum(values[~is_text] % 1 > 0))
    lead = np.isnan(comma).sum() - np.isnan(point).sum()
    lead += -fractions if decimal == "," else fractions
    doubtful = texts[(point != comma) & np.isfinite(point) & np.isfinite(comma)]
    if not lead and len(doubtful) and (not decimal or len({"," in t for t in doubtful}) > 1):
        raise _ambiguous(name, doubtful)
    mark = "." if lead > 0 else "," if lead < 0 else decimal or "."
    values[rows] = point if mark == "." else comma

    unit_counts = Counter(units[np.isfinite(values[rows])].tolist())
    unit_counts[""] += int(np.isfinite(values[~is_text]).sum())
    unit = unit_counts.most_common(1)[0][0]
    stray = ~is_text & ~np.isnan(values) & bool(unit)
    stray[rows] = ~np.isfinite(values[rows]) | (units != unit)
    if stray.any():
        raise _stray(name, cells[stray])
    notes = []
    if unit or len(doubtful):
        example = doubtful if len(doubtful) else texts
        value = values[cells.index.get_loc(example.index[0])]
        note = _("In “{name}”, values such as “{text}” were read as {value}.")
        notes.append(note.format(name=name, text=example.iloc[0], value=as_text(value)))
    return Column(name, "number", values, tuple(notes))


def _ambiguous(name: str, texts: pd.Series) -> ValueError:
    text = texts.iloc[0]
    point, comma = (read_quantity(text) or Number())[:2]
    return ValueError(
        _(
            "On line {line}, “{text}” in column “{name}” could be {point} or {comma}. Save the "
            "file with one decimal mark and no thousands separators, or say which mark it uses: "
            'decimal="." or decimal=",".'
        ).format(
            line=texts.index[0], text=text, name=name, point=as_text(point), comma=as_text(comma)
        )
    )


def _stray(name: str, cells: pd.Series) -> ValueError:
    return ValueError(
        _(
            "Column “{name}” holds numbers, but line {line} has “{text}”. Correct or empty that "
            "cell, or leave the column out. If the numbers are only codes, treat them as "
            "categories. Such cells: {count} (line {lines})."
        ).format(
            name=name,
            line=cells.index[0],
            text=shorten(tidy(as_text(cells.iloc[0]))),
            count=len(cells),
            lines=listing(cells.index),
        )
    )
