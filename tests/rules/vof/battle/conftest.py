import pytest

from tests.support.said import forget


@pytest.fixture(autouse=True)
def _fresh_ears():
    """The dice repeat, so another test's chosen attack would be found again within this one's automatic attack."""
    forget()
