"""The survival of the groups that each method predicts."""

import numpy as np
import pandas as pd

from ici_assets.evaluation.concordance import concordance
from ici_assets.evaluation.patients import follow_ups
from ici_assets.evaluation.survival import LifeTable, compare_survival
from ici_assets.frames import stacked
from ici_assets.settings import ENDPOINTS

_EVALUATION = ["method", "protocol", "trained_on", "cohort"]


def predicted_survival(
    predictions: pd.DataFrame, samples: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of `survival_results` and `survival_curves` for one cohort.

    Each patient counts once, by their first sample. Of a method's endpoints the first is used.
    """
    results, curves = [], []
    follow_up = {name: own.reindex(samples.index).to_numpy() for name, own in follow_ups(samples)}
    place = predictions["endpoint"].map(ENDPOINTS.index)
    first = place == place.groupby([predictions[name] for name in _EVALUATION]).transform("min")
    once_each = predictions[first].drop_duplicates([*_EVALUATION, "patient_id"])
    for values, rows in once_each.groupby(_EVALUATION):
        positions = samples.index.get_indexer(rows["sample_id"])
        for name, table in follow_up.items():
            known = ~np.isnan(table[positions]).any(axis=1)
            days, event = table[positions[known]].T
            if not event.any():
                continue
            group, scores = rows["predicted"].to_numpy()[known], rows["score"].to_numpy()[known]
            key = dict(zip(_EVALUATION, values, strict=True)) | {"endpoint": name}
            extra = {"c_index": concordance(days, event, scores), "n_predicted": group.sum()}
            results.append(key | compare_survival(days, event, group) | extra)
            curves.append(pd.DataFrame(key | curve_steps(LifeTable.of(days, event, group))))
    return pd.DataFrame(results), stacked(curves)


def curve_steps(table: LifeTable) -> dict[str, np.ndarray]:
    steps = np.nonzero(table.leaving)
    return {
        "predicted": steps[0],
        "days": table.days[steps[1]],
        "at_risk": table.at_risk[steps],
        "events": table.events[steps],
        "survival": table.kaplan_meier()[steps],
    }
