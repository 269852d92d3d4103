"""How large a table may be. Past these limits it is refused before the slow work starts."""

from lessons_lib.i18n import _

TEXT_MEGABYTES = 500
WORKBOOK_MEGABYTES = 50
ROWS = 2_000_000
COLUMNS = 1_000
CELLS = 30_000_000
CATEGORIES = 50


def check_bytes(size: int, megabytes: int = TEXT_MEGABYTES) -> None:
    if size > megabytes * 10**6:
        raise ValueError(
            _(
                "The file is larger than the limit of {limit} MB. "
                "Save fewer rows or columns, as CSV."
            ).format(limit=megabytes)
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > ROWS or columns > COLUMNS or rows * columns > CELLS:
        raise ValueError(
            _(
                "A table of {rows:,} rows and {columns:,} columns is past the limit: at most "
                "{max_rows:,} rows, {max_columns:,} columns and {max_cells:,} cells, where each "
                "category counts as a column. Use fewer rows or columns."
            ).format(
                rows=rows, columns=columns, max_rows=ROWS, max_columns=COLUMNS, max_cells=CELLS
            )
        )
