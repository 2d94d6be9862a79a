"""The garbage collector's setting, for the processes that are this program's own."""

import atexit
import gc


def collect_seldom() -> None:
    """By default it walks the libraries' objects again and again, for an eighth of start-up."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # and for longer still at exit
