import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

# In the background, commands would inherit the ignoring of Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def command():
    """Runs the command that the package installs, and gives its JSON answers."""

    def run(*words):
        line = [sys.executable, "-m", "tilewright", *map(str, words), "--format", "json"]
        output = subprocess.run(line, check=True, capture_output=True, text=True).stdout
        return [json.loads(record) for record in output.splitlines()]

    return run
