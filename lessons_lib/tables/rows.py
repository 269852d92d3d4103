"""Read a table's rows with pandas, each under its real line number."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import pandas as pd

from lessons_lib.i18n import _
from lessons_lib.tables.layout import SPACES, Layout, split
from lessons_lib.tables.spelling import MISSING, listing, plain, read_number, shorten

_BATCH = 20_000
_TOTALS = {"total", "totals", "grand total", "sum", "mean", "average", "合计", "总计", "平均"}


def read_rows(lines: Iterator[str], layout: Layout, notes: list[str]) -> pd.DataFrame:
    """The rows of data, indexed by line. Rows that are no data are left out, with a note."""
    blank: list[int] = []
    records = _records(islice(lines, layout.first_line - 1, None), layout, blank)
    batches = []
    while batch := dict(islice(records, _BATCH)):
        rows = pd.read_csv(
            io.BytesIO("".join(batch.values()).replace("\0", "").encode("utf-8")),
            sep=r"\s+" if layout.separator == SPACES else layout.separator,
            names=range(len(layout.header)),
            # Between semicolons 1.234 may be a thousand: with no mark known, it stays text here.
            decimal=layout.decimal or ("\x01" if layout.separator == ";" else "."),
            skipinitialspace=True,
            keep_default_na=False,
            na_values=MISSING,
            low_memory=False,
        )
        rows.index = pd.Index(np.fromiter(batch, int))
        # Joined to a batch of numbers, True would become 1.
        batches.append(rows.astype(dict.fromkeys(rows.select_dtypes(bool), object)))
    if not batches:
        raise ValueError(_("The file has column names but no rows of data under them."))
    rows = pd.concat(batches)
    headings, totals = _headings(rows, layout.header), _totals(rows)
    for left_out, note in (
        (blank, _("Blank rows left out: {count} (line {lines}).")),
        (headings, _("Titles, notes and repeated column names left out: {count} (line {lines}).")),
        (totals, _("Rows of totals left out: {count} (line {lines}).")),
    ):
        if left_out:
            notes.append(note.format(count=len(left_out), lines=listing(left_out)))
    return rows.drop({*headings, *totals}) if headings or totals else rows


def _records(lines: Iterator[str], layout: Layout, blank: list[int]) -> Iterator[tuple[int, str]]:
    """Each row's line and text. pandas alone would pad a short row, hiding a lost separator."""
    separator, width = layout.separator, len(layout.header)
    padding = separator + ' \t\n"\0\xa0\u3000'
    number = layout.first_line - 1
    for text in lines:
        number += 1
        if text[0] in padding and not text.strip(padding):
            blank.append(number)
            continue
        if '"' not in text or _quotes_hide_nothing(text, separator):
            found = len(text.split()) if separator == SPACES else text.count(separator) + 1
            if found == width:
                yield number, text
                continue
        cells, height = _cells(text, lines, separator, number)
        if len(cells) == width and height == 1:
            yield number, text
        elif len(cells) == 1 or (len(cells) >= width and not "".join(cells[width:]).strip()):
            cells = (cells + [""] * width)[:width]
            yield number, separator.join('"' + c.replace('"', '""') + '"' for c in cells) + "\n"
        else:
            raise ValueError(
                _(
                    "Line {line} has {found} values but the table has {width} columns: “{text}”. "
                    "Add or remove a separator there, or put quotes around a value that holds one."
                ).format(line=number, found=len(cells), width=width, text=shorten(text.strip()))
            )
        number += height - 1


def _quotes_hide_nothing(text: str, separator: str) -> bool:
    """If so, counting separators is enough, and much quicker than splitting the cells."""
    parts = text.split('"')
    return separator != SPACES and len(parts) % 2 == 1 and separator not in "".join(parts[1::2])


def _cells(text: str, rest: Iterator[str], separator: str, line: int) -> tuple[list[str], int]:
    """One row's cells, and how many lines they take: a quoted cell may hold line breaks."""
    reader = split(chain([text], rest), separator, strict=text.count('"') % 2 == 1)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        raise ValueError(
            _(
                "A quotation mark on line {line} is never closed: “{text}”. Close it or remove it."
            ).format(line=line, text=shorten(text.strip()))
        ) from None


def _headings(rows: pd.DataFrame, header: list[str]) -> list[int]:
    """The lines that repeat the column names, or hold words in their first cell and no more."""
    first = next((j for j in rows if rows[j].notna().any()), 0)
    if rows[first].dtype.kind != "O":
        return []
    alone = rows[first][rows.notna().sum(axis=1) == 1].dropna()
    found = [line for line, cell in alone.items() if not read_number(str(cell).strip())]
    named = [j for j, name in enumerate(header) if name]
    if named:
        suspects = rows.loc[rows[named[0]].isin([header[named[0]]]), named]
        names = [plain(header[j]) for j in named]
        found += [n for n, *row in suspects.itertuples() if [plain(str(c)) for c in row] == names]
    return sorted(found)


def _totals(rows: pd.DataFrame) -> list[int]:
    """The last lines, where they start with a word such as "Total" that no other row has."""
    found = []
    for line, row in rows.tail(3).iterrows():
        for j, cell in row.dropna().head(1).items():
            if plain(str(cell)).rstrip(":") in _TOTALS and (rows[j] == cell).sum() == 1:
                found.append(line)
    return found
