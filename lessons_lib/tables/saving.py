"""Save results as a CSV file that is safe to open in a spreadsheet."""

import csv
import os
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from lessons_lib.i18n import _
from lessons_lib.tables.spelling import plain


def save_results(columns: Mapping[str, Iterable[Any]], path: str | os.PathLike[str]) -> Path:
    """Write named columns and return the path used: "name-2.csv" if "name.csv" exists."""
    cells = [[_cell(name), *map(_cell, values)] for name, values in columns.items()]
    if len({len(column) for column in cells}) != 1:
        raise ValueError(_("Give every column the same number of values."))
    path = Path(os.path.expanduser(path))
    if path.suffix.lower() != ".csv":
        path = Path(f"{path}.csv")
    copies = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    if os.path.lexists(path):
        path = next(copy for copy in copies if not os.path.lexists(copy))
    try:
        # Excel needs the byte-order mark to read the file as UTF-8.
        with path.open("x", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(zip(*cells, strict=True))
    except OSError as error:
        raise ValueError(
            _("{path} cannot be written ({reason}). Choose another folder or name.").format(
                path=path, reason=error.strerror
            )
        ) from None
    return path


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        # A spreadsheet runs text that starts with one of these as a formula.
        return "'" + value if plain(value).startswith(("=", "+", "-", "@")) else value
    return "" if pd.isna(value) else value
