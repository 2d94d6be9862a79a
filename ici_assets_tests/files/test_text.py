import gzip

import pytest

from ici_assets.files.text import HEAD_BYTES, open_text


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "file").write_bytes(content)
        with open_text(tmp_path / "file", "file") as stream:
            return stream.read()

    return read


@pytest.mark.parametrize(
    ("cell", "encoding"),
    [
        *(("≥50%", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        ("\N{MINUS SIGN}1", "utf-8"),
        ("encoding: cp1252 côlon", "utf-8"),
        *((cell, "cp1252") for cell in ("±", "5°", "côlon")),
    ],
)
def test_symbols_do_not_mislead_about_the_encoding(read, cell, encoding):
    text = f"{cell},x\n" + f"S1,{cell}\n" * 20
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_character_may_straddle_the_end_of_the_head(read, pack):
    text = "a" * (HEAD_BYTES - 1) + "ôa"
    assert read(pack(text.encode())) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_long_file_is_read_wherever_its_head_ends(read, encoding):
    for padding in range(6):
        text = "x" * padding + "é,転移\n" * 40_000
        assert read(f"\N{BYTE ORDER MARK}{text}".encode(encoding)) == text
