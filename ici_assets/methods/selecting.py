"""What classifiers that pick their own features have in common."""

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin


class SelectingClassifier(ClassifierMixin, BaseEstimator):
    """A subclass's `fit` sets the attributes below. Its stored model needs only those columns."""

    columns_: np.ndarray
    """The positions of the picked features, in the order that `classifier_` takes them."""
    classifier_: BaseEstimator
    """Fitted on those features."""
    stand_ins_: np.ndarray | None = None
    """For each of them, the value that stands in for NaN, if there may be any."""

    @property
    def classes_(self) -> np.ndarray:
        return self.classifier_.classes_

    def selected(self, X: np.ndarray) -> np.ndarray:
        values = np.asarray(X, dtype=float)[:, self.columns_]
        if self.stand_ins_ is None:
            return values
        return np.where(np.isnan(values), self.stand_ins_, values)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.classifier_.predict_proba(self.selected(X))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classifier_.predict(self.selected(X))
