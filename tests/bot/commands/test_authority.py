"""Generated from the command table: only a game's own GMs can use a GM command on it."""

import pytest

from bot.commands.registry import load_registry
from bot.messages import render
from rules.core.syntax import Where, Who
from rules.core.text.notices import say
from tests.support.chat import GROUP
from tests.support.fate import Table
from tests.support.grail import war
from tests.support.said import says

ROWS = [row for row in load_registry().table.commands if row.who is Who.GM]
CASES = [(ruleset, row) for ruleset in ("grail", "vof") for row in ROWS if row.ruleset in (None, ruleset)]
ELSEWHERE = "另一个群"


@pytest.fixture(scope="module")
def games():
    """By rule set: a game under way, its GM and one of its players. No case may change them."""
    grail, vof = war(), Table().start()
    for chat in (grail, vof):
        chat.host.superusers = {"主人"}
        chat.group("看客", ".旁观")
    return {"grail": (grail, "GM", "甲"), "vof": (vof, "影子", "林秋")}


def everything(chat):
    game = chat.game_in(GROUP)
    return game.document, game.account, game.pack_digest, chat.members_of(game)


def test_every_gm_command_is_for_the_gm_in_private():
    table = load_registry().table
    assert {row.who for row in table.commands if row.name.split()[0] == "gm"} == {Who.GM}
    assert {row.where for row in ROWS} == {Where.PRIVATE}
    assert all(row in table.read(row.example, private=True)[0].rows for row in ROWS)


@pytest.mark.parametrize(("ruleset", "row"), CASES, ids=[f"{ruleset} {row.name}" for ruleset, row in CASES])
def test_a_gm_command_is_refused_to_everyone_else(games, ruleset, row):
    chat, gm, player = games[ruleset]
    before = everything(chat)

    for user in (player, "看客"):
        heard = chat.private(user, row.example)
        assert heard.chats == {user}
        assert says(heard[user], "host.not_yours")
    for user in ("路人", "管理员", "主人"):
        heard = chat.private(user, row.example)
        assert heard.chats == {user}
        assert says(heard[user], "host.no_game")

    # In the group it is carried out for nobody, and only its author is warned.
    for user in (gm, player, "路人", "管理员", "主人"):
        heard = chat.group(user, row.example, admin=user == "管理员")
        assert heard.chats == {user}
        assert says(heard[user], "host.secret_in_group")

    # Another game's GM reaches only that game, even as a spectator of this one.
    rival, group = f"别的GM{CASES.index((ruleset, row))}", f"{ELSEWHERE}{row.name}"
    chat.group(rival, f".开团 {chat.game_in(GROUP).ruleset.names[0]} 别处", group)
    chat.group(rival, ".旁观")
    name = chat.game_in(GROUP).name
    heard = chat.private(rival, f".切换 {name}\n{row.example}")
    assert "别处" in heard[rival]
    assert heard.chats.isdisjoint({GROUP, gm, player})
    _, switched, answer = heard[rival].partition(render(say("lobby.switched", name=name)))
    assert switched and name not in answer
    chat.group(rival, ".退出")

    assert everything(chat) == before
