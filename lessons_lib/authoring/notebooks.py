"""Execute the sources, and store the notebooks that students open."""

import copy
import tempfile
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from lessons_lib.authoring.sources import add_missing_starters, read_source, source_files
from lessons_lib.authoring.translation import translate
from lessons_lib.cells import keep_stills
from lessons_lib.paths import notebook_folder


def edition(source: Path, language: str = "en") -> NotebookNode:
    """A chapter in one language, not yet run."""
    notebook = read_source(source)
    return notebook if language == "en" else translate(notebook, source.stem, language)


def refresh(chapters: Sequence[str] = (), language: str = "en") -> None:
    """Run these chapters, or all, and rewrite their notebooks."""
    folder = notebook_folder(language)
    folder.mkdir(exist_ok=True)
    for source in source_files(chapters):
        add_missing_starters(source)
        notebook = edition(source, language)
        metadata = copy.deepcopy(notebook.metadata)  # running adds this machine's versions
        # An empty folder shows up any chapter that leans on its working directory.
        with tempfile.TemporaryDirectory() as empty:
            NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute(cwd=empty)
        notebook.metadata = metadata
        target = folder / f"{source.stem}.ipynb"
        target.write_text(nbformat.writes(keep_stills(notebook)) + "\n", encoding="utf-8")
        print(f"Refreshed {target.name}")
