"""Every setting. The defaults are the papers' values."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from ici_assets.errors import IciError
from ici_assets.files.yaml_text import read_yaml

ENDPOINTS = ("response", "durable_benefit", "disease_control")


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    string_min_score: int = Field(700, ge=0, le=1000, description="Lowest STRING score kept.")
    damping: float = Field(0.85, gt=0, lt=1, description="PageRank's damping factor.")
    netbio_top_genes: int = Field(
        200, ge=1, description="Measured genes nearest to the targets that NetBio tests."
    )
    pathnetdrp_top_genes: int = Field(
        2000, ge=1, description="Measured genes nearest to the targets that PathNetDRP tests."
    )
    pathnetdrp_biomarkers: int = Field(30, ge=1, description="Genes that PathNetDRP keeps.")
    pathnetdrp_training_cohorts: list[str] = Field(
        ["gide_2019"], description="Cohorts that each train PathNetDRP's AdaBoost and baseline."
    )
    pathway_p_adjusted: float = Field(
        0.01, gt=0, le=1, description="A pathway is selected below this Holm-Sidak p-value."
    )
    ssgsea_alpha: float = Field(0.25, ge=0, description="Exponent of the rank in ssGSEA.")
    c_grid: list[float] = Field(
        [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0],
        min_length=1,
        description="Inverse penalties that the logistic regression's inner search tries.",
    )
    inner_folds: int = Field(5, ge=2, description="Folds of the inner search.")
    endpoints: list[str] = Field(
        list(ENDPOINTS), min_length=1, description="Outcomes that are trained for and benchmarked."
    )
    leave_one_out_min_patients: int = Field(
        31, ge=4, description="Fewest labelled patients for evaluation within a cohort."
    )
    leave_one_out_min_class: int = Field(
        10, ge=2, description="Fewest patients of each class for evaluation within a cohort."
    )
    leave_one_out_max_patients: int = Field(
        1000, ge=4, description="Most patients for leave_one_out, whose cost is quadratic."
    )
    training_cohorts: list[str] = Field(
        ["gide_2019", "liu_2019", "kim_2018", "imvigor210"],
        description="Cohorts, or pools as a+b, that train cross_cohort models. Made up to four.",
    )
    mutation_training_cohorts: list[str] = Field(
        ["poplar_oak_2018"], description="Cohorts that each train the methods that read mutations."
    )
    mutation_genes: int = Field(55, ge=4, description="Mutated genes that the forests select.")
    mutation_trees: int = Field(100, ge=1, description="Trees in each forest on mutated genes.")
    cnn_epochs: int = Field(30, ge=1, description="Epochs of the mutation CNN; the paper's is 600.")
    control_arms: dict[str, str] = Field(
        {"poplar_oak_2018": "poplar_oak_2018_docetaxel"},
        description="For a treated cohort, the cohort that was randomised to another treatment.",
    )
    outside_scores: list[str] = Field(
        ["select", "easier", "-tide"],
        description="Clinical columns that hold other tools' scores; -name if lower is better.",
    )
    surrogate_min_positives: int = Field(
        100, ge=10, description="Fewest TMB/TGF-beta positive patients to train classifiers on."
    )
    repeats: int = Field(100, ge=2, description="Random 80% splits or subsamples, under --full.")
    derivation_repeats: int = Field(
        10, ge=2, description="Random 80% splits in which an IKC-style score is derived anew."
    )
    deseq2_shortlist: int = Field(
        150, ge=35, description="Genes in each direction that PyDESeq2 fits for a derived score."
    )
    shuffles: int = Field(20, ge=2, description="Label shuffles of the control, under --full.")
    full: bool = Field(False, description="Also run the long sweeps, as `ici run --full` does.")
    bootstrap_resamples: int = Field(1000, ge=100, description="Resamples behind each interval.")
    seed: int = Field(0, ge=0, description="Seed of every resampling and random estimator.")
    settle_seconds: float = Field(
        30, ge=0, description="How long files must stay unchanged before they build by themselves."
    )

    @field_validator("c_grid")
    @classmethod
    def _positive(cls, grid: list[float]) -> list[float]:
        if min(grid) <= 0:
            raise ValueError("every C must be above 0")
        return sorted(set(grid))

    @field_validator("training_cohorts", "outside_scores")
    @classmethod
    def _distinct(cls, names: list[str]) -> list[str]:
        return list(dict.fromkeys(names))

    @field_validator("endpoints")
    @classmethod
    def _known(cls, endpoints: list[str]) -> list[str]:
        if not set(endpoints) <= set(ENDPOINTS):
            raise ValueError(f"choose among {', '.join(ENDPOINTS)}")
        return [endpoint for endpoint in ENDPOINTS if endpoint in endpoints]

    @classmethod
    def of_warehouse(cls, warehouse: Path) -> Self:
        """The defaults, overridden by the warehouse's settings.yaml if it has one."""
        path = warehouse / "settings.yaml"
        values = read_yaml(path, str(path)) if path.exists() else None
        return cls.checked(values or {}, source=str(path))

    @classmethod
    def checked(cls, values: object, source: str) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            raise IciError(f"{source}: {'; '.join(faults)}") from None
