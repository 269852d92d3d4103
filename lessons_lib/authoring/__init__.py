"""Authors' tools: from a chapter's source to its executed notebooks."""

from lessons_lib.authoring.notebooks import refresh

__all__ = ["refresh"]
