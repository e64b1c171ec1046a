import pytest

from bot import identity
from bot.store import members


@pytest.mark.parametrize(
    ("entry", "user", "listed"),
    [
        ("1002", "qq:1002", True),
        ("1002", "telegram:1002", False),
        ("qq:1002", "qq:1002", True),
        ("qq:1002", "telegram:qq:1002", False),
        ("Telegram:1002", "telegram:1002", True),
        ("telegram:1002", "qq:1002", False),
        ("wxid_a", "wechat:wxid_a", True),
        ("wxid_a", "wechat:wxid_b", False),
        ("@ann:example.org", "matrix:@ann:example.org", True),
        ("matrix:@ann:example.org", "matrix:@ann:example.org", True),
    ],
)
def test_whom_an_entry_of_superusers_means(entry, user, listed):
    assert identity.is_listed(user, [entry]) is listed


def test_a_colon_in_either_part_mixes_nobody_up():
    one, other = identity.qualify("a:b", "c"), identity.qualify("a", "b:c")
    assert one != other and (identity.bare(one), identity.bare(other)) == ("c", "b:c")


def test_a_seat_comes_from_the_bare_id():
    assert members.seat_for("qq:1002") == members.seat_for("telegram:1002") == "sb281bc2c61"
