"""The link between an explorer in the kernel and its picture in the page.

The page holds the controls' positions and asks for frames; the kernel only answers. While idle,
the page also asks for the likely next frames and keeps them. After any cell has run it
drops them all, and asks again for the one on show.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from lessons_lib.live.kernel import cell_watcher

_PAGE = Path(__file__).parent / "page"
STYLE = (_PAGE / "explorer.css").read_text(encoding="utf-8")


def page_script(source: str) -> str:
    """The explorer's JavaScript, ending with the file that says where frames come from."""
    names = ["controls.js", "dragging.js", "points.js", "frames.js", "explorer.js", source]
    return "\n".join((_PAGE / name).read_text(encoding="utf-8") for name in names)


class LiveWidget(anywidget.AnyWidget):
    """Answers the page's requests for frames."""

    _esm = page_script("from_kernel.js")
    _css = STYLE
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: dict[str, Any], draw: Callable[[Any], dict[str, Any]]) -> None:
        super().__init__(scene=scene)
        self._draw = draw
        self._page_is_current = False
        self._cells = cell_watcher()
        self._cells.adopt(self)
        self.on_msg(LiveWidget._answer)

    def go_stale(self) -> None:
        """Tell the page that its frames may be out of date, unless it knows already."""
        if self._page_is_current:
            self._page_is_current = False
            self.send({"stale": True})

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()

    def _answer(self, request: dict[str, Any], buffers: list[bytes]) -> None:
        self._page_is_current = True
        busy = self._cells.running
        frame = None if busy and request["ahead"] else self._draw(request["positions"])
        self.send({"id": request["id"], "frame": frame, "keep": not busy})
