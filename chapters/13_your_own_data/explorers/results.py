"""The lower half of the panel: an analysis, on five tabs."""

from collections.abc import Callable, Iterable

import ipywidgets as widgets

from lessons_lib.i18n import _
from lessons_lib.live import course_style

from . import pages, take_away
from .checks import Checks
from .controls import LOCK
from .new_rows import ManyRows, OneRow

WEIGHTS, CHECKS, TEST_ROWS, NEW_ROWS, TAKE_AWAY = range(5)


class Results:
    """Shows one analysis at a time, or only the report where there is no fit.

    A tab is filled when it is first looked at, so a refit costs only the tab that is open.
    """

    def __init__(self) -> None:
        self._checks: Checks | None = None
        self._filled: set[int] = set()
        self.weights, self.checks, self.scores = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.summary, self.saved = widgets.HTML(), widgets.HTML()
        self.one_row, self.many_rows = OneRow(), ManyRows()
        self.save = widgets.Button(description=_("Save the results"), button_style="primary")
        self.save.on_click(lambda _button: self._save())
        tabs = {
            _("Report and weights"): self.weights,
            _("Checks"): self.checks,
            _("Test rows"): self.scores,
            _("New rows"): widgets.VBox([self.many_rows.view, self.one_row.view]),
            _("Take away"): widgets.VBox([self.summary, widgets.HBox([self.save]), self.saved]),
        }
        self.view = widgets.Tab(list(tabs.values()), titles=list(tabs))
        self.view.observe(lambda change: self._fill(change.new), "selected_index")

    def clear(self, report: str = "") -> None:
        self._checks, self._filled, self.save.disabled = None, set(), True
        self.weights.value = pages.report(report)
        for page in (self.checks, self.scores, self.summary, self.saved):
            page.value = ""
        self.one_row.clear()
        self.many_rows.clear()

    def show(self, checks: Checks) -> None:
        self._checks, self.save.disabled = checks, False
        self._fill(self.view.selected_index)

    def _fill(self, tab: int | None) -> None:
        with LOCK, course_style():
            checks = self._checks
            if checks is None or tab is None or tab in self._filled:
                return
            self._filled.add(tab)
            if tab == WEIGHTS:
                _write(self.weights, lambda: pages.weights_page(checks))
            elif tab == CHECKS:
                _write(self.checks, lambda: [pages.checks_page(checks)])
            elif tab == TEST_ROWS:
                _write(self.scores, lambda: pages.scores_page(checks.result))
            elif tab == NEW_ROWS:
                self.one_row.show(checks.result)
                self.many_rows.show(checks.result)
            else:
                _write(self.summary, lambda: [pages.summary_page(checks)])

    def _save(self) -> None:
        with LOCK, course_style():
            self._fill(NEW_ROWS)  # Their probabilities are saved too.
            if checks := self._checks:
                rows = self.many_rows.scored
                _write(self.saved, lambda: [pages.saved_page(take_away.save(checks, scored=rows))])


def _write(page: widgets.HTML, make: Callable[[], Iterable[str]]) -> None:
    """Show each part as soon as it is made: a table need not wait for the pictures below it."""
    page.value, made = pages.paragraph([_("Working…")]), ""
    try:
        for part in make():
            made += part
            page.value = made
    except ValueError as error:
        page.value = made + pages.paragraph([str(error)], "problem")
    except Exception as error:  # Jupyter would hide it in a log.
        page.value = made + pages.paragraph([f"{type(error).__name__}: {error}"], "problem")
