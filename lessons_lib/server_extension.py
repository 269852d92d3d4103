"""A Jupyter server extension that saves each explorer as its still picture.

Without it, a notebook that was run, saved and reopened shows "model not found".
"""

from typing import Any

from lessons_lib.cells import keep_stills


def save_stills(model: dict[str, Any], **context: Any) -> None:
    """Change what is about to be written to disk; the open page stays live."""
    if model.get("type") == "notebook" and "content" in model:
        model["content"] = keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(save_stills)
