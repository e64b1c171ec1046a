"""Games that were stored under other wording, another damage rule and other names for things."""

import re
from math import ceil

import pytest

from bot import messages
from bot.sandbox.autoplay import Autoplay
from bot.store import history
from rules.grail.battle.damage import Blow
from rules.grail.orders import order_words
from rules.vof.battle import combat
from rules.vof.model.tables import damage
from tests.support.chat import GROUP, Chat
from tests.support.desk import field, gm, play_day
from tests.support.fate import ST, Table
from tests.support.grail import GM, war
from tests.support.said import said, says
from tests.support.terminal import zishi

_CODE = re.compile(r"(\{\{.*?\}\}|\{%.*?%\})", re.DOTALL)


def shifted(words):
    """Each letter outside ASCII becomes the next one, which leaves no word as it was."""
    return re.sub(r"[^\W\x00-\x7f]", lambda found: chr(ord(found[0]) + 1), words)


@pytest.fixture
def reword(monkeypatch):
    def swap(*deleted):
        sources = {
            key: "§" + "".join(part if index % 2 else shifted(part) for index, part in enumerate(_CODE.split(source)))
            for key, source in messages.sources().items()
            if not key.startswith(deleted)
        }
        monkeypatch.setattr(messages, "sources", lambda: sources)
        messages._template.cache_clear()

    yield swap
    messages._template.cache_clear()


@pytest.fixture
def change_damage(monkeypatch):
    def change():
        monkeypatch.setattr(Blow, "damage", property(lambda blow: ceil(blow.exact / 100) * 50))
        monkeypatch.setattr(combat, "damage", lambda attack, defence: damage(attack, defence) + 1)

    return change


@pytest.fixture
def remove_alias(monkeypatch):
    def remove():
        known = order_words._meanings
        monkeypatch.setattr(
            order_words, "_meanings", lambda *key: {word: one for word, one in known(*key).items() if word != "教会"}
        )

    return remove


def past(chat, game=1):
    """All that a reader can fetch again."""
    with chat.host.engine.connect() as db:
        mail = db.exec_driver_sql("SELECT text FROM mail WHERE game_id = ? ORDER BY id", (game,)).scalars().all()
        reports = history.latest_reports(db, game, "group", 99)
        return mail, reports, [line.entry.text.words for line in history.lines_from(db, game)]


def after_a_death(**options):
    """Day 2. 林秋's servant has killed 苏白's in a battle on day 1, and 沈岚 has typed an alias."""
    chat = war("甲乙丙", **options)
    chat.private(GM, ".gm 改 苏白的从者 生命 60\n.gm 改 沈岚 令咒 2\n.gm 开战 林秋的从者 苏白的从者")
    chat.ask("丙", ".行动 教会 区域互动")
    gm(chat, "改 沈岚 背景 通缉犯")
    for player in "甲乙":
        chat.ask(player, ".出招 力击 技击 迅击 继续")
    assert field(chat, "苏白的从者", "生命") == "0"
    play_day(chat)
    return chat


def test_no_undo_changes_a_published_result_once_the_rules_have_changed(reword, change_damage, remove_alias):
    chat = after_a_death()
    units, (mail, reports, journal) = chat.state.units, past(chat)
    reword(), change_damage(), remove_alias()

    assert gm(chat, "撤销").chats == {GM}
    assert [unit.background for unit in chat.state.units.values() if unit.name == "沈岚"] == [""]
    before = chat.state
    for command in ("撤销 确认", "改判 1 1 确认"):
        heard = gm(chat, command)
        assert says(heard[GM], "gm.unfaithful", day=1)
        assert (heard.chats, chat.state) == ({GM}, before)
    assert [unit.life for unit in before.units.values()] == [unit.life for unit in units.values()]
    assert past(chat)[:2] == (mail, reports) and past(chat)[2][: len(journal)] == journal

    # What it offers instead works.
    chat.private(GM, ".gm 回档 1 确认\n.gm 继续\n.gm 截止\n.gm 发布")
    assert chat.state.day == 2
    assert [unit.life for unit in chat.state.units.values()] == [unit.life for unit in units.values()]


def test_an_undo_in_fate_is_refused_once_the_rules_have_changed(change_damage):
    table = Table()
    table.to_siege()
    table.gm("改 陆沉 DT -1")
    table.aloud("林秋", ".攻击 力量 塔")
    table.others_pass()
    before = table.state
    change_damage()
    heard = table.gm("撤销 确认")
    assert says(heard[ST], "gm.unfaithful")
    assert (heard.chats, table.state) == ({ST}, before)


def test_other_wording_and_a_lost_alias_are_no_obstacle_to_a_replay(reword, remove_alias):
    chat = after_a_death()
    mail, reports, journal = past(chat)
    reword(), remove_alias()
    # The GM's proxy goes straight to the verb, as a replay does, with no second reading as a sentence.
    assert says(chat.ask(GM, ".gm 代 沈岚 行动 教会 侦察"), "grail.bad_order", problem="spot")
    assert not chat.state.sides[seat_of(chat, "丙")].orders

    with chat.host.engine.connect() as db:
        first = next(line for line in history.lines_from(db, 1) if line.entry.roll)
    assert gm(chat, f"改判 {first.number} {first.entry.roll.value} 确认").chats == {GM}
    assert past(chat)[:2] == (mail, reports) and past(chat)[2][:-1] == journal
    assert chat.private(GM, ".gm 回档 1 确认\n.gm 继续\n.gm 截止\n.gm 发布").chats == {GM, GROUP}
    assert chat.state.sides[seat_of(chat, "丙")].visited == ["教堂"]
    assert past(chat)[1] == reports


def seat_of(chat, user):
    return next(seat for seat, side in chat.state.sides.items() if side.nickname == user)


@pytest.mark.parametrize("ruleset", ["grail", "vof"])
def test_a_game_in_mid_battle_reads_as_it_did_and_ends_exports_and_verifies(
    ruleset, reword, change_damage, remove_alias, monkeypatch, tmp_path
):
    url = f"sqlite:///{tmp_path / 'zishi.db'}"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ZISHI_HOME", str(tmp_path))
    monkeypatch.setenv("ZISHI_DATABASE_URL", url)
    chat = Chat(database_url=url)
    table = Autoplay(chat, chat.host.registry.rulesets[ruleset])
    table.open("冬木", ["甲", "乙", "丙"])

    def in_battle(game):
        state = game.state
        return bool(state.prompts) and bool(state.battles if ruleset == "grail" else state.battle.turns)

    table.held = in_battle
    table.start()
    while not in_battle(table.game):
        table.play_round() or in_battle(table.game) or table.wait()
    state, (mail, reports, journal) = chat.state, past(chat)
    asked = next(one.user_id for one in chat.members_of(table.game) if one.seat == state.prompts[0].seat)

    reword("grail.log.attribute", "grail.log.kit", "grail.summoned", "vof.roll.camp", "vof.script.opening")
    change_damage(), remove_alias()
    shown = "\n".join(chat.ask("GM", f".gm 日志 {day}") for day in range(state.day + 1))
    assert [line for entry in journal for line in entry.splitlines() if line not in shown] == []
    assert state.prompts[0].question.words in chat.ask(asked, ".待办")
    (letter,) = said(chat.ask("甲", ".收件箱 1"), "lobby.mail_again", serial=1)
    assert chat.heard["甲"].partition("§")[0].count(letter["text"][:40]) == 1

    table.held = lambda game: False
    list(table.play(40))
    assert table.ruleset.result(chat.state).by_the_rules
    assert [now[: len(then)] for now, then in zip(past(chat), (mail, reports, journal), strict=True)] == [
        mail,
        reports,
        journal,
    ]
    assert zishi("export 冬木 -o 战记.txt").exit_code == 0
    assert journal[0] in (tmp_path / "战记.txt").read_text("utf-8")
    assert zishi("verify 战记.txt").exit_code == 0
