"""`.bot on|off`."""

import pytest

from bot.sandbox.chat import qualified
from tests.support.chat import GROUP, Chat
from tests.support.desk import gm
from tests.support.grail import war
from tests.support.said import says

AMBIENT = [".r d20", ".rh", ".帮助", ".help r", ".规则 侦察", ".查 缠足"]


def switch(chat, text, **how):
    return chat.group("群主", text, **{"mentioned": True, "admin": True} | how)[GROUP]


@pytest.mark.parametrize(
    "text", [".bot off", "。bot off", "/bot off", ".botoff", ".BOT OFF", "．ｂｏｔ　ｏｆｆ。", ".bot 关闭"]
)
def test_dice_and_help_go_quiet_in_that_group_until_switched_on(text):
    chat = war()
    gm(chat, "房规 群骰 开")
    assert says(switch(chat, text), "groups.switch", on=False, changed=True)
    for command in AMBIENT:
        assert not chat.group("甲", command).chats and not chat.group("甲", command, mentioned=True).chats
        assert chat.ask("甲", command)
    assert chat.group("甲", ".帮助", "另一个群").chats
    assert says(switch(chat, ".bot", admin=False), "groups.switch", on=False, changed=False)
    assert says(switch(chat, ".boton"), "groups.switch", on=True)
    assert all(chat.group("甲", command).chats for command in AMBIENT)


def test_a_game_is_opened_and_played_while_the_bot_is_off():
    chat = Chat()
    switch(chat, ".bot off")
    assert not chat.group("甲", ".报名").chats
    assert says(chat.group("GM", ".开团 圣杯")[GROUP], "lobby.opened")
    assert all(chat.group("甲", command).chats == {GROUP} for command in (".报名", ".进度", ".房规"))
    assert says(chat.group("甲", ".行动 码头 侦察")["甲"], "host.secret_in_group")


@pytest.mark.parametrize("text", [".bot off", ".bot", ".bot bye", ".bot off @别的骰子", ".bot off 1234", ".bottle"])
def test_without_our_mention_it_is_for_another_bot(text):
    chat = war()
    assert not switch(chat, text, mentioned=False)
    assert chat.group("甲", ".帮助").chats


def test_only_an_admin_or_a_superuser_switches():
    chat = war()
    assert says(switch(chat, ".bot off", admin=False), "groups.admins_only")
    assert says(switch(chat, ".bot bye"), "groups.switch_how", typed="bye")
    assert chat.group("甲", ".帮助").chats
    chat.host.superusers = [qualified("群主")]
    assert says(switch(chat, ".bot off", admin=False), "groups.switch", on=False)
