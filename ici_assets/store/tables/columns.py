"""Columns, and groups of them, that tables of several papers share."""

from ici_assets.store.table import PATHWAY, Column, amount, count, flag, fraction, number, text

PROTOCOL = text("protocol", "How the training and test patients were kept apart.")
ENDPOINT = text("endpoint", "Predicted: response, durable_benefit, disease_control or surrogate.")
TRAINED_ON = text("trained_on", "The training cohorts, sorted and joined by +; empty for none.")
BOARD = text("board", "unseen_cohorts, within_cohort, or 'from' and one training cohort.")
MODEL_ID = text("model_id", "Hash of the model's content.")
CI_LOW = number("ci_low", "Lower end of the 95% interval.")
CI_HIGH = number("ci_high", "Upper end of the 95% interval.")
METRIC_VALUE = (Column("value", "DOUBLE", "The metric.", (-1, 1)), CI_LOW, CI_HIGH)
SURVIVAL_TIME = text("endpoint", "The survival time: os, pfs or dss.")
N_PATIENTS = count("n", "Patients.")
N_EVENTS = count("n_events", "Events.")
SIMULATED = flag("simulated", "True for simulated data, which says nothing about real patients.")
GENE_PAIR = (text("gene_a", "The gene that sorts first."), text("gene_b", "The other gene."))

KAPLAN_MEIER_STEP = (
    amount("days", "Time of an event or of censoring."),
    count("at_risk", "Patients followed up to this time."),
    count("events", "Events at this time."),
    fraction("survival", "Estimated share without an event after this time."),
)

RANK_TEST = (
    text("test", "spearman for numbers, mann_whitney for two categories, or kruskal_wallis."),
    N_PATIENTS,
    number("effect", "Rho; rank-biserial, for the category that sorts last; epsilon squared."),
    text("highest", "The category with the highest mean rank."),
)


def adjusted_p(family: str) -> Column:
    return fraction("p_adjusted", f"Benjamini-Hochberg, over {family}.")


def two_survival_groups(reading: str) -> tuple[Column, ...]:
    return (
        amount("hazard_ratio", f"Cox, Efron ties. {reading}"),
        CI_LOW,
        CI_HIGH,
        fraction("logrank_p", "Two-sided log-rank test of the same groups."),
    )


def enriched_pathway(background: str, chosen: str, *more: Column) -> tuple[Column, ...]:
    return (
        PATHWAY,
        count("n_genes", f"The pathway's genes among {background}."),
        count("overlap", f"Those of them {chosen}."),
        *more,
        fraction("p_value", f"Hypergeometric test against {background}."),
        fraction("p_adjusted", "After Holm-Sidak adjustment over all pathways."),
    )
