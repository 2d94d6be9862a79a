import pytest

from ici_assets.features.signatures import tabular
from ici_assets.features.signatures.own import read_signatures
from ici_assets.reference.genes import GeneNames

NAMES = GeneNames({"CD8A": "CD8A", "FAP": "FAP", "CD274": "CD274", "PDL1": "CD274"}, frozenset())


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "mine.gmt").write_text(text, encoding="utf-16")
        return read_signatures(sorted(tmp_path.iterdir()), NAMES)

    return read


def test_sets_are_paired_turned_and_traced_to_their_studies(read):
    (hot, stroma), _ = read(
        "Hot tumour_UP\tderived_from=Liu_2019+mine\tpdl1\tCD8A\tTYPO\t\t\r\n"
        "HOT_TUMOUR_DN\t\tFAP\r\n\r\n"
        "stroma-down\tna\tFAP\r\n"
    )
    assert (hot.name, hot.direction, hot.weights) == ("user_hot_tumour", 1, {"down": -1})
    assert hot.parts == {"up": ("CD274", "CD8A", "TYPO"), "down": ("FAP",)}
    assert hot.derived_from == ("liu_2019", "mine")
    assert (stroma.name, stroma.direction, stroma.weights) == ("user_stroma", -1, {})
    again, _ = tabular.own_signatures(
        tabular.described([hot, stroma]), tabular.members([hot, stroma])
    )
    assert (again.parts, again.weights) == (hot.parts, {"up": 1, "down": -1})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b\t\tFAP\nA_B\t\tCD8A\n", "both be user_a_b"),
        ("a\t\tFAP\nb\t\tActb1\n", "'b' names no human gene"),
        ("--\t\tFAP\n", "needs a name"),
        ("a,na,FAP\n", "separated by tabs"),
        ("a\tCD8A\tFAP\n", "second column"),
        ("".join(f"s{number}\t\tFAP\n" for number in range(200)), "201 signatures"),
    ],
    ids=["same name", "no gene", "no name", "commas", "no description", "too many"],
)
def test_a_file_that_would_be_misread_is_refused_alone(read, tmp_path, text, message):
    (tmp_path / "earlier.gmt").write_text("good_up\t\tCD8A\n")
    [good], refused = read(f"Good_DN\t\tFAP\n{text}")
    assert good.parts == {"up": ("CD8A",)}
    assert message in refused[tmp_path / "mine.gmt"]
