import os
import sys
from pathlib import Path

import pytest

os.environ.setdefault("BRODILKA_COMPILE", "wait")  # it is the machine code that these tests are of


@pytest.fixture(scope="session")
def shared_data():
    """The folder of levels made by other people."""
    if not os.environ.get("BRODILKA_DATA"):
        pytest.skip("BRODILKA_DATA does not name a folder of other people's levels")
    return Path(os.environ["BRODILKA_DATA"])


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux" or not os.environ.get("DISPLAY"):
        pytest.skip("needs an X display; run the tests under xvfb-run")
