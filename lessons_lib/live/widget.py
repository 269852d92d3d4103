"""The link between an explorer in the kernel and its picture in the page.

The page holds the controls' positions and asks for frames; the kernel only answers. While idle,
the page also asks for the neighbouring frames and keeps them, until any cell runs.
"""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython

from lessons_lib.cells import WIDGET_VIEW

_PAGE = Path(__file__).parent / "page"
STYLE = (_PAGE / "explorer.css").read_text(encoding="utf-8")


def page_script(source: str) -> str:
    """The explorer's JavaScript, ending with the file that says where frames come from."""
    names = ["controls.js", "points.js", "frames.js", "explorer.js", source]
    return "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in names)


class LiveWidget(anywidget.AnyWidget):
    """Answers the page's requests for frames."""

    _esm = page_script("from_kernel.js")
    _css = STYLE
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: dict[str, Any], draw: Callable[[Any], dict[str, Any]]) -> None:
        super().__init__(scene=scene)
        self._draw = draw
        self._page_keeps_frames = False
        self._cells = _cell_watcher()
        self._cells.adopt(self)
        self.on_msg(LiveWidget._answer)

    def view(self) -> dict[str, Any]:
        """The part of a cell's output that shows this widget."""
        link = {"version_major": 2, "version_minor": 1, "model_id": self.model_id}
        return {WIDGET_VIEW: link}

    def forget_frames(self) -> None:
        if self._page_keeps_frames:
            self._page_keeps_frames = False
            self.send({"forget": True})

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()

    def _answer(self, request: dict[str, Any], buffers: list[bytes]) -> None:
        self._page_keeps_frames = True
        # Widgets are served on a thread of their own, so a cell may be running right now.
        busy = self._cells.running
        frame = None if busy and request["ahead"] else self._draw(request["positions"])
        self.send({"id": request["id"], "frame": frame, "keep": not busy})


class CellWatcher:
    """Knows whether a cell is running, and which widgets each cell showed."""

    def __init__(self) -> None:
        self.running = False
        self._cell: str | None = None
        self._widgets: dict[str | None, list[LiveWidget]] = {}

    def adopt(self, widget: LiveWidget) -> None:
        self._widgets.setdefault(self._cell, []).append(widget)

    def before_cell(self, info: Any) -> None:
        self.running = True
        self._cell = info.cell_id or info.raw_cell
        # The cell's old output is gone, and an open widget would hold its figure for ever.
        for widget in self._widgets.pop(self._cell, []):
            widget.close()
        # Any cell may change the data or the function behind a kept frame.
        for widgets in list(self._widgets.values()):
            for widget in widgets:
                widget.forget_frames()

    def after_cell(self, result: Any) -> None:
        self.running = False


@functools.cache
def _cell_watcher() -> CellWatcher:
    watcher = CellWatcher()
    if shell := get_ipython():
        shell.events.register("pre_run_cell", watcher.before_cell)
        shell.events.register("post_run_cell", watcher.after_cell)
    return watcher
