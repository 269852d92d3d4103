"""A chapter's prose in another language.

`translations/<language>/chapters/<chapter>.md` holds each Markdown cell's translation, under a
line `<!-- cell KEY -->`. The key is the English cell's fingerprint, so an edit makes it stale.
"""

import re
from collections import Counter
from pathlib import Path

from nbformat import NotebookNode

from lessons_lib.authoring.sources import fingerprint
from lessons_lib.paths import TRANSLATIONS

_HEADING = re.compile(r"^<!-- cell (\w+) -->$", re.MULTILINE)
_WORDS_IN_FORMULAS = re.compile(r"\\text\{[^{}]*\}")
# What a translation must carry over unchanged.
_FIXED = re.compile(
    r"""
    \$\$.+?\$\$ | \$.+?\$     # formulas
    | `[^`]+`                 # code
    | \]\([^)]+\)             # the targets of links
    | \{[^{}]+\}              # fields of messages
    | [0-9]+(?:[.,][0-9]+)*   # numbers
    """,
    re.DOTALL | re.VERBOSE,
)


def prose_file(chapter: str, language: str) -> Path:
    return TRANSLATIONS / language / "chapters" / f"{chapter}.md"


def read_prose(chapter: str, language: str) -> dict[str, str]:
    """The translated cells, by key."""
    path = prose_file(chapter, language)
    pieces = _HEADING.split(path.read_text(encoding="utf-8") if path.exists() else "")
    return {key: text.strip() for key, text in zip(pieces[1::2], pieces[2::2], strict=True)}


def english_prose(notebook: NotebookNode) -> dict[str, str]:
    """The Markdown cells, by key."""
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return {fingerprint(text): text for text in texts}


def differences(english: str, translated: str) -> list[str]:
    """The formulas, code and numbers that only one of the two texts has."""
    one, other = (
        Counter(re.sub(r"\s", "", found) for found in _FIXED.findall(text))
        for text in (_WORDS_IN_FORMULAS.sub("", english), _WORDS_IN_FORMULAS.sub("", translated))
    )
    return sorted(one.keys() ^ other.keys())


def problems(notebook: NotebookNode, chapter: str, language: str) -> list[str]:
    """A line for each cell whose translation is missing, stale or unfaithful."""
    english, prose = english_prose(notebook), read_prose(chapter, language)
    found = [f"cell {key} is stale: no English cell has that key" for key in prose - english.keys()]
    for key, text in english.items():
        if not prose.get(key):
            found.append(f"cell {key} is missing: {text[:60]!r}")
        elif differing := differences(text, prose[key]):
            found.append(f"cell {key} differs in {differing}")
    return [f"{language}/{chapter}: {line}" for line in found]


def translate(notebook: NotebookNode, chapter: str, language: str) -> NotebookNode:
    """Put the translated prose in place. Of the code, only the language's name changes."""
    if found := problems(notebook, chapter, language):
        raise ValueError("\n".join(found))
    prose = read_prose(chapter, language)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = prose[fingerprint(cell.source)]
        else:
            cell.source = cell.source.replace('language="en"', f'language="{language}"')
    return notebook
