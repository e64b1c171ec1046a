import pytest

from tests.support.gateway import Gateway
from tests.support.site import PUBLIC_URL


@pytest.fixture
def qq(tmp_path):
    with Gateway() as gateway, gateway.new_bot(tmp_path, ZISHI_PUBLIC_URL=PUBLIC_URL) as bot:
        bot.inject("runtime().illustrate_report = None")
        yield gateway.wait_ready()
        assert "ERROR" not in bot.log
