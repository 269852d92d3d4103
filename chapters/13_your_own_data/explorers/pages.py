"""Findings as HTML, in which whatever came from the student's file stays text."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from IPython.display import display
from matplotlib.figure import Figure

from lessons_lib.i18n import _
from lessons_lib.live.figures import still

from . import findings, pictures, scores, take_away, thresholds, write_up
from .analysis import Analysis
from .checks import Checks

# Styled in place, as these tables also stand on slides and web pages that lack the panel's styles.
_TABLE_STYLE = "font-size: max(14px, 0.68em); table-layout: auto; overflow-wrap: normal"
_WORDS_STYLE = "max-width: none; text-align: left"
_LONG_NAME = 18


def escape(text: str) -> str:
    """MathJax finds no maths across elements, so each of its marks gets one to itself."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def paragraph(sentences: Iterable[str], kind: str = "text") -> str:
    lines = "<br>".join(map(escape, sentences))
    return f'<p class="lessons-{kind}">{lines}</p>' if lines else ""


def image(figure: Figure, alt: str) -> str:
    png = still(figure, alt)[0]["image/png"]
    return f'<img src="data:image/png;base64,{png}" alt="{html.escape(alt)}">'


def table(rows: Sequence[Sequence[str]], words_last: bool = False) -> str:
    """The first row holds the headings. The first column holds words, and the others numbers."""
    of_words = {0, len(rows[0]) - 1} if words_last else {0}

    def line(tag: str, cells: Sequence[str]) -> str:
        parts = [
            f'<{tag} style="{_WORDS_STYLE}">{_breakable(cell)}</{tag}>'
            if j in of_words
            else f'<{tag} style="{_number_style(tag, cell)}">{escape(cell)}</{tag}>'
            for j, cell in enumerate(cells)
        ]
        return f"<tr>{''.join(parts)}</tr>"

    head, body = line("th", rows[0]), "".join(line("td", row) for row in rows[1:])
    return (
        f'<div style="overflow-x: auto"><table style="{_TABLE_STYLE}">'
        f"<thead>{head}</thead><tbody>{body}</tbody></table></div>"
    )


def _number_style(tag: str, cell: str) -> str:
    may_wrap = tag == "th" and " " in cell
    return "max-width: none; text-align: right" + ("" if may_wrap else "; white-space: nowrap")


def _breakable(name: str) -> str:
    """A long name may wrap after a sign, but never inside a word."""
    pieces = re.split(r"(?<=[:=_.])", name) if len(name) > _LONG_NAME else [name]
    return "<wbr>".join(map(escape, pieces))


def report(text: str) -> str:
    return paragraph(text.splitlines(), "report")


def weights_page(checks: Checks) -> Iterator[str]:
    result = checks.result
    yield (
        report(result.data.report)
        + paragraph(findings.method_sentences(result), "caution")
        + paragraph(findings.cautions(checks), "caution")
        + table(findings.weight_rows(result))
        + paragraph(findings.weight_sentences(result), "report")
        + paragraph(findings.test_sentences(checks), "tests")
    )
    images = ""
    if checks.added_terms:
        images += image(*pictures.added_terms_figure(checks))
    if checks.missed_curves:
        images += image(*pictures.residuals_figure(checks, list(checks.missed_curves)))
    if checks.turns:
        images += image(*pictures.turns_figure(checks))
    if result.plain_columns():
        images += f'<div class="lessons-weights">{image(*pictures.weights_figure(result))}</div>'
    yield images


def checks_page(checks: Checks) -> str:
    unchecked = [_("With a ridge penalty, curves and swaying rows are not looked for.")]
    cautions = findings.cautions(checks) + (unchecked if checks.result.ridge else [])
    page = paragraph(cautions, "caution")
    if checks.residuals:
        reading = _(
            "Each dot is the mean of y − h over rows with similar values. If the model is right, "
            "about 19 in 20 lie in the grey band, in no pattern. A U or an arch is a missed curve."
        )
        figure = pictures.residuals_figure(checks, list(checks.residuals))
        page += paragraph([reading]) + image(*figure)
    if checks.turns:
        page += image(*pictures.turns_figure(checks))
    if checks.swaying_rows:
        swaying = _(
            "These rows sway the fit most. Cook's distance says how far the weights would move "
            "without the row, and above 1 is far. Look for a slip in each, but keep a row that is "
            "correct, and report the fit with and without it."
        )
        page += paragraph([swaying]) + table(findings.swaying_rows(checks))
    return page


def scores_page(result: Analysis) -> Iterator[str]:
    y, h = result.data.y, scores.unseen_probabilities(result)
    how = _("Each row was predicted by a fit that left out its fold. Other thresholds would give:")
    yield (
        paragraph(scores.cross_validation_sentences(result))
        + paragraph([how])
        + table(thresholds.threshold_rows(y, h))
    )
    yield image(*pictures.scores_figure(y, h, result.is_imbalanced))


def summary_page(checks: Checks) -> str:
    draft = _(
        "This draft quotes the clearest weight. Put in the one that your question is about, and "
        "name any other models that you tried."
    )
    if checks.result.has_several_peaks:
        draft = _("For a weight that you can quote, choose fewer features.")
    summary = paragraph([" ".join(write_up.three_sentences(checks))])
    return f"<em>{summary}</em>{paragraph([draft])}"


def saved_page(folder: Path) -> str:
    saved = _(
        "Saved in the folder “{folder}”. To run its scripts, choose File ▸ New ▸ Terminal and "
        "paste these lines. The first time, they fetch the libraries that the scripts need."
    )
    commands = escape("\n".join(take_away.commands(folder)))
    return paragraph([saved.format(folder=folder)]) + f"<pre>{commands}</pre>"


def _show(page: str, lines: Iterable[str]) -> None:
    display({"text/html": page, "text/plain": "\n".join(lines)}, raw=True)


def show_weights(result: Analysis) -> None:
    """Show the coefficient table."""
    rows = findings.weight_rows(result)
    lines = [*findings.method_sentences(result), *findings.weight_sentences(result)]
    _show(table(rows) + paragraph(lines), [*map("\t".join, rows), *lines])


def show_held_out(result: Analysis) -> None:
    """Show how the model did on one split's test rows."""
    lines = scores.held_out_sentences(result)
    _show(paragraph(lines), lines)


def show_cross_validation(result: Analysis) -> None:
    """Show how the model did on each fold in turn."""
    lines = scores.cross_validation_sentences(result)
    _show(paragraph(lines), lines)


def show_summary(result: Analysis) -> None:
    """Show the three sentences that the saved report begins with."""
    sentences = write_up.three_sentences(Checks(result))
    _show(f"<blockquote>{paragraph([' '.join(sentences)])}</blockquote>", sentences)
