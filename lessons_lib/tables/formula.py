"""Formulas such as "gre * gpa + bs(age, df=4)", on formulaic.

formulaic runs parts of a formula as Python, so it never sees a column's name. Each name is first
replaced by a placeholder such as `_3_`, made from the column's position.
"""

import math
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import formulaic
import numpy as np
import pandas as pd
from formulaic.errors import FormulaicError
from formulaic.transforms import basis_spline, stateful_transform

from lessons_lib.i18n import _
from lessons_lib.tables import limits
from lessons_lib.tables.columns import Column
from lessons_lib.tables.design import Term
from lessons_lib.tables.features import Feature, Values
from lessons_lib.tables.table import Table

_PLACEHOLDER = re.compile(r"\b_(\d+)_\b")
_TOKEN = re.compile(
    r"""`(?P<quoted>(?:[^`]|``)+)`
    | Q\(\s*(?P<quote>["'])(?P<in_q>.*?)(?P=quote)\s*\)
    | "[^"]*" | '[^']*'
    | (?<![\w.])(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?!\w)  # a number
    | (?:True|False|None)\b
    | [\w.]+(?=\s*\(|\s*=(?!=))  # a function, or an argument's name
    | (?P<bare>[\w.]+)""",
    re.VERBOSE,
)
_AS_CATEGORIES = re.compile(r"\bC\(\s*_(\d+)_\s*([,)])")


@dataclass(frozen=True)
class Formula:
    """`code` has a placeholder for each of `columns`. `categories` stood in C(...)."""

    code: str
    columns: list[Column]
    categories: list[Column]


def parse_formula(text: str, table: Table, label: Column, features: list[Column]) -> Formula:
    """`features` are what a full stop stands for."""

    def replace_name(token: re.Match[str]) -> str:
        if token["bare"] == ".":
            return f"({' + '.join(_placeholder(table, column) for column in features)})"
        name = (token["quoted"] or "").replace("``", "`") or token["in_q"] or token["bare"]
        return _placeholder(table, _find(name, table)) if name else token[0]

    outcome, _tilde, code = _TOKEN.sub(replace_name, text).rpartition("~")
    if outcome.strip() not in ("", _placeholder(table, label)):
        raise ValueError(_("Give only the formula's right-hand side, which follows the ~."))
    in_c = _AS_CATEGORIES.findall(code)
    if any(end == "," for _position, end in in_c):
        raise ValueError(
            _('Write C(name) alone, and choose its baseline as baselines={"name": …}.')
        )
    code = _AS_CATEGORIES.sub(r"_\1_", code)
    # Parsed, so that a column which is only subtracted, as in ". - age", costs no rows.
    terms = " ".join(map(str, _parse(code, table)))
    columns = [table[int(position)] for position in dict.fromkeys(_PLACEHOLDER.findall(terms))]
    return Formula(code, columns, [table[int(position)] for position, _end in in_c])


def formula_code(
    table: Table,
    features: Sequence[Feature],
    curves: list[Column],
    interactions: Iterable[list[Column]],
) -> str:
    """The formula for a model that was chosen from menus."""
    categorical = [feature.column for feature in features if feature.categories]
    terms = []
    for column in (feature.column for feature in features):
        name = _placeholder(table, column)
        terms.append(f"bs({name}, df=4)" if column in curves else name)
    for columns in interactions:
        factors = {column: _placeholder(table, column) for column in columns}
        if any(column in curves for column in columns):
            # formulaic cannot see the straight line in a curve, and would give the baseline one.
            factors |= {c: f"_indicators({factors[c]})" for c in columns if c in categorical}
        terms.append(":".join(factors.values()))
    return " + ".join(terms)


class FormulaDesign:
    """The columns of a formula, with the knots and centres that `learn` has found."""

    def __init__(self, code: str, table: Table, features: Sequence[Feature]) -> None:
        self._table, self._formula = table, _parse(code, table)
        self._features = {_placeholder(table, feature.column): feature for feature in features}

    def learn(self, values: Mapping[str, Values]) -> np.ndarray:
        """X for the rows to be fitted. Later rows are encoded as these were."""
        frame = self._frame(values)
        limits.check_shape(len(frame), sum(map(self._least_width, self._formula)))
        unlearnt = formulaic.ModelSpec(self._formula, na_action="ignore", output="numpy")
        X = self._evaluate(unlearnt, frame)
        self._spec = X.model_spec
        self.names = [self._readable(name) for name in self._spec.column_names[1:]]
        self.terms = [self._term(*item) for item in list(self._spec.term_indices.items())[1:]]
        return np.asarray(X, float)

    def matrix(self, values: Mapping[str, Values]) -> np.ndarray:
        return np.asarray(self._evaluate(self._spec, self._frame(values)), float)

    def _frame(self, values: Mapping[str, Values]) -> pd.DataFrame:
        return pd.DataFrame({key: values[f.name] for key, f in self._features.items()})

    def _evaluate(self, spec: Any, frame: pd.DataFrame) -> Any:
        try:
            # A value such as log(0) is reported by its line, later.
            with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
                return spec.get_model_matrix(frame, context=_FUNCTIONS)
        except (FormulaicError, ValueError, TypeError) as error:
            raise _formula_error(error, self._table) from None

    def _least_width(self, term: Any) -> int:
        features = [
            self._features[factor.expr] for factor in term.factors if factor.expr in self._features
        ]
        return math.prod(max(1, len(feature.categories) - 1) for feature in features)

    def _term(self, term: Any, columns: list[int]) -> Term:
        positions = dict.fromkeys(_PLACEHOLDER.findall(str(term)))
        features = tuple(self._table[int(position)].name for position in positions)
        knots = self._spec.transform_state.get(str(term), {}).get("knots", ())
        return Term(self._readable(str(term)), features, tuple(columns), tuple(knots))

    def _readable(self, name: str) -> str:
        """_3_[T.2] becomes rank=2, in one pass, since a name may itself look like a placeholder."""
        words = {}
        for key, feature in self._features.items():
            if key in name:
                words[f"_indicators({key})"] = feature.name
                for code, category in enumerate(feature.categories):
                    words[f"_indicators({key})[{code}]"] = f"{feature.name}={category}"
                    words[f"{key}[T.{category}]"] = f"{feature.name}={category}"
                    words[f"{key}[{category}]"] = f"{feature.name}={category}"
                words[key] = feature.name
        pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        return re.sub(pattern, lambda match: words[match[0]], name) if words else name

    def check_rows_stand_alone(self, values: Mapping[str, Values]) -> None:
        """A term such as I(x - np.mean(x)) would mean something else for new rows."""
        frame = self._frame(values)
        rows = frame.iloc[:: len(frame) // 50 + 1]
        together = np.asarray(self._evaluate(self._spec, rows), float)
        halves = rows.iloc[:1], rows.iloc[1:]
        apart = np.vstack([np.asarray(self._evaluate(self._spec, half), float) for half in halves])
        differs = ~np.isclose(together, apart, equal_nan=True).all(axis=0)
        if differs.any():
            raise ValueError(
                _(
                    "“{term}” depends on the other rows, so new rows could not be encoded in the "
                    "same way. Use center(…) or scale(…), which remember what they learnt."
                ).format(term=self.names[differs.argmax() - 1])
            )


@stateful_transform
def _bs(x: Any, df: int | None = None, *others: Any, _state: Any = None, **options: Any) -> Any:
    """formulaic's B-spline, but continued beyond the fitted range, as R's is."""
    options.setdefault("extrapolation", "extend")
    if np.asarray(x).dtype.kind not in "iuf":
        raise ValueError(_("A curve needs a column of numbers, not of categories."))
    is_learning = not _state
    basis = basis_spline(x, df, *others, _state=_state, **options)
    knots, degree = _state["knots"], options.get("degree", 3)
    if is_learning and df and len(set(knots)) < len(knots) - 2 * degree:
        # Many equal values put two knots in one place. Spread them over the distinct values.
        _state.clear()
        basis_spline(np.unique(x), df, *others, _state=_state, **options)
        basis = basis_spline(x, df, *others, _state=_state, **options)
    return basis


def _indicators(values: pd.Series) -> dict[int, pd.Series]:
    """One for each category but the baseline."""
    codes = range(1, len(values.cat.categories))
    return {code: (values.cat.codes == code).astype(float) for code in codes}


_FUNCTIONS = {"bs": _bs, "sqrt": np.sqrt, "_indicators": _indicators}


def _placeholder(table: Table, column: Column) -> str:
    return f"_{table.columns.index(column)}_"


def _find(name: str, table: Table) -> Column:
    try:
        return table[name]
    except ValueError as error:
        advice = _("In a formula, put a name with spaces or signs between backticks: `my name`.")
        raise ValueError(f"{error} {advice}") from None


def _parse(code: str, table: Table) -> Any:
    try:
        formula = formulaic.Formula(code)
    except (FormulaicError, SyntaxError) as error:
        raise _formula_error(error, table) from None
    if not isinstance(formula, formulaic.SimpleFormula):
        raise ValueError(_("Give only the formula's right-hand side, which follows the ~."))
    if "1" not in map(str, formula):
        raise ValueError(
            _("X always has a column of ones. Take the 0 or the -1 out of the formula.")
        )
    return formula


def _formula_error(error: Exception, table: Table) -> ValueError:
    reason = str(error).strip().partition("\n")[0]
    reason = _PLACEHOLDER.sub(lambda match: table[int(match[1])].name, reason)
    return ValueError(_("The formula cannot be used: {reason}").format(reason=reason))
