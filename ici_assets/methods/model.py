"""A trained model as data: loading one runs no code."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Self

import pandas as pd
from scipy.special import expit

from ici_assets.methods.weights import Weights, probabilities

BALANCED_CUT_OFF = 0.5
"""Classes are balanced in training, so this cut-off needs no label."""

MIN_SHARE_KNOWN = 0.5
"""Of a model's features, for a sample to be scored."""


@dataclass(frozen=True)
class Model:
    method: str
    endpoint: str
    trained_on: str
    n: int
    parameters: dict[str, Any]
    """The tuned values; a logistic model's `intercept`; perhaps `cut_off` and `stand_ins`."""
    coefficients: pd.Series = field(default_factory=partial(pd.Series, dtype=float))
    """Of a logistic model. Empty for any other."""
    weights: Weights | None = None
    """Of any other model, with the names of its `features`."""

    @classmethod
    def from_tables(cls, models: pd.DataFrame, coefficients: pd.DataFrame) -> list[Self]:
        """From rows of `models` and `model_coefficients`."""
        values = dict(iter(coefficients.set_index("feature").groupby("model_id")["value"]))
        return [
            cls(
                row.method,
                row.endpoint,
                row.trained_on,
                row.n,
                json.loads(row.parameters),
                values.get(row.model_id, pd.Series(dtype=float)),
                None if pd.isna(row.weights) else json.loads(row.weights),
            )
            for row in models.itertuples()
        ]

    @cached_property
    def model_id(self) -> str:
        content = [self.method, self.endpoint, self.trained_on, self.parameters, self.weights]
        text = json.dumps([*content, self.coefficients.to_dict()], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    @property
    def features(self) -> pd.Index:
        return pd.Index(self.weights["features"]) if self.weights else self.coefficients.index

    @property
    def cut_off(self) -> float:
        """Benefit is predicted above this score."""
        return self.parameters.get("cut_off", BALANCED_CUT_OFF)

    @property
    def stand_ins(self) -> dict[str, float]:
        """By feature, its value for a sample that lacks it. Empty if the model needs them all."""
        return self.parameters.get("stand_ins", {})

    def can_score(self, features: pd.DataFrame) -> bool:
        return bool(self.stand_ins or self.features.isin(features.columns).all())

    def score(self, features: pd.DataFrame) -> pd.Series:
        """Probability of benefit under balanced classes, from the method's samples x features.

        A sample that would need stand-ins for most of the model's features is left out.
        """
        if self.stand_ins:
            features = features.reindex(columns=self.features)
            known = features.notna().mean(axis=1)
            features = features[known >= MIN_SHARE_KNOWN].fillna(self.stand_ins)
        values = features[self.features].astype(float)
        if self.weights and len(values):
            return pd.Series(probabilities(self.weights, values.to_numpy()), index=values.index)
        if self.weights:
            return pd.Series(index=values.index, dtype=float)
        return expit(values @ self.coefficients + self.parameters["intercept"])


def model_tables(models: list[Model]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of `models` and of `model_coefficients`."""
    distinct = {model.model_id: model for model in models}
    rows = [
        (
            *(model_id, m.method, m.endpoint, m.trained_on, m.n, json.dumps(m.parameters)),
            m.weights and json.dumps(m.weights, separators=(",", ":")),
        )
        for model_id, m in distinct.items()
    ]
    values = [
        (model_id, *item) for model_id, m in distinct.items() for item in m.coefficients.items()
    ]
    columns = ["model_id", "method", "endpoint", "trained_on", "n", "parameters", "weights"]
    return (
        pd.DataFrame(rows, columns=columns),
        pd.DataFrame(values, columns=["model_id", "feature", "value"]),
    )
