"""Where the course's notebooks, data and translations are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
COURSE = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent

DATA = COURSE / "data"
NOTEBOOKS = COURSE / "notebooks"
SOURCES = NOTEBOOKS / "source"
TRANSLATIONS = COURSE / "translations"


def languages() -> list[str]:
    """English, and every language that has a folder of translations."""
    return ["en", *sorted(folder.name for folder in TRANSLATIONS.iterdir() if folder.is_dir())]


def notebook_folder(language: str = "en") -> Path:
    """The folder of the executed notebooks in one language."""
    return NOTEBOOKS if language == "en" else NOTEBOOKS / language


def chapters(language: str = "en") -> list[Path]:
    """The executed chapters, in order."""
    return sorted(notebook_folder(language).glob("[0-9][0-9]_*.ipynb"))
