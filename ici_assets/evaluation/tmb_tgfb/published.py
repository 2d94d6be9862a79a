"""The figures of Polano 2019 beside ours, as rows of `paper_comparison`."""

import pandas as pd

from ici_assets.evaluation.reproduction import comparison_rows
from ici_assets.evaluation.tmb_tgfb.holdout import (
    METRICS,
    Holdout,
    Validation,
    cross_validate,
    held_out_metrics,
)
from ici_assets.frames import stacked
from ici_assets.methods import tmb_tgfb
from ici_assets.methods.tmb_tgfb_classifiers import Classifier
from ici_assets.settings import Settings


def label_comparison(labelled: pd.DataFrame, survival: pd.DataFrame) -> pd.DataFrame:
    """No outcome shapes the label, so the paper's protocol is also the leak-free one."""
    share = labelled["positive"].mean()
    found = [("share_positive", tmb_tgfb.PUBLISHED_SHARE_POSITIVE, share, len(labelled), "A2")]
    for row in survival.itertuples():
        if published := tmb_tgfb.PUBLISHED_HAZARD_RATIOS.get((row.subgroup, row.endpoint)):
            suffix, table = ("", "2") if row.grouping == "all" else (f"_{row.subgroup}", "3")
            metric = f"{row.endpoint}_hazard_ratio{suffix}"
            found.append((metric, published, row.hazard_ratio, row.n, table))
    rows = []
    for metric, published, value, n, table in found:
        ours, source = {metric: value, "n": n}, f"Polano 2019, Table {table}"
        rows.append(comparison_rows({metric: published}, ours, ours, source=source))
    return stacked(rows).assign(method=tmb_tgfb.METHOD, protocol="fixed", trained_on="")


def classifier_comparison(
    classifier: Classifier, data: Holdout, ours: Validation, settings: Settings
) -> pd.DataFrame:
    """The paper's protocol is run at the point that ours chose."""
    theirs = data.as_in_paper()
    folds = cross_validate(classifier, theirs, [ours.point], 1, settings.seed)
    model = theirs.model(classifier, ours.point, settings.seed)
    tested = held_out_metrics(model, theirs, settings).set_index("metric")
    reproduced = {"cross_validation": folds[list(METRICS)].mean(), "holdout": tested["value"]}
    return stacked(
        comparison_rows(
            tmb_tgfb.PUBLISHED_METRICS[classifier.name, protocol],
            {**reproduced[protocol], "n": rows["n"].iloc[0]},
            {**rows.set_index("metric")["value"], "n": rows["n"].iloc[0]},
            method=classifier.name,
            protocol=protocol,
            trained_on=tmb_tgfb.PAPERS_COHORT,
            source="Polano 2019, Table 4",
        )
        for protocol, rows in ours.metrics.groupby("protocol")
    )
