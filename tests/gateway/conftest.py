from datetime import UTC, datetime, timedelta

import pytest

from tests.support.gateway import Gateway


class Clock:
    def __init__(self):
        self.now = datetime(2027, 1, 4, 2, tzinfo=UTC)

    def __call__(self):
        return self.now

    def pass_seconds(self, seconds):
        self.now += timedelta(seconds=seconds)


@pytest.fixture
def qq():
    with Gateway(Clock()) as gateway:
        yield gateway
