"""`.帮助`, `.规则` and `.查`."""

import re
from collections.abc import Sequence

from bot.commands import read_back
from bot.commands.call import Call, Command, NotOurs
from bot.commands.table import PREFIXES
from bot.games import glossary
from bot.packs.rulebook import rulebook
from bot.store import members
from rules.core.sentences.common import EVERYONE
from rules.core.sentences.reading import Sentence
from rules.core.syntax import Who
from rules.core.text.notices import GM, GROUP, Refusal, Text, say
from rules.core.text.typed import CLOSING, excerpt, squash

# The rest keep the order of the command table.
_TOPIC_RANKS = {"开团": -2, "建卡": -1, "角色": -1, "主持": -1, "世界": -1, "查询": 1, "座位": 2, "骰子": 3, "故障": 3}
_MENTION = re.compile(r"[@＠]\S")


def _own_games(call: Call) -> list[members.Membership]:
    return [one for one in members.of_user(call.db, call.message.user_id) if one.stage != "ended"]


def _rulesets_in_play(call: Call) -> list[str]:
    """In a group, only that group's: which games someone plays elsewhere is their own business."""
    if call.message.private:
        playing = [one.ruleset for one in _own_games(call)]
    else:
        playing = [call.found_game.ruleset.id] if call.found_game else []
    return list(dict.fromkeys(playing or call.host.registry.rulesets))


def _example(call: Call, command: Command) -> str:
    """As it is typed in the group's game, or in the reader's if they have just one of its kind."""
    own = [one.game_id for one in _own_games(call) if command.ruleset in (None, one.ruleset)]
    game = call.session.game(own[0]) if call.message.private and len(own) == 1 else call.found_game
    return game.ruleset.example(game.state, game.pack, command.example) if game else command.example


def _detail(call: Call, command: Command) -> Text:
    return say(
        "lobby.help_detail",
        name=command.name,
        usage=command.usage,
        help=command.help,
        where=command.where.value,
        who=command.who.value,
        example=_example(call, command),
    )


def command_list(offered: Sequence[Command], *, gm: bool) -> Text:
    topics: dict[str, list[str]] = {}
    for row in sorted(offered, key=lambda row: _TOPIC_RANKS.get(row.topic, 0)):
        if (row.who is Who.GM) == gm and row.name != GM and row.name not in topics.setdefault(row.topic, []):
            topics[row.topic].append(row.name)
    return say("lobby.help", topics=[[topic, names] for topic, names in topics.items()], gm=gm)


def _require_ours(call: Call) -> None:
    """`.help @another-bot` picks one of a group's bots. A mention of this one never reaches the text."""
    if not call.message.private and _MENTION.search(call.argument):
        raise NotOurs


def show_help(call: Call) -> None:
    _require_ours(call)
    table = call.host.registry.table
    rulesets = [None, *_rulesets_in_play(call)]
    offered = [row for row in table.commands if row.ruleset in rulesets]
    wanted = squash(call.argument).lstrip(PREFIXES).rstrip(CLOSING)
    spellings = set() if wanted in ("", GM) else {wanted, f"gm{wanted}"}
    named = [row for row in table.commands if spellings & set(map(squash, row.names))]
    if named:
        details = [_detail(call, row) for row in [row for row in named if row in offered] or named]
        call.reply(say("core.lines", lines=details))
    elif under_topic := [row for row in offered if squash(row.topic) == wanted]:
        call.reply(say("lobby.help_topic", rows=[[row.name, row.usage, row.help] for row in under_topic]))
    elif wanted in ("", GM):
        call.reply(command_list(offered, gm=wanted == GM))
    else:
        raise Refusal("lobby.no_such_help", typed=excerpt(call.argument))


def show_gm_commands(call: Call) -> None:
    """`.gm` alone, or with a word that is no command."""
    offered = call.host.registry.commands_of(call.game.ruleset.id)
    if squash(call.argument).rstrip(CLOSING) not in ("", "帮助", "help", "?"):
        call.reply(say("gm.no_such_command", typed=excerpt(call.argument)))
    call.reply(command_list(offered, gm=True))


def _commands_named(call: Call, plain: str) -> list[Command]:
    """Those that go by the longest command name in a squashed text."""
    rulesets = [None, *_rulesets_in_play(call)]
    offered = [row for row in call.host.registry.table.commands if row.ruleset in rulesets]
    names = [name for row in offered for name in row.names if len(name) > 1 and squash(name) in plain]
    longest = max((name for name in names if not name.isascii()), key=len, default=None)
    return [row for row in offered if longest in row.names and row.run not in (show_rule, look_up)]


def _pass_on(call: Call, question: Sentence) -> None:
    """No entry answers it, but a player's GM may. An exclamation such as 真的吗 is not worth a 是."""
    seats = [one for one in _own_games(call) if one.seat not in (GM, GROUP)] if call.message.private else []
    command = f".问 {call.argument}" if seats else None
    offered = len(seats) == 1 and call.result.offer is None and not (question.is_short or call.result.replies)
    if command and offered:
        call.result.offer = read_back.offer_of([command], seats[0])
    call.reply(say("reading.no_answer", player=bool(seats), offered=offered))


def show_rule(call: Call) -> None:
    """It takes a term, or a whole question with one in it."""
    _require_ours(call)
    found = glossary.search(call.session, call.host.registry.rulesets, call.message, call.argument)
    commands = [] if found.exact else _commands_named(call, found.plain)
    entry = found.entry
    if commands and (entry is None or found.plain in map(squash, commands[0].names)):
        entry = say("core.lines", lines=[_detail(call, row) for row in commands])
    if entry:
        call.reply(entry)
        return
    books = [rulebook(ruleset) for ruleset in found.rulesets]
    topics = [topic for book in books for topic in book.topics]
    mentions = [topic.name for topic in topics if found.plain and found.plain in squash(topic.book + topic.ours)]
    question = Sentence(call.argument[: glossary.LONGEST_QUESTION], [EVERYONE])
    if question.is_question and not (mentions or found.near):
        _pass_on(call, question)
        return
    call.reply(
        say(
            "lobby.rule_index",
            typed=excerpt(call.argument),
            near=list(dict.fromkeys([*mentions, *found.near])),
            books=[[book.title, book.credit, [topic.name for topic in book.topics]] for book in books],
            first=topics[0].name if topics else None,
            gm=call.message.private and any(one.seat == GM for one in _own_games(call)),
        )
    )


def look_up(call: Call) -> None:
    if not (call.message.private or call.found_game):
        # Dice bots have a `.查询` of their own.
        raise NotOurs
    show_rule(call)
