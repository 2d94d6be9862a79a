"""Tidy tab-separated tables. The same content gives the same bytes, and so causes no rebuild."""

from pathlib import Path

import pandas as pd

from ici_assets.errors import Refusal

GZIP = {"method": "gzip", "compresslevel": 1, "mtime": 0}


def read_text_table(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)


def write_table(table: pd.DataFrame, path: Path, append: bool = False) -> None:
    if table.empty:
        raise Refusal(f"there is no row to write to {path.name}.")
    table.to_csv(
        path,
        sep="\t",
        index=False,
        mode="a" if append else "w",
        header=not append,
        compression=GZIP if path.suffix == ".gz" else None,
    )
