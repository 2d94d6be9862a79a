import os
import signal
import subprocess
import sys

import pytest
from joblib import cpu_count

from ici_assets.pipeline.builder import InvalidOutput
from ici_assets.pipeline.workers import in_parallel
from ici_assets.store.tables.inputs import SAMPLES


def invalid(cohort):
    raise InvalidOutput(SAMPLES, "a fault")


def test_a_workers_error_arrives_as_it_was_raised(workers):
    with pytest.raises(InvalidOutput) as raised:
        list(in_parallel(invalid, ["alpha", "beta"]))
    assert str(raised.value) == "samples failed validation and was not stored: a fault"


STOPPED_WHILE_STARTING = """
import signal, time
from ici_assets.pipeline.workers import in_parallel

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        list(in_parallel(time.sleep, [60, 60]))
    except KeyboardInterrupt:
        print("stopped")
else:
    print("a worker is starting", flush=True)
    time.sleep(1)
"""


def test_ctrl_c_while_the_workers_start_prints_no_traceback(workers, tmp_path):
    if cpu_count() < 2:
        pytest.skip("one core starts no workers")
    (script := tmp_path / "script.py").write_text(STOPPED_WHILE_STARTING)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, script], start_new_session=True, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate()
    assert "stopped" in output
    assert "Traceback" not in errors
