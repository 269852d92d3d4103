"""What the first cell of every chapter calls."""

import functools

from lessons_lib.i18n import use_language
from lessons_lib.live.figures import use_course_style
from lessons_lib.practice.tutor import Tutor

# One tutor to a chapter, so that running the first cell again loses no progress.
_tutor_for = functools.cache(Tutor.for_chapter)


def open_chapter(name: str, language: str = "en") -> Tutor:
    """Set the language and the style of plots, and return the chapter's tutor."""
    use_language(language)
    use_course_style()
    return _tutor_for(name)
