"""The language of the package's messages."""

import gettext
import io

from lessons_lib.paths import TRANSLATIONS, languages

_catalogue = gettext.NullTranslations()


def use_language(language: str) -> None:
    """Show labels, feedback and errors in this language from now on."""
    global _catalogue
    if language not in languages():
        raise ValueError(
            _("There is no {language!r} edition. Choose one of: {known}.").format(
                language=language, known=", ".join(languages())
            )
        )
    _catalogue = gettext.NullTranslations()
    for path in sorted((TRANSLATIONS / language).glob("messages/*.po")):
        from babel.messages import mofile, pofile

        # Compiled in memory, so that a translation is text alone.
        compiled = io.BytesIO()
        mofile.write_mo(compiled, pofile.read_po(io.BytesIO(path.read_bytes())))
        _catalogue.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))


def _(message: str) -> str:
    """The message in the current language."""
    return _catalogue.gettext(message)


def N_(message: str) -> str:
    """Mark a message that is written at import and translated with `_` when it is shown."""
    return message
