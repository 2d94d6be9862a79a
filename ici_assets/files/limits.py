"""How large an input may be."""

from ici_assets.errors import Refusal

GENES = 250_000
SAMPLES = 20_000
MATRIX_CELLS = 1_000_000_000
CLINICAL_CELLS = 20_000_000
VARIANTS = 10_000_000
# A spreadsheet may export every one of its 2**20 rows.
SHEET_LINES = 2**20
LINE_CHARACTERS = 2**24
TEXT_BYTES = 16 * 2**30
WORKBOOK_BYTES = 2**30
WORKBOOK_CELLS = 50_000_000
CONFIG_BYTES = 2**20

# Real tables shrink 3 to 30 times. Small files may shrink more and do no harm.
COMPRESSION_RATIO = 250
HARMLESS_BYTES = 2**24


def within(source: str, amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Refusal(f"{source}: it is past the limit of {limit:,} {what}.")


def within_unpacked(source: str, unpacked: int, packed: int, limit: int) -> None:
    within(source, unpacked, limit, "bytes once unpacked")
    if unpacked > max(HARMLESS_BYTES, packed * COMPRESSION_RATIO):
        raise Refusal(
            f"{source}: it unpacks to more than {COMPRESSION_RATIO} times its size, which is past "
            "the limit. If it is real data, unpack it first."
        )
