"""Writing the simulation as a reference directory and landed cohorts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from ici_assets.files.tsv import write_table
from ici_assets.places import Places
from ici_assets.reference.files import ReferenceFiles
from ici_assets.reference.gene_panels import WHOLE_EXOME
from ici_assets.simulation.cohort import CohortDesign, simulate_cohort
from ici_assets.simulation.genome import (
    Genome,
    simulate_genome,
    simulate_network,
    simulate_pathways,
)
from ici_assets.simulation.variants import PANEL, panel_genes

DEMO_COHORTS = (
    CohortDesign("simulated_bladder", 110, "bladder", "log2_tpm", "atezolizumab", panel=PANEL),
    CohortDesign("simulated_lung", 60, "nsclc", "tpm", "pembrolizumab", panel=WHOLE_EXOME),
    CohortDesign("simulated_melanoma", 90, "melanoma", "counts", "nivolumab + ipilimumab", 20),
    CohortDesign("simulated_untreated", 70, "melanoma", "counts", None),
)


def write_demo(places: Places, seed: int, designs: Sequence[CohortDesign] = DEMO_COHORTS) -> None:
    """The same seed gives the same bytes, so a second demo rebuilds nothing."""
    random = np.random.default_rng(seed)
    genome = simulate_genome(random)
    places.reference.mkdir(parents=True, exist_ok=True)
    places.simulated_mark.write_text("Everything in this directory is simulated.\n")
    _write_reference(ReferenceFiles(places.reference), genome, random)
    for design in designs:
        own = np.random.default_rng([seed, *design.name.encode()])
        _write_cohort(places.landing / design.name, design, genome, own)
    _write_settings(places.warehouse / "settings.yaml", designs)


def _write_settings(path: Path, designs: Sequence[CohortDesign]) -> None:
    """The cohorts with a panel train small mutation models. An edited file is left alone."""
    training = [design.name for design in designs if design.panel == PANEL and design.drug]
    if training and not path.exists():
        small = {"mutation_genes": 12, "mutation_trees": 15, "cnn_epochs": 10}
        path.write_text(yaml.safe_dump({"mutation_training_cohorts": training} | small))


def _write_reference(files: ReferenceFiles, genome: Genome, random: np.random.Generator) -> None:
    numbers = np.arange(len(genome.genes)) + 900_000_000
    genes = pd.DataFrame(
        {"symbol": genome.genes, "ensembl_gene_id": [f"ENSG{n:011}" for n in numbers]}
    )
    names = {"status": "Approved", "alias_symbol": "", "prev_symbol": "", "entrez_id": numbers}
    write_table(genes.assign(locus_type="gene with protein product", **names), files.hgnc)
    write_table(genes.assign(length=genome.lengths), files.gene_lengths)
    write_table(simulate_network(genome, random), files.string_edges)
    write_table(pd.DataFrame({"panel": PANEL, "gene": panel_genes(genome)}), files.gene_panels)
    pathways = simulate_pathways(genome, random)
    lines = ("\t".join([name, "simulated", *members]) + "\n" for name, members in pathways.items())
    files.reactome.write_text("".join(lines))


def _write_cohort(
    folder: Path, design: CohortDesign, genome: Genome, random: np.random.Generator
) -> None:
    cohort = simulate_cohort(design, genome, random)
    config = {
        "simulated": True,
        "cancer_type": design.cancer_type,
        "checkpoint_inhibitor": design.drug is not None,
        "expression_unit": design.unit,
        "time_unit": "days",
        "tmb_unit": "per_mb",
    }
    folder.mkdir(parents=True, exist_ok=True)
    stated = {name: value for name, value in config.items() if value is not None}
    (folder / "cohort.yaml").write_text(yaml.safe_dump(stated, sort_keys=False))
    if cohort.expression is not None:
        write_table(cohort.expression.reset_index(), folder / "expression.tsv.gz")
    if cohort.variants is not None:
        write_table(cohort.variants, folder / "mutations.maf")
    write_table(cohort.clinical, folder / "clinical.tsv")
