import gc
import os
import sys
from tempfile import NamedTemporaryFile

import pytest

from tests.support import offline, said, unsteady

pytest_plugins = ["tests.support.databases"]

# At import, since another conftest may be loaded, and import `render`, before any hook runs.
if "--reworded" in sys.argv:
    os.environ[said.REWORDED] = "yes"
said.listen()
offline.stay_on_this_machine()
# Games make many short-lived objects, and each full collection walks every library that is loaded.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--reworded", action="store_true", help="garble every message; only tests/wording may then fail")
    parser.addoption("--unsteady", action="store_true", help="disturb the real process's timing, to bring out races")


def pytest_configure(config):
    config.addinivalue_line("markers", "covers(*numbers): the rules in tests/rules/rules.toml that a case checks")
    spool = NamedTemporaryFile(prefix="said-")  # noqa: SIM115
    config.add_cleanup(spool.close)
    os.environ[said.SPOOL] = spool.name
    if config.getoption("--unsteady"):
        os.environ[unsteady.UNSTEADY] = "yes"


@pytest.fixture(autouse=True, scope="module")
def _fresh_ears():
    said.forget()
