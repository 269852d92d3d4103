"""Run a notebook's code in this process, to get at its functions and explorers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from IPython.utils.capture import capture_output

from lessons_lib.live import Explorer, collecting


@dataclass(frozen=True)
class Rehearsal:
    """A chapter's variables after Run All, and its explorers in the order shown."""

    names: dict[str, Any]
    explorers: list[Explorer]


def rehearse(notebook: Path) -> Rehearsal:
    """Run every code cell, and discard what it prints."""
    names: dict[str, Any] = {"__name__": "__main__"}
    with collecting() as explorers, capture_output(display=False):
        for cell in nbformat.read(notebook, as_version=4).cells:
            if cell.cell_type == "code":
                exec(compile(cell.source, f"{notebook.name}, cell {cell.id}", "exec"), names)
    return Rehearsal(names, explorers)
