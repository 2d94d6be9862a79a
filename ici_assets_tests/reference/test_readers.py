import pytest

from ici_assets.errors import Refusal
from ici_assets.reference.files import ReferenceFiles
from ici_assets.reference.gene_lengths import read_gene_lengths
from ici_assets.reference.gene_panels import read_gene_panels
from ici_assets.reference.gene_sets import read_gmt
from ici_assets.reference.genes import read_gene_names
from ici_assets.reference.network import read_edges
from ici_assets_tests.shared_data import SHARED, needs_real_data


@pytest.fixture
def written(tmp_path):
    def write(text):
        (path := tmp_path / "file.tsv").write_text(text.replace(" ", "\t"))
        return path

    return write


def test_every_kind_of_identifier(genes):
    forms = ["CD8A", " cd8a", "CD8", "P32", "900", "900.0", "ENSG00000000001.6_PAR_Y", "?|900"]
    assert set(genes.approve([*forms, "ENSGR0000000001.2"])) == {"CD8A"}
    assert genes.approve(["MLL2", "HLA.A", "c10orf54"]) == ["KMT2D", "HLA-A", "VSIR"]
    assert genes.approve(["SHARED", "GONE", "", "nothing"]) == [None] * 4
    assert ("CD8A" in genes.protein_coding, "XIST" in genes.protein_coding) == (True, False)


def test_edges_are_listed_once_with_their_best_score(written, genes):
    path = written("gene_a gene_b score\nTP53 CD8 700\nCD8A TP53 900\nCD8 CD8A 999\nZZ GZMB 800\n")
    assert read_edges(path, genes).to_numpy().tolist() == [
        ["CD8A", "TP53", 900],
        ["GZMB", "ZZ", 800],
    ]


def test_gene_sets(written, genes):
    path = written("\ufeffB about TP53 CD8 CD8A nothing \r\n\nA about MLL2\n")
    assert read_gmt(path, genes) == {"A": ("KMT2D",), "B": ("CD8A", "TP53")}
    with pytest.raises(Refusal, match="line 2 defines 'A' again"):
        read_gmt(written("A x TP53\nA x CD8A\n"), genes)
    with pytest.raises(Refusal, match="separated by tabs"):
        read_gmt(written("A,x,TP53\n"), genes)


def test_the_linked_ensembl_gene_gives_the_length(written, genes):
    path = written("ensembl_gene_id symbol length\nENSG00000000001  10\nE2 CD8A 99\nE3 MLL2 30\n")
    assert read_gene_lengths(path, genes).to_dict() == {"CD8A": 10, "KMT2D": 30}


def test_panels(written, genes):
    path = written("panel gene\nA MLL2\nA ZZ\nB TP53\n")
    assert read_gene_panels(path, genes) == {"A": {"KMT2D", "ZZ"}, "B": {"TP53"}}


def test_a_missing_or_wrong_file_is_refused(tmp_path, written):
    with pytest.raises(Refusal, match="`ici download reference` gets it"):
        read_gene_names(ReferenceFiles(tmp_path).hgnc)
    with pytest.raises(Refusal, match="cannot be read"):
        read_gene_names(written("a b\n1 2\n"))


@needs_real_data
def test_the_complete_hgnc_set():
    genes = read_gene_names(SHARED / "as_downloaded" / "hgnc" / "hgnc_complete_set.txt.gz")
    assert genes.approve(["NCRNA00181", "925", "ENSG00000141510.3"]) == ["A1BG-AS1", "CD8A", "TP53"]


@needs_real_data
def test_the_real_reference_files():
    files = ReferenceFiles(SHARED / "reference")
    genes = read_gene_names(files.hgnc)
    assert len(read_edges(files.string_edges, genes)) == 411_972
    assert len(read_gmt(files.reactome, genes)) == 1554
    assert read_gene_lengths(files.gene_lengths, genes)["TSPAN6"] == 4536
    assert len(read_gene_panels(files.gene_panels, genes)["IMPACT341"]) == 341
