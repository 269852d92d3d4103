"""A student's own table, from a file to X and y. docs/your-data.md is the manual.

`read_table` does it in one step. To read a file once and try several choices of label and
features, call `load_table` and then `make_dataset`.
"""

from lessons_lib.tables.columns import Column
from lessons_lib.tables.dataset import Dataset, make_dataset, read_table
from lessons_lib.tables.labels import default_positive
from lessons_lib.tables.saving import save_results
from lessons_lib.tables.table import Table, load_table

__all__ = [
    "Column",
    "Dataset",
    "Table",
    "default_positive",
    "load_table",
    "make_dataset",
    "read_table",
    "save_results",
]
