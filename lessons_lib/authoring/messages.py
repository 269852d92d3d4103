"""The package's own strings, in gettext catalogues: one for each chapter, one for the rest."""

import io
from collections import defaultdict
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from lessons_lib.authoring.sources import source_files
from lessons_lib.authoring.translation import differences
from lessons_lib.paths import TRANSLATIONS

_PACKAGE = Path(__file__).parents[1]
_SHARED = "package"


def english_messages() -> dict[str, list[str]]:
    """Every string marked with `_` or `N_`, by the catalogue that it belongs in."""
    chapters = {source.stem.partition("_")[2]: source.stem for source in source_files()}
    homes: dict[str, set[str]] = defaultdict(set)
    for path in sorted(_PACKAGE.rglob("*.py")):
        names = path.relative_to(_PACKAGE).with_suffix("").parts
        home = next((chapters[name] for name in names if name in chapters), _SHARED)
        for found in extract.extract_from_file("python", path):
            homes[str(found[1])].add(home)
    catalogues = defaultdict(list)
    for message, places in homes.items():
        catalogues[places.pop() if len(places) == 1 else _SHARED].append(message)
    return catalogues


def translated_messages(language: str) -> dict[str, str]:
    """The strings that have a translation, from all the language's catalogues."""
    paths = sorted((TRANSLATIONS / language).glob("messages/*.po"))
    entries = (entry for path in paths for entry in pofile.read_po(io.BytesIO(path.read_bytes())))
    return {
        str(entry.id): str(entry.string)
        for entry in entries
        if entry.id and entry.string and not entry.fuzzy
    }


def update_catalogue(name: str, messages: list[str], language: str) -> None:
    """Write one catalogue with today's strings, keeping the translations that there are."""
    known = translated_messages(language)
    catalogue = Catalog()
    for message in messages:
        # Babel would take "95% interval" for a format string.
        catalogue.add(message, known.get(message, "")).flags.clear()
    text = io.BytesIO()
    pofile.write_po(text, catalogue, width=0, omit_header=True)
    path = TRANSLATIONS / language / "messages" / f"{name}.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    header = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
    path.write_bytes(header + text.getvalue())


def message_problems(messages: list[str], language: str) -> list[str]:
    """A line for each string whose translation is missing or unfaithful."""
    known = translated_messages(language)
    found = []
    for message in messages:
        if message not in known:
            found.append(f"{message!r} is not translated")
        elif differing := differences(message, known[message]):
            found.append(f"{message!r} differs in {differing}")
    return found
