"""Whether probabilities mean what they say, and whether acting on them would help."""

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from ici_assets.frames import stacked

_BINS = 10
_PATIENTS_PER_BIN = 15
THRESHOLDS = np.arange(5, 65, 5) / 100


def calibration_tables(
    predictions: pd.DataFrame, studies: pd.Series
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The three measures below for response: by cohort, and over the largest of each study."""
    labelled = predictions[predictions["endpoint"] == "response"].dropna(subset="observed")
    summaries, reliability, decisions = [], [], []
    for method, rows in labelled.groupby("method"):
        largest = rows.groupby("cohort").size().groupby(studies).idxmax()
        for cohort, group in (*rows.groupby("cohort"), (None, rows[rows["cohort"].isin(largest)])):
            where = {"method": method, "cohort": cohort}
            pair = np.asarray(group["score"]), group["observed"].to_numpy(int)
            summaries.append(where | calibration(*pair))
            reliability.append(reliability_curve(*pair).assign(**where))
            decisions.append(decision_curve(*pair).assign(**where))
    return pd.DataFrame(summaries), stacked(reliability), stacked(decisions)


def calibration(probabilities: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """The slope is that of the outcome's logistic regression on the predicted log odds."""
    rate, log_odds = labels.mean(), logit(probabilities)
    yes, no = log_odds[labels == 1], log_odds[labels == 0]
    slope = np.nan
    # Where the classes do not overlap, the slope has no bound.
    if 0 < rate < 1 and yes.min() < no.max() and no.min() < yes.max():
        fitted = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-8)
        slope = fitted.fit(log_odds[:, None], labels).coef_[0, 0]
    return {
        "n": len(labels),
        "brier": np.mean((probabilities - labels) ** 2),
        "brier_of_rate": rate * (1 - rate),
        "slope": slope,
        "mean_probability": probabilities.mean(),
        "observed_rate": rate,
    }


def reliability_curve(probabilities: np.ndarray, labels: np.ndarray) -> pd.DataFrame:
    """Bins of equal size, from the lowest probabilities up."""
    bins = int(np.clip(len(labels) // _PATIENTS_PER_BIN, 1, _BINS))
    groups = np.array_split(np.argsort(probabilities, kind="stable"), bins)
    rows = [(n, len(g), probabilities[g].mean(), labels[g].mean()) for n, g in enumerate(groups, 1)]
    return pd.DataFrame(rows, columns=["bin", "n", "mean_probability", "observed_rate"])


def decision_curve(probabilities: np.ndarray, labels: np.ndarray) -> pd.DataFrame:
    """Net benefit: true positives, less false ones weighted by the threshold's odds."""
    worth = np.where(labels == 1, 1, -(THRESHOLDS / (1 - THRESHOLDS))[:, None])
    treated = probabilities >= THRESHOLDS[:, None]
    return pd.DataFrame(
        {
            "threshold": THRESHOLDS,
            "net_benefit": (worth * treated).mean(axis=1),
            "net_benefit_treat_all": worth.mean(axis=1),
            "share_treated": treated.mean(axis=1),
        }
    )
