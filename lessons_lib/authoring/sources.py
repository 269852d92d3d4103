"""Chapters as authors write them: Jupytext files in `notebooks/source`."""

import hashlib
import inspect
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from lessons_lib.cells import slide_type
from lessons_lib.paths import SOURCES
from lessons_lib.practice.tutor import Tutor

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}

_STARTER = """

# %% [markdown] slideshow={{"slide_type": "skip"}}
# ### {title}
#
# {task}


# %% slideshow={{"slide_type": "skip"}} tags=["exercise"]
{header}
    ...


tutor.check({name})

"""


def source_files(wanted: Sequence[str] = ()) -> list[Path]:
    """The sources with these numbers or names, or else all of them."""
    paths = sorted(SOURCES.glob("*.py"))
    chosen = []
    for name in wanted:
        matches = [path for path in paths if path.name.startswith(name.zfill(2))]
        if len(matches) != 1:
            raise ValueError(f"{name!r} must match one of: {', '.join(p.stem for p in paths)}.")
        chosen += matches
    return chosen or paths


def fingerprint(text: str) -> str:
    """A short name for a cell that changes whenever its text does."""
    return hashlib.sha256(text.encode("utf-8")).hexdigest()[:8]


def read_source(path: Path) -> NotebookNode:
    """The source as a notebook that has not been run."""
    notebook = jupytext.reads(path.read_text(encoding="utf-8"), fmt="py:percent")
    notebook.metadata = _METADATA
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        key = fingerprint(cell.source)
        seen[key] += 1
        cell.id = f"{key}-{seen[key]}"
        cell.metadata.pop("lines_to_next_cell", None)
        if slide_type(cell) == "notes":
            cell.metadata["jupyter"] = {"source_hidden": True}
    return notebook


def add_missing_starters(path: Path) -> None:
    """Give each new exercise of the chapter's key its cells, after the last exercise."""
    text = path.read_text(encoding="utf-8")
    if "open_chapter(" not in text:
        return
    tutor = Tutor.for_chapter(path.stem.partition("_")[2])
    for name, exercise in tutor.exercises.items():
        if f"tutor.check({name})" not in text:
            task = (inspect.getdoc(exercise.solution) or "").replace("\n", "\n# ")
            cells = _STARTER.format(
                title=exercise.title, task=task, header=exercise.header, name=name
            )
            before, mark, after = text.partition(_last_check(text))
            text = before + mark + cells + after.lstrip("\n")
            path.write_text(text, encoding="utf-8")


def _last_check(text: str) -> str:
    """The line that new exercises follow: the last check, or else the file's last line."""
    lines = text.splitlines()
    return ([line for line in lines if line.startswith("tutor.check(")] or lines)[-1]
