"""Long answers come a page at a time, and nothing is out of reach."""

import re

import pytest
from sqlalchemy import select

from bot.chat import Incoming
from bot.commands.paging import PAGE, SLACK
from bot.commands.router import route
from bot.sandbox.chat import ACCOUNT, qualified
from bot.store import history, schema
from tests.support.chat import GROUP, Chat
from tests.support.paced import PacedChat
from tests.support.said import said, says

NOTES = 120
# A page, the short answers that ride along, and the headings of its parts.
MOST = PAGE + 3 * SLACK


def long_war(chat):
    """Day 0 has a journal of several pages. Its GM is 甲, who plays, in a second war too."""
    chat.group("GM", ".开团 圣杯 冬木")
    for player in "甲乙":
        chat.group(player, ".报名")
        chat.private(player, f".建卡 角色{player}\n.预设 图书馆 侦察")
    for start in range(0, NOTES, 20):
        chat.private("GM", "\n".join(f".gm 公告 N{number}N{'字' * 150}" for number in range(start, start + 20)))
    chat.private("GM", ".gm 开始")
    return chat


@pytest.fixture
def chat():
    return long_war(Chat())


def notes_in(text):
    return [int(number) for number in re.findall(r"N(\d+)N", text)]


def pages(ask, command):
    found = [ask(command)]
    while says(found[-1], "paging.more"):
        found.append(ask(".下一页"))
    return found


def test_a_long_journal_comes_in_pages_that_hold_every_line_once(chat):
    found = pages(lambda text: chat.ask("GM", text), ".gm 日志 0")
    assert len(found) > 3 and max(map(len, found)) <= MOST
    assert notes_in("".join(found)) == list(range(NOTES))
    assert says(chat.ask("GM", ".下一页"), "paging.nothing")


def test_a_page_reads_no_more_of_the_journal_than_it_shows(chat, monkeypatch):
    parsed, parse = [], history.Entry.model_validate_json
    monkeypatch.setattr(history.Entry, "model_validate_json", lambda text: parsed.append(text) or parse(text))
    chat.ask("GM", "\n".join([".gm 日志 0"] * 15))
    assert len(parsed) <= NOTES // 2


def test_many_listings_in_one_message_share_a_page_and_an_order_among_them_gets_its_receipt(chat):
    progress = chat.ask("GM", ".进度").splitlines()[0]
    first, *later = pages(lambda text: chat.ask("GM", text), ".gm 日志 0\n" * 3 + ".gm 代 角色甲 行动 码头 侦察\n.进度")
    assert len(first) <= MOST and len(said(first, "paging.more")) == 1
    assert says(first, "grail.order", spot="港区·码头") and progress in first
    assert notes_in(first + "".join(later)) == list(range(NOTES)) * 3


@pytest.mark.parametrize("command", [".r 20#3d6+2d8", ".帮助 查询", ".规则 侦察", ".帮助 行动"])
def test_a_group_gets_one_page_at_a_time_too(chat, command):
    def ask(text):
        return chat.group("路人", text, mentioned=True)[GROUP]

    one = ask(command)
    found = pages(ask, "\n".join([command] * 30))
    assert max(map(len, found)) <= MOST
    assert "".join(found).count(one.splitlines()[0]) == 30


def test_the_rest_of_a_private_answer_never_reaches_a_group_another_user_or_a_web_page(chat):
    chat.ask("GM", ".gm 日志 0")
    assert not chat.group("GM", ".下一页").lines
    assert says(chat.ask("甲", ".下一页"), "paging.nothing")
    on_page = Incoming(ACCOUNT, qualified("GM"), None, ".下一页", chat.now, game_id=chat.game_in(GROUP).id)
    assert says(chat.host.receive(on_page).words[0], "paging.nothing")


def test_anyone_in_a_group_can_turn_its_page(chat):
    assert says(chat.group("甲", ".帮助 主持\n" * 30)[GROUP], "paging.more")
    assert says(chat.group("乙", "。下一頁")[GROUP], "lobby.help_topic")


def test_a_gm_who_has_stepped_down_gets_no_further_page(chat):
    chat.ask("GM", ".gm 日志 0")
    chat.ask("GM", ".gm 移交 10001")
    chat.ask("10001", ".接受")
    answer = chat.ask("GM", ".下一页")
    assert says(answer, "host.not_yours") and not notes_in(answer)


def test_a_short_look_or_an_order_in_between_keeps_the_place(chat):
    first = notes_in(chat.ask("GM", ".gm 日志 0"))
    chat.ask("GM", ".gm 总览")
    chat.ask("GM", ".gm 公告 中途")
    assert notes_in(chat.ask("GM", "下一页"))[0] == first[-1] + 1


def test_the_inbox_lists_back_to_its_first_letter(chat):
    for number in range(45):
        chat.private("GM", f".gm 私信 角色甲 第{number}封")
    found = pages(lambda text: chat.ask("甲", text), ".收件箱")
    serials = [line["serial"] for page in found for line in said(page, "lobby.mail_line")]
    assert len(found) == 3 and serials == list(range(serials[0], 0, -1))


def test_a_web_page_shows_a_journal_whole_but_only_one_to_a_message(chat):
    def on_page(text):
        message = Incoming(ACCOUNT, qualified("GM"), None, text, chat.now, game_id=game_id)
        with chat.host.session(chat.now) as session:
            return "\n".join(route(chat.host, session, message, chat.host.read(message)).words)

    game_id = chat.game_in(GROUP).id
    once, twice = on_page(".gm 日志 0"), on_page(".gm 日志 0\n.gm 日志 0")
    assert notes_in(once) == notes_in(twice) == list(range(NOTES))
    assert says(twice, "paging.one_at_a_time") and not says(once, "paging.one_at_a_time")


def test_listings_wait_while_their_reader_has_a_page_on_its_way_but_receipts_do_not(monkeypatch):
    with long_war(PacedChat()).start_pacing(monkeypatch) as chat:
        for _ in range(25):
            chat.private("GM", ".gm 日志 0")
        assert chat.waiting <= 14
        chat.private("GM", ".gm 代 角色甲 行动 码头 侦察")
        assert says(chat.pass_seconds(2)["GM"], "grail.order", spot="港区·码头")
        chat.pass_seconds(30)
        assert len(said("\n".join(line.text for line in chat.sent), "paging.crowded")) == 1
        page = chat.ask("GM", ".下一页") + chat.pass_seconds(20)["GM"]
        assert notes_in(page)[0] == 0 and says(page, "paging.more")


def test_a_flood_of_long_orders_is_all_carried_out_and_acknowledged_in_few_messages(monkeypatch):
    with long_war(PacedChat()).start_pacing(monkeypatch) as chat:
        most = 0
        for number in range(90):
            chat.private("甲", f".行动 码头 部署 N{number}N{'字' * 990}")
            chat.pass_seconds(2)
            most = max(most, chat.waiting)
        chat.pass_seconds(40)
        assert most <= 15 and not chat.waiting
        assert notes_in("\n".join(line.text for line in chat.sent if line.chat == "甲")) == list(range(90))


def test_a_personal_link_is_never_put_off_or_stored(chat):
    chat.host.public_url = "https://example.com"
    answer = chat.ask("GM", ".gm 日志 0\n" + ".gm 没有这条\n" * 25 + ".链接")
    link = re.search(r"https://\S+", answer)[0]
    with chat.host.engine.connect() as db:
        assert link not in db.scalar(select(schema.unread.c.document))


def test_a_script_of_many_riddles_is_paged_and_holds_up_no_receipt(monkeypatch):
    chat = PacedChat()
    chat.group("ST", ".开团 命运 书页")
    for number in range(12):
        chat.private("ST", f".gm 谜题 N{number}N{'题' * 500} | 答案")
    assert notes_in("".join(pages(lambda text: chat.ask("ST", text), ".gm 剧本"))) == list(range(12))
    with chat.start_pacing(monkeypatch):
        for text in [*[".gm 剧本"] * 5, ".gm 时钟 倒着走的怀表"]:
            chat.private("ST", text)
        assert "倒着走的怀表" in chat.pass_seconds(1)["ST"]
