"""A message that goes out late goes without what has stopped being true."""

import pytest
from sqlalchemy import update

from bot.chat import Incoming
from bot.games import stale
from bot.sandbox.chat import ACCOUNT, qualified
from bot.store import outbox, schema
from rules.core.model.state import Input
from rules.core.text.notices import Notice, say
from tests.support import fate, grail
from tests.support.chat import GROUP
from tests.support.grail import GM
from tests.support.said import says


def undelivered(chat, user, text):
    """All that this message brings about is given up on."""
    chat.host.receive(Incoming(ACCOUNT, qualified(user), None, text, chat.now))
    give_up(chat)


def give_up(chat):
    with chat.host.engine.begin() as db:
        db.execute(update(schema.outbox).values(status="failed"))


@pytest.fixture
def nudged():
    chat = grail.war()
    undelivered(chat, GM, ".gm 催")
    return chat


def test_a_reminder_that_still_holds_is_sent_again_except_to_one_who_has_since_ordered(nudged):
    nudged.ask("乙", ".行动 码头 侦察")
    heard = nudged.private(GM, ".gm 投递 重发")
    assert {line.chat for line in heard.lines if line.kind == "reminder"} == {"甲", GROUP}
    assert says(heard[GM], "delivery.sending_again", count=2) and says(heard[GM], "delivery.dropped", count=1)


@pytest.mark.parametrize("since", [".gm 截止", ".gm 延期 2小时", ".gm 暂停", ".gm 结束 确认", "a day"])
def test_an_outdated_reminder_is_dropped(nudged, since):
    nudged.wait(days=1) if since == "a day" else nudged.ask(GM, since)
    heard = nudged.private(GM, ".gm 投递 重发")
    assert heard.chats == {GM} and says(heard[GM], "delivery.dropped", count=3)
    assert says(nudged.ask(GM, ".gm 投递"), "delivery.status", readers=[], waiting=0)


def test_moving_to_another_account_takes_no_outdated_reminder_along(nudged):
    nudged.wait(days=1)
    nudged.host.receive(Incoming("sandbox:other", qualified(GM), None, ".gm 迁移", nudged.now))
    assert "reminder" not in {line.kind for line in nudged.deliver()}


def test_a_question_is_sent_again_only_while_it_is_open():
    for answered in (False, True):
        table = fate.siege()
        for name in table.cast:
            table.private(name, ".待机")
        undelivered(table, fate.ST, ".gm 待机")
        asked = "苏晚"
        if answered:
            table.private(asked, ".待机")
        heard = table.gm("投递 重发")
        assert says(heard[asked], "core.prompt") != answered and heard[GROUP]


def test_a_letter_in_the_same_message_as_a_closed_question_still_arrives():
    table = fate.siege()
    for name in table.cast:
        table.private(name, ".待机")
    undelivered(table, fate.ST, f".gm 私信 苏晚 {'窗外有人' * 240}\n.gm 待机")
    assert "苏晚" in table.asked
    table.private("苏晚", ".待机")
    heard = table.gm("投递 重发")["苏晚"]
    assert "窗外有人" * 100 in heard and says(heard, "delivery.expired") and "▶" not in heard


def test_a_held_message_is_judged_as_it_leaves():
    chat = grail.war()
    game_id = chat.game_in(GROUP).id
    with chat.host.session(chat.now) as session:
        game = session.game(game_id)
        session.outbox.push(game, Notice(to="group", text=say("gm.proclaimed", text="今夜停电")))
        session.apply(game, Input(verb="nudge", actor="gm", at=chat.now))
    held = {one.recipient: one for one in session.outbox.written}
    with chat.host.session(chat.now) as session:
        assert all(stale.what_holds(session, one) == one.text for one in held.values())
        outbox.remove(session.db, [one.id for one in held.values()])
    chat.ask(GM, ".gm 截止")
    with chat.host.session(chat.now) as session:
        assert stale.what_holds(session, held[qualified("甲")]) is None
        left = stale.what_holds(session, held[qualified(GROUP)])
    assert "今夜停电" in left and not says(left, "grail.reminder_public")
