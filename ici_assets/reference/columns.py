"""Named columns of a tab-separated reference file."""

import csv
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.csv

from ici_assets.errors import Refusal
from ici_assets.files.text import DAMAGE


@contextmanager
def reading_reference(path: Path) -> Iterator[None]:
    """Turn a failure to read `path` into a refusal."""
    try:
        yield
    except FileNotFoundError:
        raise Refusal(f"{path}: it is missing. `ici download reference` gets it.") from None
    except (OSError, UnicodeError, csv.Error, pa.ArrowException, *DAMAGE) as error:
        raise Refusal(f"{path}: this reference file cannot be read: {error}") from error


def read_columns(path: Path, types: Mapping[str, str]) -> pa.Table:
    """The columns that `types` names, with those Arrow types. An empty text cell is ""."""
    with reading_reference(path):
        return pyarrow.csv.read_csv(
            path,
            parse_options=pyarrow.csv.ParseOptions(delimiter="\t"),
            convert_options=pyarrow.csv.ConvertOptions(
                column_types=dict(types), include_columns=list(types)
            ),
        )
