"""The columns to predict from, and the terms to make of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from lessons_lib.i18n import _
from lessons_lib.tables.columns import Column
from lessons_lib.tables.design import Design, MainEffects
from lessons_lib.tables.features import Feature, Values, learn_feature
from lessons_lib.tables.screening import reasons_to_leave_out
from lessons_lib.tables.table import Key, Table


@dataclass(frozen=True)
class Model:
    table: Table
    columns: list[Column]
    categories: list[Column]
    baselines: dict[Column, object]
    left_out: dict[str, str]  # why a column is no feature by default
    curves: list[Column] = field(default_factory=list)
    interactions: list[list[Column]] = field(default_factory=list)
    formula: str | None = None  # with placeholders for the names

    @property
    def has_terms(self) -> bool:
        """Whether it needs formulaic, which is slow to import."""
        return bool(self.formula or self.curves or self.interactions)

    def with_terms(self, curves: Iterable[Key], interactions: Iterable[Sequence[Key]]) -> Self:
        """A column that has a curve or an interaction is a feature too."""
        curved = find_columns(self.table, curves)
        pairs = [find_columns(self.table, keys) for keys in interactions]
        if any(len(pair) < 2 for pair in pairs):
            raise ValueError(_("An interaction is a pair of different columns."))
        columns = [*self.columns, *curved, *(column for pair in pairs for column in pair)]
        return replace(
            self, columns=list(dict.fromkeys(columns)), curves=curved, interactions=pairs
        )

    def with_formula(self, text: str, label: Column, named: list[Column]) -> Self:
        from lessons_lib.tables.formula import parse_formula

        formula = parse_formula(text, self.table, label, self.columns)
        if not set(named) <= set(formula.columns):
            raise ValueError(_("The formula says which terms there are. Put every feature in it."))
        categories = self.categories + formula.categories
        return replace(self, columns=formula.columns, categories=categories, formula=formula.code)

    def learn_features(self, rows: np.ndarray | slice) -> list[Feature]:
        """A feature for each column that has more than one value in these rows."""
        features = []
        for column in self.columns:
            as_category, baseline = column in self.categories, self.baselines.get(column)
            if feature := learn_feature(column, rows, as_category, baseline):
                features.append(feature)
            elif self.formula:
                message = _(
                    "“{name}” has one value in all the rows used. Take it out of the formula."
                )
                raise ValueError(message.format(name=column.name))
        return features

    def design(
        self, features: list[Feature], values: dict[str, Values]
    ) -> tuple[Design, np.ndarray]:
        """The way to make X, and the X of these values."""
        if not self.has_terms:
            plain = MainEffects(features)
            return plain, plain.matrix(values)
        from lessons_lib.tables.formula import FormulaDesign, formula_code

        columns = [feature.column for feature in features]
        interactions = [pair for pair in self.interactions if set(pair) <= set(columns)]
        code = self.formula or formula_code(self.table, features, self.curves, interactions)
        design = FormulaDesign(code, self.table, features)
        X = design.learn(values)
        if self.formula:  # The menus' curves and interactions need no such check.
            design.check_rows_stand_alone(values)
        return design, X


def choose_model(
    table: Table,
    label: Column,
    size: Column | None,
    features: list[Column] | None,
    categories: Iterable[Key],
    baselines: Mapping[Key, object],
) -> Model:
    """Without `features`, the sensible columns and any that are named as categories."""
    if not isinstance(baselines, Mapping):
        raise ValueError(_('Give the baselines as a dict, such as {"rank": 4}.'))
    baseline_of = {table[key]: value for key, value in baselines.items()}
    as_categories = [*find_columns(table, categories), *baseline_of]
    left_out = {}
    if features is None:
        left_out = reasons_to_leave_out(table.columns, label, size)
        others = [column for column in table.columns if column not in (label, size)]
        features = [c for c in others if c.name not in left_out or c in as_categories]
    return Model(table, features, as_categories, baseline_of, left_out)


def find_columns(table: Table, keys: Iterable[Key]) -> list[Column]:
    keys = [keys] if isinstance(keys, str | int) else keys
    return list(dict.fromkeys(table[key] for key in keys))
