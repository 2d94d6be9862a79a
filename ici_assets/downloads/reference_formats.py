"""Each publisher's format to the reference file that `ici_assets.reference` reads."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from ici_assets.downloads.archives import zipped_text
from ici_assets.errors import Refusal
from ici_assets.files.tsv import read_text_table, write_table
from ici_assets.reference.genes import read_gene_names
from ici_assets.reference.thorsson import GENE_UNIVERSE

GTF_GENE = re.compile(r'gene_id "([^"]+)".*? gene_name "([^"]+)"')


def hgnc(sources: list[Path], output: Path) -> None:
    write_table(read_text_table(sources[0]), output)
    read_gene_names(output)


def string(sources: list[Path], output: Path) -> None:
    """Edges of every score, so that any `string_min_score` means what it says."""
    links_file, info_file = sources
    info = read_text_table(info_file)
    # The heading of the protein ids changes between releases.
    gene_of = info.set_index(info.columns[0])["preferred_name"]
    proteins = pd.CategoricalDtype(gene_of.index)
    types = {"protein1": "category", "protein2": "category", "combined_score": "int16"}
    links = pd.read_csv(links_file, sep=" ", dtype=types, usecols=list(types))
    first, second = (
        links[end].cat.set_categories(proteins.categories).cat.codes.to_numpy()
        for end in ("protein1", "protein2")
    )
    if (first < 0).any() or (second < 0).any():
        raise Refusal(f"{links_file.name} has proteins that {info_file.name} does not name.")
    once = first < second  # STRING lists every edge in both directions
    genes = gene_of.to_numpy()
    edges = {
        "gene_a": genes[first[once]],
        "gene_b": genes[second[once]],
        "score": links["combined_score"].to_numpy()[once],
    }
    write_table(pd.DataFrame(edges), output)


def msigdb(sources: list[Path], output: Path) -> None:
    lines = sources[0].read_text(encoding="utf-8").splitlines()
    _write_gmt([line.split("\t") for line in lines if line.startswith("REACTOME_")], output)


def reactome(sources: list[Path], output: Path) -> None:
    """Pathways that share a name are told apart by their stable id."""
    lines = zipped_text(sources[0], "ReactomePathways.gmt").splitlines()
    sets = [line.split("\t") for line in lines if line]
    times = Counter(name for name, *_ in sets)
    _write_gmt(
        [
            [name if times[name] == 1 else f"{name} ({stable_id})", stable_id, *genes]
            for name, stable_id, *genes in sets
        ],
        output,
    )


def panimmune(sources: list[Path], output: Path) -> None:
    """`Genes` has rows of a signature and a symbol; `setSources` of a source and a signature.

    The genes that Thorsson's scoring reads are those of Wolf's signatures. They become a set too.
    """
    with sources[0].open("rb") as file, pd.ExcelFile(file, engine="calamine") as workbook:
        rows = workbook.parse("Genes", usecols=[0, 1], names=["name", "gene"], dtype=str).dropna()
        if "setSources" in workbook.sheet_names:
            origins = workbook.parse("setSources", usecols=[0, 1], header=None, dtype=str)
            wolfs = rows[rows["name"].isin(origins.loc[origins[0] == "Wolf", 1])]
            rows = pd.concat([rows, wolfs.assign(name=GENE_UNIVERSE).drop_duplicates()])
    members = rows.groupby("name")["gene"]
    _write_gmt([[name, "Thorsson 2018", *genes] for name, genes in members], output)


def _write_gmt(sets: list[list[str]], output: Path) -> None:
    if not sets:
        raise Refusal("the downloaded file holds none of the gene sets expected.")
    output.write_text("".join("\t".join(cells) + "\n" for cells in sets), encoding="utf-8")


def gencode(sources: list[Path], output: Path) -> None:
    """A gene's length is that of the union of its exons, which is what reads are counted over."""
    exons: dict[tuple[str, ...], set[tuple[int, int]]] = defaultdict(set)
    with gzip.open(sources[0], "rt", encoding="utf-8") as lines:
        for line in lines:
            cells = line.split("\t")
            if cells[2:3] == ["exon"] and (gene := GTF_GENE.match(cells[8])):
                exons[gene.groups()].add((int(cells[3]), int(cells[4])))
    rows = [
        (gene_id.partition(".")[0], symbol, _covered_bases(spans))
        for (gene_id, symbol), spans in sorted(exons.items())
        if not gene_id.endswith("_PAR_Y")
    ]
    write_table(pd.DataFrame(rows, columns=["ensembl_gene_id", "symbol", "length"]), output)


def _covered_bases(spans: set[tuple[int, int]]) -> int:
    covered = reached = 0
    for start, end in sorted(spans):
        covered += max(0, end - max(start - 1, reached))
        reached = max(reached, end)
    return covered


def cbioportal_panels(sources: list[Path], output: Path) -> None:
    rows = []
    for source in sources:
        lines = source.read_text(encoding="utf-8").splitlines()
        fields = {name.strip(): value for name, _, value in (n.partition(":") for n in lines)}
        rows += [(fields["stable_id"].strip(), gene) for gene in fields["gene_list"].split()]
    write_table(pd.DataFrame(rows, columns=["panel", "gene"]), output)


REFERENCE_FORMATS: dict[str, Callable[[list[Path], Path], None]] = {
    convert.__name__: convert
    for convert in (hgnc, string, msigdb, reactome, panimmune, gencode, cbioportal_panels)
}
