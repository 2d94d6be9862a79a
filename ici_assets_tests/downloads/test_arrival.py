"""What happens around a download: failures, retries, and the files that are already there."""

import socket
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from ici_assets.cli.app import app
from ici_assets.cli.download import run_download
from ici_assets.cohorts.folder import landed_cohorts
from ici_assets.downloads import arrival
from ici_assets.downloads.catalogue import read_catalogue
from ici_assets.errors import IciError
from ici_assets_tests.downloads import published
from ici_assets_tests.downloads.conftest import CUT_SHORT

COUNTS, SERIES = published.cho()


@pytest.fixture
def folder(mirror, places):
    mirror.offer("hgnc", published.hgnc())
    mirror.offer("cho_2020", COUNTS, SERIES)
    return places.landing / "cho_2020"


def test_the_command_lands_a_cohort_as_it_came_and_lists_it(mirror, places, folder):
    environment = places.environment() | {"ICI_MIRROR": f"{mirror.url}/"}
    result = CliRunner().invoke(app, ["download", "cho_2020", "hgnc"], env=environment)
    assert "2 measured samples of 2 patients" in result.output
    assert (folder / "GSE126044_counts.txt.gz").read_bytes() == COUNTS
    assert "Cho et al. 2020" in (folder / "SOURCE.md").read_text()
    assert list(places.landing.iterdir()) == [folder]
    listing = CliRunner().invoke(app, ["download"], env=environment).output
    assert "cho_2020 (landed)" in listing
    assert all(name in listing for name in read_catalogue().reference | read_catalogue().cohorts)


def test_a_cohort_is_not_seen_before_it_is_whole(get, places, folder, monkeypatch):
    seen, read_cohort = [], arrival.read_cohort

    def watched(*arguments):
        seen.append(landed_cohorts(places.landing))
        return read_cohort(*arguments)

    monkeypatch.setattr(arrival, "read_cohort", watched)
    get("hgnc", "cho_2020")
    assert (seen, landed_cohorts(places.landing)) == ([{}], {"cho_2020": folder})


def test_no_network_says_so_and_writes_nothing(places):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mirror = f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(IciError, match=r"cannot be reached.*Check the network") as raised:
            run_download(["reference", "cho_2020"], places, mirror, False)
    assert "Not tried: string_v11.0" in str(raised.value)
    assert "secret" not in str(raised.value)
    assert not places.warehouse.exists()


def test_passing_trouble_is_retried(get, mirror, folder):
    mirror.troubles = [503, CUT_SHORT]
    get("cho_2020")
    assert (folder / "GSE126044_counts.txt.gz").read_bytes() == COUNTS
    assert len(mirror.requests) == 4


@pytest.mark.parametrize(
    ("troubles", "series", "reason"),
    [
        ([None, CUT_SHORT, CUT_SHORT, CUT_SHORT], SERIES, "failed 3 times"),
        ([], None, "answers 404"),
        ([], b"\n<!DOCTYPE html><p>Sign in", "a web page"),
        ([], b"version https://git-lfs.github.com/spec/v1", "a placeholder"),
    ],
)
def test_a_missing_file_lands_nothing(get, mirror, places, troubles, series, reason):
    mirror.offer("cho_2020", COUNTS, series)
    mirror.troubles = troubles
    with pytest.raises(IciError, match=f"cho_2020: .*series_matrix.*{reason}"):
        get("cho_2020")
    assert not places.warehouse.exists()


def test_one_failure_stops_no_other(get, folder):
    with pytest.raises(IciError, match=r"liu_2019: .*404"):
        get("liu_2019", "cho_2020")
    assert (folder / "cohort.yaml").exists()


def test_a_folder_is_replaced_only_by_force(get, mirror, folder):
    (folder / "mine").mkdir(parents=True)
    with pytest.raises(IciError, match="Add --force"):
        get("cho_2020")
    assert (mirror.requests, list(folder.iterdir())) == ([], [folder / "mine"])
    get("cho_2020", force=True)
    assert ((folder / "mine").exists(), (folder / "cohort.yaml").exists()) == (False, True)


def test_a_folder_made_during_the_download_is_kept(get, mirror, folder):
    mirror.on_request = lambda: (folder / "mine").mkdir(parents=True, exist_ok=True)
    with pytest.raises(IciError, match="Add --force"):
        get("cho_2020")
    assert list(folder.iterdir()) == [folder / "mine"]


def test_a_refused_cohort_lands_but_replaces_nothing(get, mirror, folder):
    mirror.offer("cho_2020", COUNTS, published.series_matrix(["Dis_01"], {"outcome": ["R"]}))
    with pytest.raises(IciError, match=r"refused as it stands: .*no column 'patient response'"):
        get("hgnc", "cho_2020")
    (folder / "cohort.yaml").write_text("put right")
    with pytest.raises(IciError, match="is kept"):
        get("cho_2020", force=True)
    assert (folder / "cohort.yaml").read_text() == "put right"


@pytest.mark.parametrize("moved", [(), ("reference",), ("reference", "warehouse")])
def test_real_data_never_joins_simulated_data(mirror, places, folder, tmp_path, moved):
    places.reference.mkdir(parents=True)
    places.simulated_mark.touch()
    elsewhere = replace(places, **dict.fromkeys(moved, tmp_path / "elsewhere"))
    with pytest.raises(IciError, match="simulated"):
        run_download(["hgnc", "cho_2020"], elsewhere, mirror.url, True)
    assert mirror.requests == []


def test_a_wrong_name_or_mirror_is_refused_before_any_request(get, mirror, places):
    with pytest.raises(IciError, match="Did you mean `liu_2019`"):
        get("hgnc", "liu2019")
    with pytest.raises(IciError, match="should begin with http"):
        run_download(["hgnc"], places, mirror.url.removeprefix("http://"), False)
    assert mirror.requests == []


@pytest.mark.parametrize(
    ("members", "reason"),
    [({"../../outside.txt": b"x"}, "damaged"), ({"zeros.txt": bytes(2**25)}, "past the limit")],
)
def test_an_unsafe_archive_lands_nothing(get, mirror, places, monkeypatch, members, reason):
    monkeypatch.setattr("ici_assets.files.limits.COMPRESSION_RATIO", 100)
    mirror.offer("samstein_2019", published.tarball(members))
    with pytest.raises(IciError, match=reason):
        get("samstein_2019")
    assert list(places.warehouse.rglob("*")) == [places.landing]


def test_links_and_zscores_are_not_unpacked(get, mirror, places):
    members = {"LICENSE": b"ODbL", "link": "../..", "data_mrna_zscores_ref_all_samples.txt": b"0"}
    mirror.offer("samstein_2019", published.tarball(members))
    get("samstein_2019")
    landed = {path.name for path in (places.landing / "samstein_2019").iterdir()}
    assert landed == {"LICENSE", "SOURCE.md", "cohort.yaml"}
