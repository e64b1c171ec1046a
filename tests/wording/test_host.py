"""What the words must name for whoever runs the bot. tests/e2e checks that each is said at the right time."""

import pytest

from bot.messages import render
from rules.core.text.notices import say


def test_the_banner_gives_the_url_and_the_token_to_type_into_napcat():
    banner = render(say("setup.connect", address="127.0.0.1:8080", token="5f1c")).split()
    assert "ws://127.0.0.1:8080/onebot/v11/ws" in banner
    assert banner[banner.index("Token") + 1] == "5f1c"


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        (say("setup.bad_home", home="save", reason="full"), "ZISHI_HOME"),
        (say("setup.bad_database", reason="full"), "ZISHI_DATABASE_URL"),
        (say("setup.bad_database", reason="full"), "zishi restore"),
        (say("setup.cannot_listen", host="127.0.0.1", port=9000, reason="taken"), "PORT=9000"),
    ],
)
def test_a_fault_in_the_setup_names_what_mends_it(fault, named):
    assert named in render(fault)
