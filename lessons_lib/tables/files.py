"""Turn a text file or a workbook into lines of text."""

import csv
import io
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import chardet
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from lessons_lib.i18n import _
from lessons_lib.tables import limits
from lessons_lib.tables.spelling import as_text, listing, tidy

Source = str | os.PathLike[str] | bytes | bytearray | memoryview

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {".htm", ".html", ".ipynb", ".json", ".jsonl", ".pdf", ".py", ".rtf", ".xml"}


@dataclass(frozen=True)
class Text:
    """A table as encoded text. A workbook's row n is its line n."""

    data: bytes
    encoding: str
    notes: list[str]
    separator: str | None = None

    def lines(self) -> Iterator[str]:
        # Decoded as it is read, so that a large file is never in memory twice.
        try:
            yield from io.TextIOWrapper(io.BytesIO(self.data), encoding=self.encoding)
        except (UnicodeError, LookupError):
            raise ValueError(
                _("The file cannot be read as {encoding}. Save it again as CSV UTF-8.").format(
                    encoding=self.encoding
                )
            ) from None

    def line_count(self) -> int:
        return self.data.count(b"\n") or self.data.count(b"\r")


def no_table() -> ValueError:
    return ValueError(
        _(
            "This file does not hold a table with two or more columns. "
            "Save your data as CSV or as an Excel workbook, with one row for each example."
        )
    )


def file_bytes(source: Source) -> bytes:
    """What a path holds, or an uploaded file itself, if it is within the limit."""
    data = _read(Path(source)) if isinstance(source, str | os.PathLike) else bytes(source)
    limits.check_bytes(len(data))
    return data


def sheet_names(data: bytes) -> list[str]:
    """A workbook's sheets, for a menu. Any other file has none."""
    if data.startswith(_WORKBOOK_SIGNATURES) and len(data) <= limits.WORKBOOK_MEGABYTES * 10**6:
        with suppress(CalamineError):
            return CalamineWorkbook.from_filelike(io.BytesIO(data)).sheet_names
    return []


def open_text(source: Source, name: str, sheet: str | None, encoding: str | None) -> Text:
    data = file_bytes(source)
    if data.startswith(_WORKBOOK_SIGNATURES):
        return _workbook_as_text(data, sheet)
    encoding = (
        encoding
        or chardet.detect(
            data,
            max_bytes=len(data) + 1,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
        )["encoding"]
    )
    if encoding is None or Path(name).suffix.lower() in _OTHER_FORMATS:
        raise no_table()
    if data.isascii() or encoding.lower().startswith("utf"):
        return Text(data, encoding, [])
    note = _("The text was read as {encoding}. If letters look wrong, save the file as CSV UTF-8.")
    return Text(data, encoding, [note.format(encoding=encoding)])


def _read(path: Path) -> bytes:
    path = Path(os.path.expanduser(path))
    try:
        if not path.is_file():
            raise ValueError(
                _("There is no file at {path}. Check its folder and its name.").format(
                    path=path.absolute()
                )
            )
        limits.check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise ValueError(
            _("{path} cannot be opened ({reason}). Close it in other programs.").format(
                path=path, reason=error.strerror
            )
        ) from None


def _workbook_as_text(data: bytes, sheet: str | None) -> Text:
    limits.check_bytes(len(data), limits.WORKBOOK_MEGABYTES)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if sheet is not None and sheet not in book.sheet_names:
            raise ValueError(
                _("There is no sheet “{sheet}”. The sheets are: {sheets}.").format(
                    sheet=sheet, sheets=listing(book.sheet_names, 50)
                )
            )
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        wanted = shown if sheet is None else [sheet]
        pages = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        page = next((page for page in pages if page.width > 1 and page.height > 1), None)
    except CalamineError:
        raise ValueError(
            _(
                "This file is not a workbook that can be read. It may be damaged, protected by a "
                "password, or another kind of file. Save the table as CSV."
            )
        ) from None
    if page is None:
        raise no_table()
    limits.check_shape(page.height, page.width)
    text = io.StringIO()
    csv.writer(text).writerows(
        [tidy(as_text(cell)) for cell in row] for row in page.to_python(skip_empty_area=False)
    )
    notes = []
    if others := [name for name in book.sheet_names if name != page.name]:
        note = _("Sheet “{sheet}” was read. To read another, choose it with sheet=: {others}.")
        notes.append(note.format(sheet=page.name, others=listing(others)))
    return Text(text.getvalue().encode("utf-8"), "utf-8", notes, separator=",")
