import pytest

from ici_assets.errors import IciError
from ici_assets.settings import Settings


def test_settings_as_people_type_them(tmp_path):
    text = "damping:\N{NO-BREAK SPACE}0.5\nfull: yes\ntraining_cohorts: [2019, zürich]\n"
    (tmp_path / "settings.yaml").write_text(text, encoding="cp1252")
    expected = Settings(damping=0.5, full=True, training_cohorts=["2019", "zürich"])
    assert Settings.of_warehouse(tmp_path) == expected


def test_a_setting_given_twice_is_refused(tmp_path):
    (tmp_path / "settings.yaml").write_text("seed: 1\nseed: 2\n")
    with pytest.raises(IciError, match=r"settings.yaml: line 2.*repeated"):
        Settings.of_warehouse(tmp_path)
