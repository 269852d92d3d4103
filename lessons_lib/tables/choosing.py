"""Choose a label and features from a table, and account for every row and column."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from lessons_lib.fitting import ColumnNames, redundant_columns
from lessons_lib.i18n import _
from lessons_lib.tables import outcomes, report
from lessons_lib.tables.columns import Column
from lessons_lib.tables.dataset import Dataset
from lessons_lib.tables.loading import Missing, Source, load_table
from lessons_lib.tables.model import Model, choose_model, find_columns
from lessons_lib.tables.questions import ChoiceNeeded
from lessons_lib.tables.table import Key, Table


def read_table(
    path: Source,
    label: Key,
    features: Iterable[Key] | None = None,
    positive: object = None,
    *,
    categories: Iterable[Key] = (),
    counts: Key | None = None,
    trials: Key | None = None,
    baselines: Mapping[Key, object] | None = None,
    formula: str | None = None,
    curves: Iterable[Key] = (),
    interactions: Iterable[Sequence[Key]] = (),
    missing: Missing = None,
    sheet: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    header_line: int | None = None,
    encoding: str | None = None,
) -> Dataset:
    """X and y from a file or a DataFrame. See `load_table` and `make_dataset` for the choices."""
    table = load_table(
        path,
        sheet=sheet,
        decimal=decimal,
        header=header,
        header_line=header_line,
        encoding=encoding,
        missing=missing,
    )
    return make_dataset(
        table,
        label,
        features,
        positive,
        categories=categories,
        counts=counts,
        trials=trials,
        baselines=baselines,
        formula=formula,
        curves=curves,
        interactions=interactions,
    )


def make_dataset(
    table: Table,
    label: Key,
    features: Iterable[Key] | None = None,
    positive: object = None,
    *,
    categories: Iterable[Key] = (),
    counts: Key | None = None,
    trials: Key | None = None,
    baselines: Mapping[Key, object] | None = None,
    formula: str | None = None,
    curves: Iterable[Key] = (),
    interactions: Iterable[Sequence[Key]] = (),
) -> Dataset:
    """Columns go by name or by position from 0.

    `positive` is the label's value that becomes 1. `categories` names columns of numbers that are
    codes, and `baselines` the category that the others are compared with. `counts` is a column of
    frequencies; `trials` is one of group sizes, where the label counts the ones. `formula` is a
    right-hand side such as "gre * gpa"; `curves` and `interactions` ask for such terms by name.
    """
    target, size = table[label], table.size_column(counts, trials)
    named = None if features is None else find_columns(table, features)
    model = choose_model(table, target, size, named, categories, baselines or {})
    if formula is None:
        model = model.with_terms(curves, interactions)
    elif curves or interactions:
        raise ValueError(_("Give a formula, or curves and interactions, but not both."))
    else:
        model = model.with_formula(str(formula), target, named or [])
    _check_roles(target, size, model.columns)

    if size is None and counts is None:
        outcomes.ask_if_grouped(table, target, positive, model.columns if formula else named or [])
    if size is not None and (counts is None or counts is False):
        outcome = outcomes.from_trials(table, target, size)
    else:
        outcome = outcomes.from_labels(table, target, positive, size)
    return _assemble(model, outcome, model.left_out if formula is None else {})


def _check_roles(label: Column, size: Column | None, features: list[Column]) -> None:
    if label in features:
        message = _("“{name}” is the label, so it cannot be a feature too.")
        raise ValueError(message.format(name=label.name))
    if size is not None and size in (label, *features):
        message = _("“{name}” holds the sizes of the groups, so it cannot be used in another way.")
        raise ValueError(message.format(name=size.name))


def _assemble(model: Model, outcome: outcomes.Outcomes, left_out: dict[str, str]) -> Dataset:
    table, used = model.table, [*outcome.columns, *model.columns]
    complete = ~np.logical_or.reduce([column.missing for column in used])
    gaps = report.on_gaps(used, complete, table.lines)
    rows, y = outcome.individuals(complete)
    if not 0 < y.sum() < len(y):
        cause = _(
            "The rows with no missing value do not include both classes. "
            "Leave out the features with the most gaps."
        )
        raise ChoiceNeeded(" ".join([cause, *gaps]), _("Name the others as features=."), "features")

    # A slice copies nothing, which matters in a large table.
    taken = slice(None) if np.array_equal(rows, np.arange(len(complete))) else rows
    features = model.learn_features(taken)
    notes = report.on_unused(table, used, left_out) + report.on_features(model.columns, features)
    if not features:
        raise ValueError(" ".join([_("No feature is left. Choose at least one."), *notes]))
    values = {feature.name: feature.values(taken) for feature in features}
    design, X = model.design(features, values)
    names = [_("intercept"), *design.names]
    if model.has_terms:
        _check_finite(X, names, table.lines[rows])
        notes.insert(0, report.on_terms(design.terms))

    # With fewer rows than columns only a penalised fit exists, and it can use them all.
    redundant = redundant_columns(X) if len(X) >= len(names) else []
    kept = [j for j in range(len(names)) if j not in redundant]
    notes += report.on_redundant([names[j] for j in redundant])
    summary = report.summary(outcome, complete, y, features)
    return Dataset(
        X=X[:, kept] if redundant else X,
        y=y,
        names=ColumnNames([names[j] for j in kept], outcome=outcome.description),
        report="\n".join([*summary, *gaps, *outcome.label.notes, *notes, *table.notes]),
        label=outcome.label.name,
        positive=outcome.positive,
        negative=outcome.negative,
        counts=outcome.counts.name if outcome.counts else None,
        trials=outcome.trials.name if outcome.trials else None,
        features=features,
        terms=[term.among(kept) for term in design.terms],
        redundant=[names[j] for j in redundant],
        table=table,
        rows=rows,
        design=design,
        kept=kept,
    )


def _check_finite(X: np.ndarray, names: list[str], lines: np.ndarray) -> None:
    if len(faults := np.argwhere(~np.isfinite(X))):
        row, column = faults[0]
        raise ValueError(
            _("“{term}” has no finite value on line {line}. Change that term or that row.").format(
                term=names[column], line=lines[row]
            )
        )
