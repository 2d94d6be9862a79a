import pytest

from ici_assets.pipeline.builder import InvalidOutput
from ici_assets.pipeline.workers import in_parallel
from ici_assets.store.tables.inputs import SAMPLES


def invalid(cohort):
    raise InvalidOutput(SAMPLES, "a fault")


def test_a_workers_error_arrives_as_it_was_raised(workers):
    with pytest.raises(InvalidOutput) as raised:
        list(in_parallel(invalid, ["alpha", "beta"]))
    assert str(raised.value) == "samples failed validation and was not stored: a fault"
