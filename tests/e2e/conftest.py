import pytest

from tests.support.napcat import NapCat
from tests.support.process import Bot


@pytest.fixture
def bot(tmp_path, database_url):
    with Bot(tmp_path, database_url) as running:
        running.inject("distrust_kept_states()")
        yield running
        print(running.log[-4000:])


@pytest.fixture
def qq(bot):
    with NapCat(bot) as client:
        yield client
