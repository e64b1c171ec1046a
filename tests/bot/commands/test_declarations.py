"""All that follows from declaring a verb, and the mistakes that are caught at load."""

import sys
from dataclasses import replace
from types import ModuleType, SimpleNamespace

import pytest

from bot.commands.reference import pages
from bot.commands.registry import gather, own_plugins
from bot.sandbox.chat import qualified
from plugins.web.reader import reading
from rules.core.forms import Field, options
from rules.core.gm import pausing
from rules.core.ruleset import Ruleset
from rules.core.syntax import for_player
from rules.core.verbs import DeclarationError, reads, verb
from tests.support import heist
from tests.support.chat import GROUP
from tests.support.said import says

TIPPING = for_player("打赏", usage="<数目>", help="给门房塞点钱", example=".打赏 2", topic="夜盗")


def _read_tip(turn, text) -> int:
    return int(text)


@reads(_read_tip)
def _tip(turn, amount):
    turn.state.gold[turn.actor] -= amount
    turn.reply(heist.words(f"付了 {amount}"))


@pytest.fixture
def with_verbs(monkeypatch):
    """The heist, with some more verbs in its module and nothing else changed."""

    def rules(*verbs):
        module = ModuleType("bigger_heist")
        vars(module).update(vars(heist) | {f"extra{number}": one for number, one in enumerate(verbs)})
        monkeypatch.setitem(sys.modules, "bigger_heist", module)
        return type("BiggerHeist", (heist.Heist,), {"package": "bigger_heist"})()

    return rules


def forms_of(chat, user):
    game_id = chat.game_in(GROUP).id
    with chat.host.session(chat.now) as session, reading(chat.host, session, game_id, qualified(user)) as reader:
        return {shown.command: shown.form for shown in reader.controls.general}


def test_help_the_reference_and_permissions_follow_from_the_declaration(with_verbs):
    chat = heist.heist_lobby(with_verbs(verb("tip", TIPPING)(_tip)))
    assert "付了 2" in chat.ask("甲", ".打赏 2")
    assert "打赏" in chat.ask("甲", ".帮助")
    assert says(chat.ask("甲", ".帮助 打赏"), "lobby.help_detail", help="给门房塞点钱", example=".打赏 2")
    assert "`.打赏 <数目>`" in pages(chat.host.registry)["commands.md"]
    assert says(chat.ask("主持", ".打赏 2"), "host.not_yours", command="打赏")
    assert says(chat.group("甲", ".打赏 2")["甲"], "host.secret_in_group")
    assert sorted(chat.state.gold.values()) == [-2, 0]


@pytest.mark.parametrize(("policy", "gold"), [("in_place", [0, 0]), ("timeless", [-2, 0])])
def test_rewinding_follows_from_the_declaration(with_verbs, policy, gold):
    """Right after a rollback, a later day's input is still waiting for its time, unless it is the table's."""
    chat = heist.heist_lobby(with_verbs(verb("tip", TIPPING, rewind=policy)(_tip)))
    chat.ask("主持", ".gm 开始\n.gm 截止")
    chat.ask("甲", ".打赏 2")
    chat.ask("主持", ".gm 回档 1 确认")
    assert (chat.state.day, sorted(chat.state.gold.values())) == (1, gold)


def test_a_plain_form_follows_from_the_declaration(with_verbs):
    amounts = [Field("多少", "chips", options("1", "2"))]
    generous = verb("splurge", replace(TIPPING, names=("挥霍",), example=".挥霍 9"), form=amounts)(_tip)
    quiet = verb("bribe", replace(TIPPING, names=("行贿",), example=".行贿 9"), form=None)(_tip)
    chat = heist.heist_lobby(with_verbs(verb("tip", TIPPING)(_tip), generous, quiet))
    forms = forms_of(chat, "甲")
    assert forms["打赏"].fields == [Field("数目", "line")]
    assert forms["挥霍"].fields == amounts
    assert "行贿" not in forms
    assert "打赏" not in forms_of(chat, "主持")


@pytest.mark.parametrize(
    ("declared", "fault"),
    [
        (verb("order", TIPPING)(_tip), "another verb called 'order'"),
        (verb("pause", TIPPING)(_tip), "another verb called 'pause'"),
        (verb("tip", replace(TIPPING, names=("进度",), example=".进度"))(_tip), "two commands are called '进度'"),
        (verb("tip", replace(TIPPING, example=".行动 2"))(_tip), "no example of '打赏'"),
        (replace(pausing.pause, syntax=replace(pausing.pause.syntax, help="歇一会儿")), "its syntax is fixed"),
    ],
)
def test_a_mistake_is_caught_at_load(with_verbs, declared, fault):
    with pytest.raises(DeclarationError, match=fault):
        gather([*own_plugins(), SimpleNamespace(RULESET=with_verbs(declared))])


def test_a_shared_verb_that_a_game_merely_imports_is_no_clash(with_verbs):
    assert with_verbs(pausing.pause).verbs["pause"] is pausing.pause


def test_a_reader_must_say_what_is_stored_and_a_policy_must_exist():
    with pytest.raises(DeclarationError, match="return annotation"):
        reads(lambda turn, text: text)(_tip)
    with pytest.raises(DeclarationError, match="daily"):
        verb("tip", rewind="daily")


def test_a_game_cannot_be_made_without_what_it_must_supply():
    with pytest.raises(TypeError, match=r"join.*leave.*start"):
        Ruleset()
