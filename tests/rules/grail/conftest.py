import pytest

from tests.support.plain_war import War


@pytest.fixture
def war():
    return War()


@pytest.fixture
def trio():
    return War(3)
