"""A reader who has only a page is shown no command and no chat instruction."""

import json
import re
from dataclasses import replace
from fnmatch import fnmatchcase
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot import messages
from bot.chat import Submitted
from bot.commands.registry import load_registry
from bot.history.wording import Wording
from bot.media import for_medium
from bot.messages import render, sources
from bot.packs.rulebook import rulebook
from bot.sandbox.autoplay import NICKNAMES, Autoplay
from bot.store import schema
from bot.store.nudges import Code
from plugins.nudges import letters
from plugins.web import links
from rules.core.text.filled import Filled
from rules.core.text.notices import say
from tests.support.chat import Chat
from tests.support.screen import Seated

# One of the city's rumours is about a group chat.
INSTRUCTION = re.compile(r"私聊|(?<!那个)群里|回复「|回复[^，。\n]{0,4}编号|@我|添加我|加我好友|zishi ")
COMMAND = re.compile(r"(?<![A-Za-z0-9_)\]])\.(?:[\u4e00-\u9fff]|gm\b|r |bot\b|\{\{)")
# Facts by these names hold whole commands.
COMMAND_FACT = re.compile(r"\{\{ (?:example|reading|commands)\b(?! \| unprefixed)|例：\{\{")

EXEMPT = {
    "for whoever runs the bot": "setup.* start.* doctor.* backup.* chronicle.* console.* web.banner web.doctor.* "
    "pack.one_of_several pack.skipped pack.unshared",
    "about a chat that the game has, or is moving to": "groups.* official.* outage.* moving.* delivery.unreachable "
    "delivery.muted delivery.already_here delivery.moved delivery.moved_here web.not_a_web_game web.no_such_page",
    "codes and pairing, which a page refuses": "people.pair_* people.paired people.unpaired people.nothing_to_pair "
    "people.cannot_pair people.no_pairing_here people.known_already people.not_your_code people.directions "
    "people.*_code people.codes_in_private people.voided*",
    "a page is in one game, and has no group to type in": "host.secret_in_group host.no_game_here host.which_game "
    "lobby.which_ruleset lobby.your_games",
    "a chat's pictures, recalls and page turning": "files.picture_left files.no_picture_waits files.sent_without "
    "host.recall_keeps_order paging.more paging.crowded",
    "asked for by typing": "lobby.help* lobby.no_such_help reading.would_be reading.read_as reading.not_done "
    "web.no_reply",
    "its example is a map": "grail.world.city",
}
PATTERNS = " ".join(EXEMPT.values()).split()


def faults_in(source):
    page, box = for_medium(source, "page"), for_medium(source, "box")
    return [*COMMAND.findall(page), *COMMAND_FACT.findall(page), *INSTRUCTION.findall(box)]


def test_no_template_sends_a_page_to_the_chat():
    """To mend one, wrap the words in <chat> or <example>, and add any for the page in <page>."""
    shown = {key: source for key, source in sources().items() if not any(fnmatchcase(key, one) for one in PATTERNS)}
    assert {key: faults for key, source in shown.items() if (faults := faults_in(source))} == {}


def test_every_exemption_is_needed():
    faulty = [key for key, source in sources().items() if faults_in(source)]
    assert [one for one in PATTERNS if not any(fnmatchcase(key, one) for key in faulty)] == []


def test_every_tag_is_closed_and_holds_no_other():
    stray = re.compile("</?(?:chat|page|example)>")
    assert [key for key, source in sources().items() if stray.search(for_medium(source, "box"))] == []
    assert [key for key, source in sources().items() if stray.search(for_medium(source, "chat"))] == []


@pytest.mark.parametrize("kind", ["grail", "vof"])
def test_no_entry_of_the_rules_sends_a_page_to_the_chat(kind):
    chat = Chat(browser_only=True)
    topics = rulebook(load_registry().rulesets[kind]).topics
    Autoplay(chat, load_registry().rulesets[kind]).open("冬木", [])
    entries = {topic.name: chat.ask("GM", f".规则 {topic.name}") for topic in topics}
    assert [name for name, entry in entries.items() if f"〔{name}〕" not in entry or faults_in(entry)] == []


@pytest.fixture
def template(monkeypatch):
    def add(source):
        monkeypatch.setitem(sources(), "test.tagged", source)
        messages._template.cache_clear()

    yield add
    messages._template.cache_clear()


@pytest.mark.parametrize(
    ("medium", "shown"),
    [("chat", "甲\n发 .乙\n例：.丁\n戊"), ("box", "甲\n点丙\n例：.丁\n戊"), ("page", "甲\n点丙\n戊")],
)
def test_each_reader_gets_their_own_parts_and_no_empty_line(template, medium, shown):
    template("甲\n<chat>发 .乙</chat><page>点丙</page>\n<example>例：.丁</example>\n戊")
    assert render(say("core.lines", lines=[say("test.tagged")]), medium=medium) == shown


def test_a_users_text_holds_no_tags():
    assert "<chat>甲</chat>" in render(say("core.question", name="林秋", text="<chat>甲</chat>"), medium="page")


def test_what_a_chat_game_stored_is_worded_for_its_page_until_the_template_changes(template):
    template("{{ who }}<chat>，发 .乙</chat>")
    stored = Wording("冬木", "chat").of(say("core.lines", lines=[say("test.tagged", who="甲")]))
    assert (render(stored, "冬木"), render(stored, "冬木", medium="page")) == ("甲，发 .乙", "甲")
    for changed in ("不是{{ who }}<chat>，发 .乙</chat>", "{{ other }}<chat>，发 .乙</chat>"):
        template(changed)
        assert render(stored, "冬木", medium="page") == "甲，发 .乙"


def test_a_read_back_on_a_page_names_its_readings_and_asks_for_no_reply():
    offer = say("reading.offer", readings=[[1, ".令咒 强化"], [2, ".gm 撤销"]], leading=True)
    assert render(offer, medium="page") == "① 令咒 强化\n② 撤销"


def words_among(value):
    """A text's facts may hold commands that its words leave out."""
    if isinstance(value, dict):
        if value.get("words") and "facts" in value:
            yield value["words"]
        else:
            yield from words_among(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from words_among(item)


def stored_in(chat):
    with chat.host.engine.connect() as db:
        yield from db.scalars(select(schema.mail.c.text))
        yield from db.scalars(select(schema.chronicles.c.document))
        for column in (schema.games.c.state, schema.journal.c.document, schema.inputs.c.document):
            yield from words_among([json.loads(one) for one in db.scalars(select(column))])


LOOKS = [
    ".待办",
    ".进度",
    ".角色",
    ".地图",
    ".情报",
    ".战术",
    ".预设",
    ".线索",
    ".战报",
    ".收件箱",
    ".日报",
    ".在线",
    ".房规",
]
GM_LOOKS = [f".gm {name}" for name in ["待办", "总览", "日志", "预览", "剧本", "使魔", "地图", "从者"]]
MEDDLING = {
    "grail": [".gm 改 林秋 生命 -20", ".gm 撤销", ".gm 确认", ".gm 回档 1", ".gm 确认", ".gm 继续", ".gm 代 林秋 就绪"],
    "vof": [".gm 改 林秋 DT +2", ".gm 撤销", ".gm 确认", ".gm 暂停", ".gm 继续", ".gm 代 林秋 战术 强攻"],
}


@pytest.mark.parametrize("kind", ["grail", "vof"])
def test_a_browser_only_game_from_opening_to_ending(kind):
    chat = Chat(browser_only=True)
    table = Autoplay(chat, chat.host.registry.rulesets[kind])
    player, absent, _ = players = NICKNAMES[:3]

    def look():
        for command in LOOKS:
            chat.say(player, command)
        for command in GM_LOOKS:
            chat.say(table.gm, command)

    table.open("冬木", players)
    look()
    table.start()
    # Reminders and defaults are for one who never comes.
    table.simulated.remove(absent)
    list(table.play(last_day=1))
    look()
    for command in (*MEDDLING[kind], ".gm 催", ".gm 托管 林秋", ".gm 托管 林秋 取消"):
        chat.say(table.gm, command)
    stored = set(stored_in(chat))
    list(table.play(last_day=60))
    assert table.game.state.stage == "ended"

    sent = {line.text for line in chat.transcript if line.speaker is None}
    lines = {line for text in (*sent, *stored, *stored_in(chat)) for line in re.split(r"\n|\\n", text)}
    assert [line for line in lines if COMMAND.search(line) or INSTRUCTION.search(line)] == []
    everything, public = "\n".join(sent), "\n".join(line.text for line in chat.transcript if line.chat == table.group)
    assert [mark for mark in ("▶", "\n1. ", "按默认", "截止：") if mark not in everything] == []
    assert "自己的页面" in public
    assert "GM 的页面" in public


def test_the_opening_that_is_copied_for_wechat_points_to_each_players_page():
    chat = Chat(browser_only=True)
    table = Autoplay(chat, chat.host.registry.rulesets["grail"])
    table.open("冬木", NICKNAMES[:2])
    table.start()
    [opening] = [text for text in set(stored_in(chat)) if text.startswith("圣杯战争开始")]
    assert "请各自打开自己的页面交行动" in opening


@pytest.fixture
def duel():
    """In a game that has a chat."""
    chat = Chat()
    table = Autoplay(chat, chat.host.registry.rulesets["grail"])
    table.open("冬木", NICKNAMES[:2])
    table.start()
    chat.say(table.gm, ".gm 开战 林秋 苏白")
    return chat, Seated(chat, NICKNAMES[0], table.group)


def test_a_chat_games_page_draws_its_question_without_the_chats_hints(duel):
    chat, page = duel
    assert ".出招" in chat.ask(page.user, ".待办")
    with page.reader() as reader:
        [prompt] = reader.open_prompts()
        drawn = [reader.words(prompt.question), reader.look(".待办")]
        assert ".出招" in reader.as_sent(prompt.question)
    assert all("请出招" in one and not (COMMAND.search(one) or INSTRUCTION.search(one)) for one in drawn)


def test_only_a_command_that_was_typed_on_a_page_is_shown_an_example(duel):
    chat, page = duel
    with page.reader() as reader:
        typed = reader.message(".情报 99号", chat.now)
    answers = []
    for message in (typed, replace(typed, form=Submitted("情报", Filled.of(["99号"])))):
        with chat.host.session(chat.now) as session:
            answers += chat.host.carry_out(session, message, chat.host.read(message)).words
    assert [("你没有见过「99号」" in one, "例：.情报" in one) for one in answers] == [(True, True), (True, False)]


@pytest.mark.parametrize(("account", "has_chat"), [(links.ACCOUNT, False), ("qq:10000", True)])
def test_a_nudge_points_to_where_its_game_is_played(account, has_chat):
    code = Code("qq:1", "ntfy", "topic", account, "123456", 0)
    seat = SimpleNamespace(account=account, game_name="冬木")
    for letter in (letters.for_code(code), letters.for_nudge(code, [(seat, "今晚")], [])):
        assert bool(COMMAND.search(letter.body)) == bool(INSTRUCTION.search(letter.body)) == has_chat
        assert has_chat or "页面" in letter.body
