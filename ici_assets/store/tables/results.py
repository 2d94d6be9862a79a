"""Tables of models, predictions and their evaluation."""

from ici_assets.store.table import (
    COHORT,
    METHOD,
    PATIENT_ID,
    SAMPLE_ID,
    Column,
    Table,
    count,
    flag,
    fraction,
    number,
    text,
)
from ici_assets.store.tables.columns import (
    BOARD,
    CI_HIGH,
    CI_LOW,
    ENDPOINT,
    KAPLAN_MEIER_STEP,
    METRIC_VALUE,
    MODEL_ID,
    N_EVENTS,
    N_PATIENTS,
    PROTOCOL,
    SIMULATED,
    SURVIVAL_TIME,
    TRAINED_ON,
    two_survival_groups,
)

EVALUATION = (METHOD, PROTOCOL, ENDPOINT, TRAINED_ON, COHORT)
EVALUATION_KEY = tuple(column.name for column in EVALUATION)

MODELS = Table(
    "models",
    "One row per model trained on whole cohorts.",
    (
        MODEL_ID,
        METHOD,
        ENDPOINT,
        TRAINED_ON,
        count("n", "Training samples."),
        text("parameters", "JSON: tuned values, any cut-off, and a linear model's intercept."),
        text("weights", "JSON: the trees, support vectors or layers; NULL for a logistic model."),
    ),
    key=("model_id",),
    shared_by="model_id",
)

MODEL_COEFFICIENTS = Table(
    "model_coefficients",
    "One row per logistic model and feature.",
    (
        MODEL_ID,
        text("feature", "Pathway, gene or clinical value."),
        number("value", "Log odds per standard deviation within the cohort, or per mutated gene."),
    ),
    key=("model_id", "feature"),
    shared_by="model_id",
)

OUT_OF_FOLD_SCORES = Table(
    "out_of_fold_scores",
    "One row per training sample of a model whose cut-off is Youden's, which is chosen on these.",
    (
        COHORT,
        METHOD,
        ENDPOINT,
        SAMPLE_ID,
        number("score", "From a model of the four fifths of the patients that it is not among."),
    ),
    key=("cohort", "method", "endpoint", "sample_id"),
    view=True,
)

PREDICTIONS = Table(
    "predictions",
    "One row per evaluation and pre-treatment sample, from a model that never saw the patient.",
    (
        *EVALUATION,
        SAMPLE_ID,
        PATIENT_ID,
        count("repeat", "The resample, for protocols that repeat; otherwise 0."),
        number("score", "Higher means likelier benefit. Not a calibrated probability."),
        Column(
            "predicted", "INTEGER", "1 for benefit, by a cut-off that saw no test label.", (0, 1)
        ),
        Column("observed", "INTEGER", "1 for benefit, 0 for none, NULL if unknown.", (0, 1)),
        text("model_id", "The row of models, where one model scored the whole cohort."),
    ),
    key=(*EVALUATION_KEY, "sample_id", "repeat"),
    view=True,
)

NOT_APPLICABLE = Table(
    "not_applicable",
    "One row per method or analysis that was not run on a cohort, with the reason.",
    (
        text("method", "The predictor or the analysis."),
        COHORT,
        text("reason", "Why not."),
        text("protocol", "The protocol concerned; NULL for all."),
        text("endpoint", "The outcome concerned; NULL for all."),
        text("trained_on", "The training cohort concerned; NULL for all."),
    ),
    distinct=True,
)

BENCHMARKS = Table(
    "benchmarks",
    "One row per evaluation and metric, with a bootstrap interval over patients.",
    (
        *EVALUATION,
        text(
            "metric",
            "roc_auc, average_precision, accuracy, f1, mcc, sensitivity, specificity or fisher_p.",
        ),
        *METRIC_VALUE,
        count("n", "Labelled samples."),
        count("n_positive", "Those of them with benefit."),
    ),
    key=(*EVALUATION_KEY, "metric"),
)

_SURVIVAL = (METHOD, PROTOCOL, TRAINED_ON, COHORT, SURVIVAL_TIME)
_SURVIVAL_KEY = tuple(column.name for column in _SURVIVAL)

SURVIVAL_RESULTS = Table(
    "survival_results",
    "One row per evaluation and survival time: patients with predicted benefit against the rest.",
    (
        *_SURVIVAL,
        *two_survival_groups("Below 1, predicted benefit lives longer."),
        fraction("c_index", "Harrell's concordance of the score with survival."),
        N_PATIENTS,
        count("n_predicted", "Those of them with predicted benefit."),
        N_EVENTS,
    ),
    key=_SURVIVAL_KEY,
)

SURVIVAL_CURVES = Table(
    "survival_curves",
    "One row per step of the Kaplan-Meier curves behind survival_results.",
    (
        *_SURVIVAL,
        Column("predicted", "INTEGER", "1 for the group with predicted benefit.", (0, 1)),
        *KAPLAN_MEIER_STEP,
    ),
    view=True,
)

PAPER_COMPARISON = Table(
    "paper_comparison",
    "One row per published figure, beside ours under the paper's protocol and under our own.",
    (
        METHOD,
        COHORT,
        text("metric", "What was measured."),
        number("published", "The authors' figure."),
        number("reproduced", "Ours under the paper's own protocol, whatever it lets through."),
        number("leak_free", "Ours on pre-treatment samples, split by patient, all else in fold."),
        PROTOCOL,
        TRAINED_ON,
        count("n_reproduced", "Samples behind reproduced."),
        count("n_leak_free", "Samples behind leak_free."),
        text("source", "Where the published figure stands."),
    ),
    key=("method", "cohort", "metric", "protocol", "trained_on"),
)

LEADERBOARD = Table(
    "leaderboard",
    "One row per board, endpoint and method. Methods are compared only on the same patients.",
    (
        BOARD,
        ENDPOINT,
        count("rank", "Place by roc_auc; NULL if the method scored only part of the board."),
        METHOD,
        PROTOCOL,
        fraction("roc_auc", "Mean over cohorts, weighted by size. A study counts once."),
        CI_LOW,
        CI_HIGH,
        count("n", "Labelled samples scored."),
        text("cohorts", "The cohorts scored, joined by +."),
        number("gap", "roc_auc minus the first method's on these same samples."),
        number("gap_low", "Lower end of the gap's 95% paired bootstrap interval."),
        number("gap_high", "Upper end of that interval."),
        flag("within_noise", "The gap's interval holds 0. NULL for the first method."),
        SIMULATED,
    ),
    key=("board", "endpoint", "method"),
    view=True,
)
