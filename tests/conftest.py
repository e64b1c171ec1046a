import os
from tempfile import NamedTemporaryFile

import pytest

from tests.support import said

pytest_plugins = ["tests.support.databases"]


def pytest_addoption(parser):
    parser.addoption("--reworded", action="store_true", help="garble every message; only tests/wording may then fail")


def pytest_configure(config):
    config.addinivalue_line("markers", "covers(*numbers): the rules in support/rule_numbers.py that a case checks")
    spool = NamedTemporaryFile(prefix="said-")  # noqa: SIM115
    config.add_cleanup(spool.close)
    os.environ[said.SPOOL] = spool.name
    os.environ[said.REWORDED] = "yes" * config.getoption("reworded")
    said.listen()


@pytest.fixture(autouse=True, scope="module")
def _fresh_ears():
    said.forget()
