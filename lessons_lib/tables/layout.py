"""Work out from a file's first lines where its table starts and how it is written."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import isnan
from typing import Any

from lessons_lib.i18n import _
from lessons_lib.tables import limits
from lessons_lib.tables.files import no_table
from lessons_lib.tables.spelling import is_missing_number, plain, read_number, tidy

SPACES = " "
Rows = dict[int, list[str]]  # the cells of each line that is not blank, by line number


@dataclass(frozen=True)
class Layout:
    separator: str
    header: list[str]  # a name for each column, "" where there is none
    first_line: int  # of the data
    decimal: str | None  # None where the first lines do not show it
    notes: list[str]


def split(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def find_layout(head: list[str], separator: str | None, header: bool | None) -> Layout:
    if not any(line.strip() for line in head):
        raise ValueError(_("The file is empty. Save or export the table again."))
    if declared := re.fullmatch(r'"?sep=([^"\n])"?[,;\t ]*\n', head[0], re.IGNORECASE):
        separator, head = declared[1], ["", *head[1:]]
    separator, rows, width = _best_split(head, separator or "\t;|, ")
    limits.check_shape(len(rows), width)
    body = {line: cells for line, cells in rows.items() if len(cells) == width}
    numeric = [j for j in range(width) if _mostly_numbers([row[j] for row in body.values()][1:])]
    if separator == SPACES and not numeric and len(body) < len(rows) - 1:
        raise no_table()  # prose, where some lines happen to have as many words as others

    start = _first_data_line(body, numeric)
    above = {line: cells for line, cells in rows.items() if line < start}
    names_at, names = _header(above, start, [body[line] for line in body if line >= start])
    if header is False:
        names_at, start = 0, names_at or start
    elif not names_at and (header or body[start] == [str(j) for j in range(max(width, 3))]):
        names_at, names = start, body[start]

    if names_at:
        notes = [_("The column names are on line {line}.").format(line=names_at)]
        # Units may stand under the names. Anything else there is data, however odd.
        between = [line for line in above if line > names_at]
        units = bool(between) and _is_units(above[between[0]], body)
        start = (between[0] if units else names_at) + 1
    else:
        names = [""] * width
        notes = [_("No column names were found, so columns are numbered from 0.")]
    if skipped := [line for line in rows if line < start and line != names_at]:
        note = _("Lines above the data left out: {count}, from line {first} to line {last}.")
        notes.append(note.format(count=len(skipped), first=skipped[0], last=skipped[-1]))
    return Layout(separator, names, start, _decimal_mark(body), notes)


def _best_split(head: list[str], separators: str) -> tuple[str, Rows, int]:
    """The separator that gives the most lines the same number of cells; their cells; the number."""
    choices = []
    for separator in separators:
        rows: Rows = {}
        reader, line = split(head, separator), 1
        try:
            for cells in reader:
                if any(cell.strip() for cell in cells):
                    rows[line] = [tidy(cell) for cell in cells]
                line = reader.line_num + 1
        except csv.Error:
            pass  # A runaway quote: its line is named when the data is read.
        widths = Counter(len(cells) for cells in rows.values() if _filled(cells) > 1)
        for width, count in widths.most_common(1):
            # Spaces also follow commas and stand in titles, so they must win clearly.
            score = count / 2 if separator == SPACES else count
            if count >= len(rows) / 4:
                choices.append((score, separator, rows, width))
    if not choices:
        raise no_table()
    return max(choices, key=lambda choice: choice[0])[1:]


def _mostly_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells if not is_missing_number(cell)]
    return sum(read_number(cell) is not None for cell in present) > len(present) / 2


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _first_data_line(body: Rows, numeric: list[int]) -> int:
    """The first full line with numbers where numbers belong, or with words that come again."""
    fullest = max(map(_filled, body.values()))
    full = {line: row for line, row in body.items() if _filled(row) > fullest / 2}
    for line, row in full.items():
        if numeric:
            present = [row[j] for j in numeric if not is_missing_number(row[j])]
            numbers = [cell for cell in present if read_number(cell)]
            # A name can be a year, but hardly 3.5: that line is data with a stray entry.
            stray = not "".join(numbers).isdigit() and line + 1 in body
            if numbers and (numbers == present or stray):
                return line
        elif _repeated(row, body) > _filled(row) / 2:
            return line
    return list(full)[:2][-1] if len(full) > 1 else min(full) + 1


def _repeated(row: list[str], body: Rows) -> int:
    """How many of a row's cells come again in their column."""
    return sum(
        bool(cell) and sum(plain(other[j]) == plain(cell) for other in body.values()) > 1
        for j, cell in enumerate(row)
    )


def _is_units(row: list[str], body: Rows) -> bool:
    return row in body.values() and not any(map(read_number, row)) and not _repeated(row, body)


def _header(above: Rows, start: int, data: list[list[str]]) -> tuple[int, list[str]]:
    """The line that names the most columns, and its names; (0, []) if there is none."""
    if not data:
        raise ValueError(_("The file has column names but no rows of data under them."))
    fullest = max(map(_filled, data))
    candidates = {line: row for line, row in above.items() if _filled(row) > max(1, fullest / 2)}
    named = {line: names for line, row in candidates.items() if (names := _align(row, data))}
    if named:
        # Of equals, take the top line of the last block: names stand above their units.
        top = max(named)
        while top - 1 in above:
            top -= 1
        line = max(named, key=lambda n: (n >= top, _words(named[n]), -n))
        return line, named[line]
    if candidates:
        line = max(candidates)
        raise ValueError(
            _(
                "Line {line} has {found} values but line {start} has {width}. "
                "Give every column one name, and every row one value for each column."
            ).format(line=line, found=len(candidates[line]), start=start, width=len(data[0]))
        )
    return 0, []


def _words(row: list[str]) -> int:
    return len({cell for cell in row if not is_missing_number(cell) and not read_number(cell)})


def _align(names: list[str], data: list[list[str]]) -> list[str] | None:
    """One name for each column of the data, if these names can be matched to them."""
    width = len(data[0])
    if len(names) == width + 1 and (names[0] == "#" or names[0].endswith(":")):
        return names[1:]
    if len(names) >= width:
        return None if any(names[width:]) else names[:width]
    if not any(any(row[len(names) :]) for row in data):
        return names + [""] * (width - len(names))
    # R and pandas print row numbers with no name above them.
    first = [row[0] for row in data]
    counts = any(first == [str(n + i) for i in range(len(data))] for n in (0, 1))
    return ["", *names] if len(names) == width - 1 and counts else None


def _decimal_mark(body: Rows) -> str | None:
    """The mark of most numbers that can be read in one way only."""
    numbers = [number for row in body.values() for cell in row if (number := read_number(cell))]
    lead = sum(isnan(number.comma) - isnan(number.point) for number in numbers)
    return "." if lead > 0 else "," if lead < 0 else None
