"""Views of a notebook for its different readers. Each function returns a changed copy."""

import copy
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

# A notebook from nbformat, or the plain dictionary that the Jupyter server holds.
Notebook = TypeVar("Notebook", bound=dict[str, Any])

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def slide_type(cell: Mapping[str, Any]) -> str:
    """The cell's part in a deck: slide, subslide, fragment, "-", skip or notes."""
    return cell.get("metadata", {}).get("slideshow", {}).get("slide_type", "-")


def without_notes(notebook: Notebook) -> Notebook:
    """The notebook with no speaker notes."""
    result = copy.deepcopy(notebook)
    result["cells"] = [cell for cell in result["cells"] if slide_type(cell) != "notes"]
    return result


def keep_stills(notebook: Notebook) -> Notebook:
    """The notebook with each of the course's widgets replaced by its still picture.

    A saved widget points into a kernel that is gone when the file is next opened. Widgets that
    a student made are left alone, and so is the saved state that they may need.
    """
    result = copy.deepcopy(notebook)
    for output in _widget_outputs(result):
        if "lessons_lib" in output.get("metadata", {}) and len(output["data"]) > 1:
            del output["data"][WIDGET_VIEW]
    if not any(_widget_outputs(result)):
        result.get("metadata", {}).pop("widgets", None)
    return result


def _widget_outputs(notebook: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if WIDGET_VIEW in output.get("data", {}):
                yield output
