"""The consensus model beside COMPASS's published predictions, on the patients in common."""

import numpy as np
import pandas as pd

from ici_assets import connect
from ici_assets.evaluation import metrics
from ici_assets_tests.shared_data import SHARED

_OURS = """
SELECT cohort, sample_id, patient_id, score, observed FROM predictions
WHERE method = ? AND endpoint = 'response' AND observed IS NOT NULL ORDER BY ALL
"""


def against_compass(warehouse, method):
    """Size-weighted ROC AUCs, each with its paired 95% interval, and the number of samples.

    COMPASS's figure is the mean over the seeds of its best variant, as published.
    """
    published = pd.read_csv(SHARED / "published" / "compass_loco_predictions.tsv.gz", sep="\t")
    theirs = published[published["method"] == "COMPASS-LFT"].pivot(
        index=["cohort", "sample_id"], columns="seed", values="p_response"
    )
    with connect(warehouse) as connection:
        ours = connection.execute(_OURS, [method]).df()
    both = ours.join(theirs, on=["cohort", "sample_id"], how="inner")
    aucs, sizes = [], []
    for seed, (_, rows) in enumerate(both.groupby("cohort")):
        labels = rows["observed"].to_numpy(int)
        weights = metrics.bootstrap_weights(rows["patient_id"].to_numpy(), labels, 2000, seed)
        own, *seeds = (
            metrics.roc_aucs(rows[column].to_numpy(), labels, weights)
            for column in ("score", *theirs.columns)
        )
        aucs.append([own, np.mean(seeds, axis=0), own - np.mean(seeds, axis=0)])
        sizes.append(len(rows))
    pooled = np.average(aucs, axis=0, weights=sizes)
    table = np.c_[pooled[:, 0], metrics.interval(pooled).T]
    return pd.DataFrame(table, ["ours", "compass", "gap"], ["value", "low", "high"]), sum(sizes)
