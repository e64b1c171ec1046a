"""The tab of people, a person's page, and conversations."""

import html
import re

import pytest
from playwright.sync_api import expect

from rules.core.text.typed import MAX_TEXT
from tests.bot.commands.test_attachments import RED, send
from tests.rules.grail.intel.test_letters import number_of
from tests.support.browser import PHONE
from tests.support.desk import case_number, field, finish_day, gm, play_day, roll_number
from tests.support.grail import GM, choose, war
from tests.support.said import said, says
from tests.support.screen import Seated

FIRST, THE_GM = "person/1", "person/gm"
AWKWARD = "· 无，3 | 从者；\n.gm 结束\n<b>好</b>"


def acquainted():
    """甲's 1号 is 苏白 and 乙's is 林秋. 丙 has met nobody."""
    chat = war("甲乙丙")
    gm(chat, "情报 林秋 苏白 联络"), gm(chat, "情报 苏白 林秋 联络")
    return chat, Seated(chat, "甲"), Seated(chat, "乙")


def talked():
    """The same, but they have stood face to face, and neither knows who the other is."""
    chat = war("甲乙")
    for name in ("林秋", "苏白", "林秋的从者", "苏白的从者"):
        gm(chat, f"效果 {name} 面具 被确认-200")
    for player in "甲乙":
        chat.ask(player, ".行动 公园 区域互动")
    gm(chat, "截止")
    for player in "甲乙":
        choose(chat, player, "grail.meeting.stance", stance="交谈")
    finish_day(chat)
    return chat, Seated(chat, "甲"), Seated(chat, "乙")


def page_of(chat, player, name):
    return f"person/{number_of(chat, player, name)}"


def thread(page, subject=FIRST):
    found = re.findall('<li class="(own|theirs).*?<p class="prose">(.*?)</p>', page.html("people", of=subject), re.S)
    return [(whose, html.unescape(text)) for whose, text in found]


def links(page, tab):
    return re.findall(r'href="[^"]*of=(person/\w+)', page.html(tab))


def test_a_conversation_has_both_directions_in_order_from_chat_and_page():
    chat, lin, su = acquainted()
    chat.ask("甲", ".传信 1号 在吗")
    assert says(su.submit("写信", FIRST, 写信=AWKWARD), "grail.letter.sent")
    chat.ask("甲", ".回信 好")
    assert thread(lin) == [("own", "在吗"), ("theirs", AWKWARD), ("own", "好")]
    assert thread(su) == [("theirs", "在吗"), ("own", AWKWARD), ("theirs", "好")]
    assert "在吗" not in chat.state.model_dump_json()
    assert "在吗" not in Seated(chat, "丙").read("people", of=FIRST)


def test_a_refused_letter_is_in_no_conversation():
    _, lin, su = acquainted()
    assert says(lin.submit("写信", FIRST, 写信="长" * (MAX_TEXT + 1)), "core.too_long")
    assert thread(lin) == thread(su) == []


def test_the_list_has_everyone_known_with_the_latest_conversation_first():
    chat, lin, _ = acquainted()
    gm(chat, "情报 林秋 沈岚 联络")
    assert links(lin, "people") == [FIRST, "person/2", THE_GM]
    for player, words in (("甲", "第一封"), ("甲", "第二封")):
        chat.wait(minutes=1), chat.ask(player, f".传信 2号 {words}")
    assert links(lin, "people") == ["person/2", FIRST, THE_GM]
    assert "第二封" in lin.read("people") and "第一封" not in lin.read("people")


@pytest.mark.parametrize("key", ["2", "0", "01", "苏白", "", "1/1"])
def test_nobody_has_a_page_but_under_the_readers_number(key):
    chat, lin, _ = acquainted()
    for one in (key, *chat.state.units):
        assert not lin.forms(f"person/{one}")
    assert lin.read("people", of=f"person/{key}") == lin.read("people")


def test_only_a_letter_in_the_mail_links_to_its_conversation():
    chat, lin, su = acquainted()
    assert links(su, "mail") == []
    chat.ask("甲", ".传信 1号 在吗\n明晚见")
    assert links(su, "mail") == [FIRST] and FIRST in links(su, "act")
    assert links(lin, "mail") == []


def test_the_dead_read_like_the_living_to_whoever_writes():
    pages = []
    for dead in (False, True):
        chat, lin, su = acquainted()
        if dead:
            gm(chat, "改 苏白 生命 0")
        lin.submit("写信", FIRST, 写信="在吗")
        assert thread(su) == [("theirs", "在吗")] * (not dead) and bool(su.forms(FIRST)) != dead
        pages.append([lin.read("people"), lin.read("people", of=FIRST)])
    assert pages[0] == pages[1]


def test_a_disguise_leaves_the_conversation_with_the_old_look():
    chat, lin, su = talked()
    old = page_of(chat, "甲", "苏白")
    lin.submit("写信", old, 写信="在吗")
    play_day(chat, 甲="图书馆 部署", 乙="学校 部署 易容")
    gm(chat, "情报 林秋 苏白 联络")
    new = page_of(chat, "甲", "苏白")
    assert old != new and {old, new} <= set(links(lin, "people"))
    su.submit("写信", page_of(chat, "乙", "林秋"), 写信="在")
    assert thread(lin, old) == [("own", "在吗"), ("theirs", "在")] and thread(lin, new) == []


def test_a_replay_moves_a_conversation_with_its_persons_number():
    chat = war("甲乙丙")
    chat.ask("甲", ".行动 码头 侦察")
    gm(chat, "截止")
    for place in ("码头", "写字楼区"):
        gm(chat, f"改判 {roll_number(chat, 'grail.log.crowd', place=place)} 失败")
    gm(chat, "发布"), gm(chat, "情报 林秋 沈岚 联络"), gm(chat, "情报 林秋 苏白 联络")
    chat.ask("甲", ".传信 1号 今晚联手"), chat.ask("乙", ".回信 好")
    lin, whole = Seated(chat, "甲"), [("own", "今晚联手"), ("theirs", "好")]
    assert thread(lin) == whole

    gm(chat, f"改判 {roll_number(chat, 'grail.log.find', who='林秋', whom='苏白')} 失败 确认")
    moved = page_of(chat, "甲", "苏白")
    assert moved != FIRST and thread(lin) == [] and thread(lin, moved) == whole
    assert set(links(lin, "mail")) == {moved}


def test_a_rollback_holds_a_letter_until_its_day_comes_again_and_it_is_there_once():
    chat, lin, su = acquainted()
    chat.ask("甲", ".传信 1号 第一天")
    play_day(chat)
    chat.ask("甲", ".传信 1号 第二天")
    gm(chat, "回档 1 确认")
    assert chat.state.day == 1 and thread(su) == [("theirs", "第一天")]
    gm(chat, "继续"), finish_day(chat)
    assert thread(lin) == [("own", "第一天"), ("own", "第二天")]
    assert thread(su) == [("theirs", "第一天"), ("theirs", "第二天")]


def test_a_picture_is_shown_to_both_ends_and_nobody_else():
    chat, lin, su = acquainted()
    send(chat, "甲", ".传信 1号 看 ", RED)
    (token,) = re.findall(r"get=picture&id=(\w+)", lin.html("people", of=FIRST))
    for page, shown in ((lin, True), (su, True), (Seated(chat, "丙"), False)):
        with page.reader() as reader:
            assert bool(reader.picture(token)) == shown


def test_the_gm_is_a_conversation_too():
    chat, lin, su = acquainted()
    lin.submit("问 GM", THE_GM, **{"问 GM": AWKWARD})
    gm(chat, f"裁定 {case_number(chat, '林秋')} 可以")
    lin.submit("报备", THE_GM, 内容="我认识乙")
    gm(chat, "私信 林秋 门外有脚步声")
    assert thread(lin, THE_GM) == [
        ("own", AWKWARD),
        ("theirs", "可以"),
        ("own", "我认识乙"),
        ("theirs", "门外有脚步声"),
    ]
    assert says(chat.ask(GM, ".gm 待办"), "grail.case.written", kind="报备", text="我认识乙")
    assert thread(su, THE_GM) == [] and links(lin, "mail") == [THE_GM] * 2


def test_the_alliance_buttons_follow_how_things_stand():
    chat, lin, su = acquainted()

    def press(page, title):
        assert [name for name, one in page.forms(FIRST).items() if one.form.shape == "button"] == [title]
        return page.submit(title, FIRST)

    assert says(press(lin, "提议结盟"), "grail.alliance.offered")
    assert says(press(lin, "收回结盟的提议"), "grail.alliance.taken_back")
    press(lin, "提议结盟")
    assert says(press(su, "提议结盟"), "grail.alliance.made") and "盟友" in lin.read("people")
    assert says(press(lin, "天亮时解盟"), "grail.alliance.parting")
    assert says(press(lin, "不解盟了"), "grail.alliance.kept")
    press(su, "天亮时解盟"), play_day(chat)
    assert not any(side.allies for side in chat.state.sides.values())


def test_a_gift_and_a_fact_are_sent_from_the_page_and_join_the_conversation():
    chat, lin, su = talked()
    hers = page_of(chat, "甲", "苏白")
    assert says(lin.submit("赠送", hers, 什么="令咒", 多少="2"), "grail.gift.sent", what="令咒", count=2, left=1)
    assert field(chat, "苏白", "令咒") == "5"
    assert says(lin.submit("告知情报", hers), "web.left_empty") and "林秋" not in su.read("people")
    lin.submit("告知情报", hers, 关于谁="自己", 连同="令咒")
    (known,) = said(chat.ask("乙", ".情报 林秋"), "grail.intel.subject")
    assert [clue[0] for clue in known["clues"]] == ["身份", "令咒"]
    (_, gift), (_, told) = thread(su, page_of(chat, "乙", "林秋"))
    assert says(gift, "grail.thread.gift", count=2) and says(told, "grail.thread.told")
    assert [whose for whose, _ in thread(lin, hers)] == ["own", "own"]


def test_everyone_and_every_field_that_the_form_offers_can_be_told():
    chat, lin, _ = talked()
    hers = page_of(chat, "甲", "苏白")
    _, who, more = lin.forms(hers)["告知情报"].form.fields
    for person in (one.value for one in who.options if one.value):
        for extra in (one.value for one in more.options if person in one.only_with or not one.value):
            reply = lin.submit("告知情报", hers, 关于谁=person, 连同=extra)
            assert says(reply, "grail.share.sent"), reply


def test_a_guess_is_for_a_servant_and_keeps_its_first_character():
    chat, lin, _ = talked()
    seat = next(seat for seat, side in chat.state.sides.items() if side.nickname == "乙")
    servant = page_of(chat, "甲", chat.state.servant_of(seat).name)
    assert "猜真名" not in lin.forms(page_of(chat, "甲", "苏白"))
    assert says(lin.submit("猜真名", servant, 真名="叫花子"), "grail.guess.recorded", name="叫花子", left=0)
    assert "猜真名" not in lin.forms(servant) and "叫花子" in lin.read("people", of=servant)


def test_a_line_is_spoken_from_the_first_screen_while_the_talk_lasts():
    chat, lin, _ = talked()
    assert "说一句话" in lin.read("act")
    lin.submit("说一句话", 内容=AWKWARD)
    assert says(chat.heard["乙"], "grail.speech.heard", line=AWKWARD)
    play_day(chat, 甲="图书馆 部署", 乙="学校 部署")
    assert "说一句话" not in lin.read("act")


def test_a_long_letter_typed_while_the_day_turns_is_sent_by_the_first_tap(site, visit):
    desk, lin, su = site.start_game()
    desk.type(".gm 情报 苏白 林秋 联络"), su.type(".传信 1号 在吗")
    player = visit(lin.address, PHONE)
    player.page.get_by_role("link", name="回信").click()
    box, words = player.form("写信").get_by_role("textbox"), "今晚在码头见面，别带人。好" * 50
    expect(box).to_be_in_viewport()
    box.fill(words[:300])

    desk.type(".gm 截止\n.gm 截止\n.gm 发布")
    # A page asks for news every three seconds; the rest is for a busy machine.
    expect(player.page.locator(".sky")).to_contain_text("第2天", timeout=18_000)
    player.page.keyboard.insert_text(words[300:])
    player.form("写信").get_by_role("button", name="寄出").tap()
    expect(player.page.locator(".thread .own .prose")).to_have_text([words])
    expect(box).to_have_value("")
    assert len(words) == 650 and su.read("mail").count(words) == 1
