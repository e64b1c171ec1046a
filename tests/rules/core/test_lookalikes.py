"""A name opens lines without a bar, so it may not pass for the bot's words or for somebody else."""

import pytest

from rules.core import engine
from rules.core.model.state import Input
from rules.core.text.lookalikes import heading_fault, name_fault, shown_nickname
from tests.support import fate
from tests.support.chat import GROUP, Chat
from tests.support.grail import GM, lobby, war
from tests.support.said import said, says

MISLEADING = {
    "unseen": [
        "\u3164",
        "林\u3164秋",
        "\u2800",
        "\uffa0",
        "\u115f",
        "林\u200b秋",
        "林秋\u202e",
        "林\u200d秋",
        "林秋\ufe0f",
    ],
    "label": ["2号（Saber）", "２號(Saber)", "2 号", "2号·Saber", "②号", "三号", "某人", "按默认", "截止", "剩余从者"],
    "title": ["ＧＭ公告", "G.M", "冬木GM", "Ԍм", "ɢᴍ", "𝐆𝐌", "ＳＴ", "ST公告", "系統", "系统提示", "子时", "公告"],
    "symbol": ["林秋（Saber）", "【冬木】", "林秋：走", "林秋」", "▶林", "1.潜伏", "#7林", ".ra", "/ban", "@全体成员"],
}
ORDINARY = ["间桐樱", "远坂·凛", "Emiya", "十三", "Gmork", "Stella", "St. John", "葛木 宗一郎", "Zoë", "Zoe\u0308"]
ORDINARY += [
    "O'Brien",
    "Jean-Luc",
    "人造人18号",
    "子时雨",
    "系统工程师",
    "アルトリア・ペンドラゴン",
    "김민수",
    "猫❤️",
    "👩‍🚀",
]


@pytest.mark.parametrize(("fault", "name"), [(fault, name) for fault, names in MISLEADING.items() for name in names])
def test_a_misleading_name_is_known_for_what_it_is(fault, name):
    assert name_fault(name) == fault


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_name_serves_for_anything(name):
    assert not name_fault(name) and not heading_fault(name)
    assert shown_nickname(name, "10001") == name


@pytest.mark.parametrize("name", ["2号（Saber）", "ＧＭ公告", "\u3164", "林\u3164秋"])
@pytest.mark.parametrize(
    ("table", "user", "command"),
    [
        (lobby, "甲", ".建卡 {}"),
        (lobby, "甲", ".改名 「{}」"),
        (war, GM, ".gm 改 林秋 名字 {}"),
        (war, GM, ".gm 改 林秋的从者 名字 {}"),
        (war, GM, ".gm 改 林秋 物品 +{}=一块石头"),
        (war, GM, ".gm 加人 {}"),
        (war, GM, ".gm 效果 码头 {} 被发现-20"),
        (fate.Table, "林秋", ".改名 {}"),
        (fate.Table, "林秋", ".申请能力 1 {} 重击"),
        (fate.Table, fate.ST, ".gm 改 林秋 名字 {}"),
        (fate.Table, fate.ST, ".gm 使魔 能力 1 {} 重击"),
    ],
)
def test_it_is_refused_wherever_a_name_is_given_with_an_example_that_works(table, user, command, name):
    chat = table()
    before = chat.state
    (refusal,) = said(chat.ask(user, command.format(name)), "names.misleading")
    assert chat.state == before
    chat.ask(user, refusal["example"])
    assert chat.last_result.accepted


@pytest.mark.parametrize(
    ("name", "opens"),
    [("冬木（二）", True), ("GM的第一团", True), ("第五次：冬木", True), ("2号桌", True)]
    + [(name, False) for name in ("冬木】GM", "系统", "ＧＭ 公告", "\u3164", ".jrrp", "冬木｜报告")],
)
def test_a_games_name_is_no_false_heading(name, opens):
    assert says(Chat().group(GM, f".开团 圣杯 {name}")[GROUP], "lobby.opened" if opens else "names.misleading")


@pytest.mark.parametrize(
    ("nickname", "shown"),
    [
        ("林秋（请假）", "林秋（请假）"),
        ("林\u202e秋\n\u3164 在", "林秋 在"),
        ("\u3164\u200d", "10001"),
        ("GM", "「GM」"),
        ("「GM」", "「GM」"),
        ("2号（Saber）", "「2号（Saber）」"),
        ("【冬木】你好", "「【冬木】你好」"),
        ("甲」：好「", "「甲』：好『」"),
    ],
)
def test_a_nickname_that_would_mislead_is_shown_as_a_quotation(nickname, shown):
    assert shown_nickname(nickname, "10001") == shown


def test_only_a_gm_goes_by_that_title():
    chat = Chat()
    assert says(chat.group("GM小王", ".开团 圣杯 冬木")[GROUP], "lobby.opened", gm="GM小王")
    assert says(chat.group("GM小李", ".报名")[GROUP], "grail.joined", name="「GM小李」")


def test_a_name_that_the_release_accepted_stands_when_its_input_is_read_again():
    chat = lobby()
    game = chat.game_in(GROUP)
    seat = next(iter(game.state.sides))
    given = Input(verb="create", actor=seat, text="2号（Saber）", at=chat.now, vetted=True)
    assert engine.apply(game.ruleset, game.state, game.pack, given).state.units[seat].name == "2号（Saber）"
