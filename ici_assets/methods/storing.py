"""A fitted estimator as a `Model`.

It can be one if it is logistic, with scikit-learn's `coef_` and `intercept_`; or of a kind that
`weights_of` knows; or a `SelectingClassifier` around either.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ici_assets.methods.model import Model
from ici_assets.methods.selecting import SelectingClassifier
from ici_assets.methods.weights import weights_of


def as_model(estimator: BaseEstimator, features: pd.DataFrame, blank: Model) -> Model | None:
    """`blank` with what the estimator learnt from the features, or None if that is not storable."""
    model = _filled_in(blank, estimator, features)
    if model is None or model.features.empty:
        return None
    # An estimator may look like a known kind and predict otherwise, as a linear SVC does.
    scores = model.score(features.fillna(model.stand_ins))
    faithful = np.allclose(scores, estimator.predict_proba(features)[:, 1], atol=1e-4)
    return model if faithful else None


def _filled_in(blank: Model, estimator: BaseEstimator, features: pd.DataFrame) -> Model | None:
    if isinstance(estimator, SelectingClassifier):
        names = features.columns[estimator.columns_]
        if estimator.stand_ins_ is not None:
            stand_ins = dict(zip(names, estimator.stand_ins_.tolist(), strict=True))
            blank = replace(blank, parameters=blank.parameters | {"stand_ins": stand_ins})
        selected = pd.DataFrame(estimator.selected(features), columns=names)
        return _filled_in(blank, estimator.classifier_, selected)
    if hasattr(estimator, "coef_") and hasattr(estimator, "intercept_"):
        parameters = blank.parameters | {"intercept": float(np.ravel(estimator.intercept_)[0])}
        values = pd.Series(np.ravel(estimator.coef_), index=features.columns)
        return replace(blank, parameters=parameters, coefficients=values[values != 0])
    if weights := weights_of(estimator, features.to_numpy(float)):
        return replace(blank, weights=weights | {"features": list(features)})
    return None
