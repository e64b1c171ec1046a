import pytest

from bot.delivery.transport import SendResult
from plugins.onebot.v11 import result_of
from tests.support.napcat import TIMEOUT
from tests.support.social import LLBOT_TIMEOUT, REFUSED


@pytest.mark.parametrize(
    ("answer", "result"),
    [(TIMEOUT, SendResult.UNKNOWN), (LLBOT_TIMEOUT, SendResult.UNKNOWN), (REFUSED, SendResult.FAILED)],
)
def test_a_send_that_timed_out_may_have_arrived_however_that_is_worded(answer, result):
    assert result_of(answer) is result
