"""When a nudge goes. Each war starts at 10:00 on 4 January, closes that midnight, and is then quiet until 08:00."""

import pytest
from sqlalchemy import event, insert, update

from bot import identity
from bot.sandbox.chat import ACCOUNT, qualified
from bot.store import nudges, schema
from rules.core.model.state import Input
from rules.core.text.notices import CLOCK
from tests.support import fate
from tests.support.chat import GROUP
from tests.support.grail import GM, war
from tests.support.nudges import PUSHPLUS_TOKEN, SEND_KEY, Post, nudged_for
from tests.support.said import says

DUEL = ".gm 改 林秋的从者 生命 9000\n.gm 改 苏白的从者 生命 9000\n.gm 开战 林秋 苏白"


@pytest.fixture
def no_chat(monkeypatch):
    """The sandbox's games are taken for browser-only ones."""
    monkeypatch.setattr(identity, "WEB", identity.SANDBOX)


def submitted(how="邮箱 a@example.com", **options):
    """甲 has nudges, and owes no order."""
    chat = war(**options)
    chat.ask("甲", ".行动 图书馆 侦察")
    return Post(chat).turn_on("甲", how), chat


def next_round(chat):
    for player in "甲乙":
        assert chat.ask(player, ".出招 防御 防御 防御") and chat.last_result.recorded


def ask_anew(chat):
    """A new question for 甲, whose last one went unanswered."""
    return chat.ask(GM, ".gm 停战\n" + DUEL)


def leave_mail(chat, to="甲", **columns):
    row = {"account": ACCOUNT, "private": to != GROUP, "recipient": qualified(to), "kind": "prompt", "text": "…"}
    with chat.host.engine.begin() as db:
        db.execute(insert(schema.outbox), row | {"game_id": 1, "created_at": chat.now.timestamp()} | columns)
    # Or the sandbox would deliver it.
    chat.deliver = list


def test_a_question_in_chat_is_given_an_hour_and_nudged_for_once_even_across_a_restart():
    post, chat = submitted()
    chat.ask(GM, DUEL)
    assert post.times("01-04 10:50") == []
    chat.wait(minutes=10)
    [letter] = post.sweep()
    # Four waking hours, which outlast lunch.
    assert nudged_for(letter.body) == [("冬木", "2027-01-04 14:00")]
    assert not any(secret in letter.title + letter.body for secret in ("林秋", "苏白", "回合", "/table/"))
    post.restart()
    assert post.times("01-04 13:50") == []


def test_an_answer_within_the_hour_means_no_nudge():
    post, chat = submitted()
    chat.ask(GM, DUEL)
    assert post.times("01-04 10:50") == []
    chat.ask("甲", ".选 1")
    assert post.times("01-04 13:50") == []


def test_a_deadline_in_chat_is_nudged_for_an_hour_after_its_reminder_unless_the_order_is_in():
    post, chat = submitted()
    post.turn_on("乙", "ntfy topic")
    assert post.times("01-04 21:50") == []
    chat.wait(minutes=10)
    [letter] = post.sweep()
    assert (letter.user_id, nudged_for(letter.body)) == (qualified("乙"), [("冬木", "2027-01-04 24:00")])
    assert post.times("01-04 23:50") == []


def test_without_chat_a_deadline_is_nudged_for_when_it_is_set_and_three_hours_before(no_chat):
    post = Post(chat := war()).turn_on("甲")
    assert post.times("01-04 12:00") == ["10:00"]
    chat.ask("甲", ".行动 图书馆 侦察")
    post.sweep()
    chat.ask("甲", ".撤回")
    assert post.times("01-04 23:50") == ["21:00"]


def test_a_deadline_that_is_put_off_has_a_last_call_again():
    post = Post(chat := war()).turn_on("甲")
    assert post.times("01-04 23:00", step=30) == ["22:00"]
    chat.ask(GM, ".gm 截止 明天 20:00")
    assert post.times("01-05 19:30", step=30) == ["18:00"]


@pytest.mark.parametrize(
    ("mail", "first"),
    [
        ({"held": True}, "10:00"),
        ({"status": "failed"}, "10:00"),
        # As behind an account that is down.
        ({}, "10:05"),
        ({"status": "failed", "created_at": 0}, "11:00"),
        ({"held": True, "to": "乙"}, "11:00"),
        ({"held": True, "to": GROUP}, "11:00"),
    ],
)
def test_mail_that_does_not_arrive_is_no_chat(mail, first):
    post, chat = submitted()
    chat.ask(GM, DUEL)
    leave_mail(chat, **mail)
    assert post.times("01-04 11:30", step=5) == [first]


def test_a_held_question_is_nudged_for_after_the_time_that_it_shows_since_it_is_still_open():
    chat = war(house=["回应时限 30分钟"])
    chat.ask("甲", ".行动 图书馆 侦察")
    chat.deliver = list
    chat.ask(GM, DUEL)
    with chat.host.session(chat.now) as session:
        game = session.game(1)
        keys = "\n".join(prompt.key for prompt in game.state.prompts)
        session.apply(game, Input(verb="undelivered", actor=CLOCK, text=keys, at=chat.now))
    chat.wait(hours=2)
    post = Post(chat)
    with chat.host.engine.begin() as db:
        nudges.set_target(db, nudges.Target(qualified("甲"), "ntfy", "topic"))
    # Its 30 minutes, 10 for delivery, and a day.
    assert [nudged_for(letter.body) for letter in post.sweep()] == [[("冬木", "2027-01-05 10:40")]]


def test_someone_who_keeps_answering_is_not_nudged_for_each_round(no_chat):
    post, chat = submitted(course=False)
    chat.ask(GM, DUEL)
    assert len(post.sweep()) == 1
    for _ in range(2):
        chat.wait(minutes=5)
        next_round(chat)
        assert post.sweep() == []
    assert post.times("01-04 11:30", step=5) == ["10:20"]


@pytest.mark.parametrize(("hours", "first"), [("默认", "08:00"), ("23:00-02:00", "00:30"), ("06:00-07:00", "06:00")])
def test_quiet_hours_hold_a_nudge_unless_they_are_the_readers_own(hours, first):
    post, chat = submitted(house=["回应时限 6小时"])
    chat.ask("甲", f".在线 {hours}")
    chat.until("2027-01-04 23:30")
    chat.ask(GM, ".gm 延期 1天\n" + DUEL)
    assert post.times("01-05 09:00", step=30) == [first]


def test_a_pause_neither_nudges_nor_makes_a_new_occasion(no_chat):
    post, chat = submitted()
    chat.ask(GM, DUEL + "\n.gm 暂停")
    assert post.times("01-04 11:00") == []
    for expected in (1, 0):
        chat.ask(GM, ".gm 继续")
        assert len(post.sweep()) == expected
        chat.ask(GM, ".gm 暂停")
        post.sweep()


@pytest.mark.parametrize("command", [".gm 托管 林秋", ".gm 改 林秋 生命 0"])
def test_a_seat_that_is_not_waited_for_is_not_nudged(no_chat, command):
    chat = war("甲乙丙")
    chat.ask(GM, command)
    assert Post(chat).turn_on("甲").times("01-04 23:00", step=60) == []


def test_a_gm_is_nudged_for_a_review(no_chat):
    post = Post(chat := war()).turn_on(GM)
    assert post.sweep() == []
    chat.ask(GM, ".gm 截止")
    assert chat.state.period == "review" and len(post.sweep()) == 1


def test_in_fate_the_st_is_nudged_for_a_question_and_a_pc_for_a_riddle_that_they_have_not_tried():
    post = Post(table := fate.Table())
    for number, user in enumerate((fate.ST, "林秋", "苏晚")):
        post.turn_on(user, f"ntfy topic{number}")
    table.start()
    assert post.times("01-04 11:30") == ["11:00"]
    table.gm("出题 小说")
    post.sweep()
    table.aloud("林秋", ".答 完全不对的话")
    table.wait(hours=1)
    assert [(one.user_id, nudged_for(one.body)) for one in post.sweep() if one.target != "topic0"] == [
        (qualified("苏晚"), [("书页", "2027-01-05 11:30")])
    ]


def test_a_riddle_that_its_group_has_not_been_shown_is_nudged_for_at_once():
    post = Post(table := fate.Table()).turn_on("林秋")
    table.start(pose="小说")
    assert post.sweep() == []
    leave_mail(table, GROUP, held=True)
    assert len(post.sweep()) == 1


def test_two_games_share_a_letter_and_a_broken_one_costs_the_other_nothing(no_chat):
    post = Post(chat := war())
    for number, name in enumerate(("雪原", "坏档")):
        chat.group(name, f".开团 圣杯 {name}", name)
        for player, character in (("甲", "阿甲"), (f"丁{number}", "阿丁")):
            chat.group(player, ".报名", name)
            chat.ask(player, f".切换 {name}\n.建卡 {character}\n.预设 码头 侦察")
        chat.ask(name, ".gm 开始\n.gm 截止 20:00")
    post.turn_on("甲")
    with chat.host.engine.begin() as db:
        assert db.execute(update(schema.games).filter_by(name="坏档", stage="running").values(state="{")).rowcount
    [letter] = post.sweep()
    assert nudged_for(letter.body) == [("雪原", "2027-01-04 20:00"), ("冬木", "2027-01-04 24:00")]


def test_a_failure_is_tried_twice_more_and_then_reported_to_its_owner_alone(no_chat):
    post, chat = submitted()
    chat.ask(GM, DUEL)
    post.working = False
    assert post.times("01-04 10:40", step=1) == ["10:00", "10:01", "10:11"]
    [line] = chat.deliver()
    assert line.chat == "甲" and says(line.text, "nudges.failing")
    assert says(chat.ask("甲", ".提醒"), "nudges.failing")
    post.working = True
    ask_anew(chat)
    assert post.times("01-04 11:00") and not says(chat.ask("甲", ".提醒"), "nudges.failing")


def test_a_failure_is_not_tried_again_once_the_question_is_answered(no_chat):
    post, chat = submitted()
    chat.ask(GM, DUEL)
    post.working = False
    assert len(post.sweep()) == 1
    chat.ask("甲", ".选 1")
    assert post.times("01-04 11:30") == []


def test_serverchan_has_five_a_day_with_its_code_an_hour_apart_and_the_last_is_kept_for_the_deadline(no_chat):
    post, chat = submitted(f"server酱 {SEND_KEY}")
    times = []
    for minutes in range(10 * 60 + 20, 15 * 60, 30):
        ask_anew(chat)
        post.restart()
        times += post.times(f"01-04 {minutes // 60}:{minutes % 60:02}")
        chat.wait(minutes=10)
    chat.ask(GM, ".gm 停战")
    chat.ask("甲", ".撤回")
    assert times + post.times("01-04 23:50") == ["10:00", "11:00", "12:00", "21:00"]
    assert says(chat.ask("甲", f".提醒 server酱 {SEND_KEY}"), "nudges.too_many_codes")


def test_pushplus_has_five_a_minute_with_its_codes_and_three_of_one_text_an_hour(no_chat):
    how = f"pushplus {PUSHPLUS_TOKEN}"
    post, chat = submitted(how)
    post.turn_on("甲", how).turn_on("甲", how)

    def burst():
        return [letter.body for _ in range(4) if ask_anew(chat) for letter in post.sweep()]

    assert len(burst()) == 2
    chat.wait(minutes=1)
    sent = burst()
    assert (len(sent), len(set(sent))) == (3, 1)


def test_a_sweep_reads_no_game_that_has_not_changed_or_in_which_nobody_has_nudges():
    post, chat = submitted()
    chat.group("别人", ".开团 圣杯 雪原", "别处")
    post.sweep()
    statements = []

    def note(connection, cursor, statement, *_):
        statements.append(statement)

    def states_read():
        event.listen(chat.host.engine, "before_cursor_execute", note)
        post.sweep()
        event.remove(chat.host.engine, "before_cursor_execute", note)
        return sum("games.state" in statement for statement in statements)

    chat.ask("别人", ".gm 房规 审核 关")
    assert states_read() == 0 and all(statement.startswith("SELECT") for statement in statements)
    chat.ask("甲", ".撤回")
    assert states_read() == 1
