"""A probability for a score that is not one: how often patients at its percentile had benefit."""

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from ici_assets.methods.consensus.hierarchy import BASE_RATE_VARIANCE
from ici_assets.methods.consensus.trained import with_interval
from ici_assets.prediction.learnt import Learnt

_SLOPE_VARIANCE = 9

_LEFT_OUT = """
WITH unseen AS (
    FROM predictions JOIN cohorts USING (cohort)
    WHERE method = ? AND observed IS NOT NULL AND endpoint IN ('response', 'durable_benefit')
        AND protocol IN ('fixed', 'leave_cohort_out', 'cross_cohort')
    QUALIFY dense_rank() OVER (ORDER BY endpoint <> 'response', protocol = 'cross_cohort') = 1
)
SELECT cohort, sample_id, score, observed FROM unseen
QUALIFY dense_rank() OVER (PARTITION BY study ORDER BY n_labelled DESC, cohort, trained_on) = 1
ORDER BY ALL
"""


def left_out_predictions(learnt: Learnt, method: str) -> pd.DataFrame:
    """On one unseen cohort of each study: for response if it has any, and by its pooled models."""
    return learnt.rows(_LEFT_OUT, method)


def probability_by_percentile(left_out: pd.DataFrame, percentiles: pd.Series) -> pd.DataFrame:
    """By logistic regression of the outcome on the score's rank within each left-out cohort.

    `left_out` has `cohort`, `score` and `observed`. The interval adds the spread between cohorts.
    """
    known = percentiles.dropna()
    labels = left_out["observed"].to_numpy(int)
    if len(set(labels)) < 2 or known.empty:
        return pd.DataFrame(index=known.index)
    scores = left_out.groupby("cohort")["score"]
    places = ((scores.rank() - 0.5) / scores.transform("size")).to_numpy() - 0.5
    fitted = LogisticRegression(C=_SLOPE_VARIANCE, solver="newton-cholesky", tol=1e-8)
    p = fitted.fit(places[:, None], labels).predict_proba(places[:, None])[:, 1]
    if fitted.coef_[0, 0] <= 0:  # a score that did worse than chance is not turned round
        return pd.DataFrame(index=known.index)
    x, new = (np.c_[np.ones(len(v)), v] for v in (places, known.to_numpy() / 100 - 0.5))
    information = x.T @ (x * (p * (1 - p))[:, None]) + np.diag([0, 1 / _SLOPE_VARIANCE])
    variance = (new @ np.linalg.inv(information) * new).sum(axis=1) + BASE_RATE_VARIANCE
    rows = with_interval(fitted.decision_function(new[:, 1:]), variance, known.index)
    return rows.assign(typical_probability=expit(fitted.intercept_[0]))
