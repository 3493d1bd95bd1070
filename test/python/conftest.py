import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import diorama

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "examples/python"))


@pytest.fixture
def scene():
    with diorama.Scene() as made:
        yield made


@pytest.fixture
def tracer():
    with diorama.Engine.trace() as made:
        yield made


@pytest.fixture(scope="session")
def shared_engine():
    with diorama.Engine() as made:
        yield made


@pytest.fixture
def engine(shared_engine):
    """One for all the tests, since its pipelines take long to compile."""
    shared_engine.leave_scene()
    return shared_engine


@pytest.fixture
def run_program(tmp_path):
    """In a process of its own, which must end well and with nothing on standard error."""

    def run(text):
        command = [sys.executable, "-X", "faulthandler", "-W", "ignore::DeprecationWarning"]
        done = subprocess.run(
            [*command, "-c", textwrap.dedent(text)],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=60,
        )
        complaints = [line for line in done.stderr.splitlines() if "XDG_RUNTIME_DIR" not in line]
        assert (done.returncode, complaints) == (0, []), done.stdout
        return done.stdout

    return run
