"""A game moves to a bot that knows nobody, and each person claims their place."""

from datetime import timedelta

import pytest

from bot.chat import Incoming
from bot.chronicle import plain, sealing
from bot.games.moving import issue_gm_code
from bot.sandbox.chat import ACCOUNT, qualified
from bot.store import hours, links, nudges, schema
from plugins.web import links as web_links
from rules.core.text.notices import Refusal
from tests.support.chat import GROUP, shanghai
from tests.support.desk import gm, play_day, rolls
from tests.support.fate import ST, Table
from tests.support.grail import GM, lobby, war
from tests.support.official import Official, codes_in
from tests.support.said import said, says


def freeze(chat, *undelivered, **span):
    """The account goes silent, with the mail of these last commands of the GM's still unsent."""
    for command in undelivered:
        chat.host.receive(Incoming(ACCOUNT, qualified(GM), None, command, chat.now))
    with chat.host.session(chat.now) as session:
        links.mark_heard(session.db, ACCOUNT, chat.now.timestamp())
    chat.now += timedelta(**span)
    return chat


def hosts_code(chat):
    with chat.host.session(chat.now) as session:
        return issue_gm_code(session, 1)


def seat_codes(text):
    return {nickname: code for nickname, *_, code in said(text, "moving.codes")[0]["rows"]}


def arrive(chat, gm=GM):
    bot = Official(chat)
    return bot, seat_codes(bot.ask(gm, f".gm 迁移 {hosts_code(chat)}"))


def settle_in(bot, codes, gm=GM):
    bot.group(gm, ".迁入")
    for name, code in codes.items():
        assert says(bot.ask(name, code), "moving.welcome")
    return bot


def test_a_claim_brings_the_seat_its_hours_its_mail_and_its_question():
    chat = war()
    chat.ask("甲", ".在线 20:00-23:00")
    seats = {one.user_id: one.seat for one in chat.members_of(chat.game_in(GROUP))}
    bot, codes = arrive(freeze(chat, ".gm 私信 林秋 门外有人", ".gm 开战 林秋 苏白", ".gm 公告 全城停电", days=5))
    bot.ask(GM, ".gm 私信 林秋 窗外也有")
    assert bot.heard.chats == {GM}

    heard = bot.private("甲", codes["甲"])
    assert bot.seat_of("甲") == seats["甲"]
    assert 0 <= heard["甲"].index("门外有人") < heard["甲"].index("窗外也有")
    assert len(said(heard["甲"], "grail.declare.question")) == 1
    assert says(heard[GM], "moving.claimed", name="林秋", by=bot.tag("甲"), left=1)
    with chat.host.engine.connect() as db:
        assert hours.of_user(db, bot.id_of("甲")) == hours.of_user(db, qualified("甲")) != []
    assert says(bot.ask("甲", "1"), "core.chosen")
    assert "门外有人" not in bot.ask("乙", codes["乙"])

    group = bot.group(GM, ".迁入")[GROUP]
    assert "全城停电" in group and says(group, "moving.host_issued") and "林秋" not in group
    assert says(chat.ask("甲", ".角色"), "host.no_game")


@pytest.mark.parametrize("house", [(), ("掉线顺延 关", "回应时限 1小时")])
def test_nothing_runs_out_until_everyone_is_back(house):
    chat = war(house=house)
    gm(chat, "开战 林秋 苏白")
    bot, codes = arrive(freeze(chat, days=5))
    asked = [prompt.key for prompt in bot.game().state.prompts]
    bot.group(GM, ".迁入")
    assert says(bot.ask("甲", codes["甲"]), "grail.declare.question")
    assert bot.wait(days=5).chats == set()

    heard = bot.private("乙", codes["乙"])
    assert says(heard[GROUP], "core.resumed") and says(heard["甲"], "moving.still_asked")
    bot.wait(minutes=55)
    state = bot.game().state
    assert len(asked) == 2 and [prompt.key for prompt in state.prompts] == asked
    assert (state.day, state.period, state.paused_at) == (1, "orders", None)
    assert state.times.deadline >= shanghai("2027-01-14 24:00")


def test_a_riddle_keeps_the_time_that_it_had():
    table = Table().start("掉线顺延 关", pose="小说")
    left = table.state.deadline - table.now
    bot, codes = arrive(freeze(table, days=9), ST)
    settle_in(bot, codes, ST)
    assert bot.game().state.deadline == table.now + left
    assert len(said(bot.heard[GROUP], "moving.claimed_openly")) == 3


def test_the_gm_need_not_wait_and_their_own_pause_stays():
    bot, codes = arrive(freeze(war(), days=1))
    bot.ask(GM, ".gm 继续")
    assert bot.game().state.paused_at is None
    bot.ask(GM, ".gm 暂停")
    assert settle_in(bot, codes).game().state.paused_at


@pytest.mark.parametrize("asked_before", [True, False])
def test_a_question_for_an_unclaimed_seat_outlasts_its_hour_when_the_gm_goes_on(asked_before):
    battle = ".gm 开战 林秋 苏白"
    bot, codes = arrive(freeze(war(house=["回应时限 1小时"]), *[battle] * asked_before, minutes=1))
    bot.ask(GM, ".gm 继续" if asked_before else f".gm 继续\n{battle}")
    bot.wait(hours=5)
    assert [one["round"] for one in said(bot.ask("甲", codes["甲"]), "grail.declare.question")] == [1]
    assert says(bot.ask("甲", "1"), "core.chosen")


def test_nudges_follow_a_claim_and_no_stand_in_keeps_an_address():
    chat = war()
    with chat.host.engine.begin() as db:
        for name, address in (("甲", "a@example.org"), ("乙", "b@example.org")):
            nudges.set_target(db, nudges.Target(qualified(name), "email", address))
    bot, codes = arrive(chat)
    bot.ask("甲", codes["甲"])
    bot.ask("新", codes_in(bot.ask(GM, ".gm 换人 苏白 邀请码"))[0])
    with chat.host.engine.connect() as db:
        kept = {one.user_id: one.target[0] for one in nudges.targets(db)}
    assert kept == {qualified("甲"): "a", qualified("乙"): "b", bot.id_of("甲"): "a"}


def test_the_gm_sees_who_is_missing_and_issues_a_code_again():
    bot, codes = arrive(war())
    bot.group("甲", ".账号", nickname="阿甲")
    assert says(bot.ask(GM, ".gm 迁移"), "moving.progress", no_group=True)
    settle_in(bot, {"甲": codes["甲"]})
    bot.group("甲", ".账号", nickname="阿甲")
    rows = said(bot.ask(GM, ".gm 迁移"), "moving.row")
    assert [(row["name"], row["by"]) for row in rows] == [("林秋", f"阿甲（{bot.tag('甲')}）"), ("苏白", "")]
    assert says(bot.ask(GM, ".gm 迁移 重发 林秋"), "moving.nothing_to_reissue")
    again = seat_codes(bot.ask(GM, ".gm 迁移 重发 苏白"))
    assert says(bot.ask("乙", codes["乙"]), "people.no_such_code")
    assert says(bot.ask("乙", again["乙"]), "moving.welcome", name="苏白")
    assert says(bot.ask(GM, ".gm 迁移"), "delivery.already_here")


def full_width(text):
    return "".join(chr(ord(one) + 0xFEE0) for one in text)


@pytest.mark.parametrize(
    "spell",
    [
        lambda code: full_width(code.lower()),
        lambda code: f"給 甲（林秋）：。認領 「{code}」",
        lambda code: f"{code}\n.待办",
        lambda code: f".认领{code[3:].replace('-', '')}",
        lambda code: f"我的码是\n{code.replace('-', ' ').replace('0', 'o').replace('1', 'l')}。",
    ],
)
def test_a_code_is_taken_as_people_send_it(spell):
    bot, codes = arrive(war())
    assert says(bot.ask("甲", spell(codes["甲"])), "moving.welcome", name="林秋")


def test_a_code_serves_once_and_nobody_gets_two_places():
    bot, codes = arrive(war())
    with bot.host.engine.connect() as db:
        stored = str([db.execute(table.select()).all() for table in schema.metadata.sorted_tables])
    assert "林秋" in stored and codes_in(stored) == []
    assert says(bot.ask("甲", " ".join(codes.values())), "people.one_code", several=True)
    assert says(bot.ask(GM, codes["甲"]), "moving.cannot_claim")
    bot.ask("甲", codes["甲"])
    assert says(bot.ask("贼", codes["甲"]), "people.no_such_code")
    assert says(bot.ask("甲", codes["乙"]), "moving.cannot_claim")
    assert says(bot.chat.ask("乙", codes["乙"]), "people.other_bot")
    assert says(bot.ask("乙", codes["乙"]), "moving.welcome", name="苏白")


def test_five_wrong_codes_stop_one_sender_for_half_an_hour():
    bot, codes = arrive(war())
    for _ in range(5):
        assert says(bot.ask("甲", "ZS-2222-2222-2222"), "people.no_such_code")
    assert says(bot.ask("甲", codes["甲"]), "people.too_many_tries")
    assert says(bot.ask("乙", codes["乙"]), "moving.welcome")
    bot.wait(minutes=30)
    assert says(bot.ask("甲", codes["甲"]), "moving.welcome")


@pytest.mark.parametrize("said_as", ["{}", ".认领 {}", ".gm 迁移 {}", "是这个吗 {} ？"])
def test_a_code_in_a_group_is_void(said_as):
    chat = war()
    bot, exposed = Official(chat), hosts_code(chat)
    assert says(bot.group(GM, said_as.format(exposed))[GROUP], "people.voided")
    assert says(bot.ask("贼", exposed), "people.no_such_code")

    bot, codes = arrive(chat)
    heard = bot.group("甲", said_as.format(codes["甲"]))
    assert says(heard[GM], "people.voided_for_gm", name="林秋") and "林秋" not in heard[GROUP]
    assert says(bot.ask("贼", codes["甲"]), "people.no_such_code")


def test_only_the_gm_brings_the_game_into_a_group_and_only_into_a_free_one():
    bot, codes = arrive(war())
    bot.ask("甲", codes["甲"])
    for name in ("甲", "贼"):
        assert says(bot.group(name, ".迁入")[GROUP], "moving.nothing_to_bring")
    bot.group("别人", ".开团 命运", "别的群")
    assert says(bot.group(GM, ".迁入", "别的群")["别的群"], "moving.group_taken")
    assert says(bot.group(GM, ".迁入")[GROUP], "moving.brought_in")
    assert says(bot.group("乙", ".进度")[GROUP], "grail.progress.running")


def test_the_hosts_code_asks_which_gm_and_the_other_gets_a_code():
    chat = war()
    gm(chat, "协管 副")
    chat.ask("副", ".接受")
    bot = Official(chat)
    (asked,) = said(bot.ask("副", hosts_code(chat)), "moving.which_gm")
    codes = seat_codes(bot.ask("副", str(asked["names"].index("副") + 1)))
    assert codes.keys() == {"甲", "乙", GM}
    assert says(bot.ask("副", f".gm 移交 {GM}"), "moving.heir_unclaimed")
    settle_in(bot, codes, "副")
    assert "林秋" in bot.ask(GM, ".gm 总览")


def test_pages_work_before_and_after_the_claim():
    chat = war()
    chat.host.public_url = "https://zishi.example"
    chat.ask("甲", ".链接")
    token = chat.last_result.replies[0].link
    bot, codes = arrive(chat)

    def on_the_page(text):
        with chat.host.session(chat.now) as session:
            link = web_links.find(session.db, token)
            message = Incoming(bot.account, link.user_id, None, text, chat.now, game_id=link.game_id)
            return chat.host.carry_out(session, message, chat.host.read(message)).words[0]

    assert says(on_the_page(".行动 码头 部署 布下结界"), "grail.receipt", heading="recorded")
    assert says(on_the_page(codes["乙"]), "people.not_on_a_page")
    bot.ask("甲", codes["甲"])
    assert "布下结界" in on_the_page(".行动") and "布下结界" in bot.ask("甲", ".行动")


def test_the_dice_the_past_and_the_chronicle_survive():
    stayed, chat = war(), war()
    for one in (stayed, chat):
        play_day(one, 甲="码头 侦察")
    play_day(stayed, 甲="学校 侦察")
    bot = settle_in(*arrive(freeze(chat, days=3)))
    bot.ask("甲", ".行动 学校 侦察")
    bot.ask(GM, ".gm 截止\n.gm 截止\n.gm 发布")
    rolled = said(bot.ask(GM, ".gm 日志 2"), "gm.roll")
    assert rolled and [one["value"] for one in rolled] == [one["value"] for one in rolls(stayed, 2)]

    number = next(one["number"] for one in said(bot.ask(GM, ".gm 日志 1"), "gm.roll") if one["chance"])
    bot.ask(GM, f".gm 改判 {number} 1 确认")
    assert says(bot.ask(GM, ".gm 日志 1"), "gm.roll", forced=True)
    bot.ask(GM, ".gm 撤销 确认")
    assert not says(bot.ask(GM, ".gm 日志 1"), "gm.roll", forced=True)
    assert (bot.game().state.day, bot.game().state.paused_at) == (3, None)
    bot.ask(GM, ".gm 回档 1 确认")
    assert bot.game().state.day == 1 and "林秋" in bot.ask("甲", ".角色")

    bot.ask(GM, ".gm 结束 确认")
    with chat.host.engine.connect() as db:
        sealed = sealing.load(db, 1)
    assert sealed.chronicle.gms == [GM] and [role.players for role in sealed.chronicle.cast] == [["甲"], ["乙"]]
    assert not plain.check(sealed.text).wrong
    with pytest.raises(Refusal):
        hosts_code(chat)


def test_a_gm_who_can_still_write_moves_the_game_there_and_back():
    chat = war()
    bot = Official(chat)
    (code,) = codes_in(chat.ask(GM, ".gm 迁移 取码"))
    assert says(chat.ask(GM, code), "moving.same_bot")
    codes = seat_codes(bot.ask(GM, code))
    assert says("".join(line.text for line in chat.deliver()), "moving.gone")
    settle_in(bot, {"甲": codes["甲"]})

    (code,) = codes_in(bot.ask(GM, ".gm 迁移 取码"))
    back = seat_codes(chat.ask(GM, code))
    assert says(chat.ask("乙", codes["乙"]), "people.no_such_code")
    chat.group(GM, ".迁入")
    for name in "甲乙":
        chat.ask(name, back[name])
    assert "苏白" in chat.ask("乙", ".角色") and chat.state.paused_at is None
    assert says(bot.ask("甲", ".角色"), "host.no_game")


def test_another_official_bot_knows_nobody_either():
    first = Official().lobby()
    second = Official(first.chat, app="2040")
    codes = seat_codes(second.ask("主持", hosts_code(first.chat)))
    assert "林秋" in settle_in(second, codes, "主持").ask("甲", ".角色")


def test_on_the_same_platform_the_code_only_replaces_the_gm_and_says_so():
    chat = war()
    code = hosts_code(chat)
    assert says(chat.ask("甲", code), "lobby.player_cannot_gm")
    heard = chat.private("新号", code)
    assert all(says(heard[one], "moving.new_gm", old=GM, new="新号") for one in (GROUP, GM))
    assert "林秋" in chat.ask("新号", ".gm 总览") and says(chat.ask(GM, ".gm 总览"), "host.no_game")
    assert "林秋" in chat.ask("甲", ".角色") and chat.state.paused_at is None


def test_in_a_lobby_somebody_who_signs_up_again_keeps_to_one_seat():
    chat = lobby()
    chat.ask("甲", ".建卡 林秋")
    bot, codes = arrive(chat)
    bot.group(GM, ".迁入")
    bot.group("甲", ".报名")
    assert says(bot.ask("甲", codes["甲"]), "moving.cannot_claim")
    bot.group("甲", ".退出")
    assert says(bot.ask("甲", codes["甲"]), "moving.welcome", name="林秋")
    bot.ask(GM, ".gm 移除 乙")
    assert says(bot.ask("乙", codes["乙"]), "people.no_such_code")


def test_old_choice_numbers_cannot_answer_another_games_question():
    chat = war()
    bot = Official(chat)
    bot.group("别人", ".开团 圣杯 别处", "别的群")
    for name in ("甲", "丙"):
        bot.group(name, ".报名", "别的群")
        bot.ask(name, f".建卡 {name}某某\n.预设 码头 侦察")
    bot.ask("别人", ".gm 开始\n.gm 开战 甲 丙")
    codes = seat_codes(bot.ask(GM, hosts_code(freeze(chat, ".gm 开战 林秋 苏白", hours=1))))
    shown = bot.ask("甲", codes["甲"])
    assert len(said(shown, "grail.declare.question")) == 1 and "\n101. " in shown and "\n1. " not in shown
