"""Which columns are no use as features unless the student asks for them."""

import re

import numpy as np

from lessons_lib.i18n import _
from lessons_lib.tables import limits
from lessons_lib.tables.columns import Column

_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid)$|^id[\W_])|[a-z\u4e00-\u9fff]I[dD]$|[编序学工账]号$")
# These mean an id only when no value comes twice: NO is also a gas.
_COUNTER_NAME = re.compile(
    r"(?i)#|(.*[\W_])?(no|nr)\.?|index|obs|row ?(names?|number)?|number|case|subject|unnamed: \d+"
)


def reason_to_leave_out(column: Column, only_feature: bool) -> str | None:
    """A sentence for the report, or None if the column makes a sensible feature."""
    present = int((~column.missing).sum())
    if present == 0:
        reason = _("Column “{name}” was left out: it is empty.")
    elif _is_id(column, present) or (not only_feature and _counts_rows(column)):
        reason = _("Column “{name}” was left out: it looks like a row number or an id.")
    elif present < len(column.values) / 2:
        reason = _("Column “{name}” was left out: more than half of its values are missing.")
    elif column.kind == "date":
        reason = _("Column “{name}” was left out: it holds dates or times.")
    elif column.kind == "text" and column.distinct > limits.CATEGORIES:
        reason = _("Column “{name}” was left out: it has more than {limit} different texts.")
    else:
        return None
    return reason.format(name=column.name, limit=limits.CATEGORIES)


def _is_id(column: Column, present: int) -> bool:
    if _ID_NAME.search(column.name):
        return True
    whole_counter = (
        _COUNTER_NAME.fullmatch(column.name)
        and isinstance(column.values, np.ndarray)
        and not np.any(column.values % 1 > 0)
    )
    return bool(whole_counter or column.kind == "text") and column.distinct == present


def _counts_rows(column: Column) -> bool:
    values = column.values
    # In a very short table, 1, 2, 3, ... is as likely to be a dose or a number of hours.
    if not isinstance(values, np.ndarray) or len(values) < 10 or values[0] not in (0, 1):
        return False
    return bool(np.all(np.diff(values) == 1))
