"""Carrying out a rewind, after 确认 where it could surprise."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from bot.commands.arguments import require_wanted
from bot.commands.call import Call, Viewer
from bot.commands.read_back import CONFIRM_REWIND
from bot.commands.result import Offer
from bot.games import lanes
from bot.games.recall import recall
from bot.history.plans import Plan
from bot.messages import render
from bot.store import confirmations, voided
from bot.store.confirmations import Confirmation
from bot.store.games import Game
from plugins.gm.foreseeing import Foreseen, foresee
from rules.core.forms import Form, fixed
from rules.core.text.filled import Filled
from rules.core.text.notices import Refusal, Text, as_said, say
from rules.core.text.typed import CANCEL, CLOSING, SEPARATORS, fold, whole

CONFIRM = ("确认", "确定")
# On the pages. In a chat, declining is doing nothing, so it must go by itself.
SHOWN_FOR = timedelta(minutes=30)
# After the command's own words, or at the very end. Within a reason it is just a word.
_CONFIRMING = re.compile(
    rf"(?:^|(?<=[{SEPARATORS}0-9])|(?<=[0-9][点天])|(?<=重来|成功|失败|原样))"
    rf"(?:{'|'.join(CONFIRM)})(?=[{SEPARATORS}{CLOSING}]|重来|$)"
)


def _apart(argument: str) -> tuple[str, str]:
    """The words, and a form's prose."""
    end = argument.prose_at if isinstance(argument, Filled) else len(argument)
    return argument[:end].strip(), argument[end:]


def _together(words: str, prose: str) -> str:
    return Filled.of([words], prose) if prose else words


def unconfirmed(argument: str) -> str:
    """A command's argument without its 确认."""
    words, prose = _apart(argument)
    if not (found := _CONFIRMING.search(fold(words))):
        return argument
    return _together(f"{words[: found.start()].strip()} {words[found.end() :].strip()}".strip(), prose)


def confirm(call: Call) -> None:
    declining = whole(call.argument, CANCEL)
    if not declining:
        require_wanted(call.command, call.argument)
    awaited = confirmations.awaited(call.db, call.game.id, call.message.user_id, call.now)
    rows = call.host.registry.table.look_up(awaited.command).rows if awaited else []
    if not (awaited and rows and rows[0].run):
        raise Refusal("gm.nothing_to_confirm")
    if declining:
        confirmations.drop(call.db, call.game.id, call.message.user_id)
        call.reply(say("reading.dropped"))
        return
    rows[0].run(replace(call, command=rows[0], argument=_together(f"{awaited.argument} {CONFIRM[0]}", awaited.prose)))


def confirmation_forms(viewer: Viewer, _: str) -> Iterator[Form]:
    now = viewer.session.now
    asked = confirmations.awaited(viewer.session.db, viewer.game.id, viewer.member.user_id, now)
    if asked and now.timestamp() - asked.asked_at <= SHOWN_FOR.total_seconds():
        form = Form("确认", shape="button", note=as_said(asked.shown), acts_on=repr(asked), tone="primary")
        yield form
        yield replace(form, title="不改了", fields=[fixed("取消")], note=None, tone="")


class Wish(NamedTuple):
    plan: Plan
    # What the group may hear of it, and the overrides that a rollback cancels.
    openly: Text = say("gm.amended_openly")
    dropped: Sequence[Text] = ()


def carry_out(call: Call, wish_for: Callable[[Connection, Game], Wish]) -> None:
    """`wish_for` is part of the long work, so it uses the connection and the game that it is given."""
    game, user_id, argument, now = call.game, call.message.user_id, unconfirmed(call.argument), call.now

    def work_out(db: Connection, copy: Game) -> Foreseen:
        return foresee(db, copy, now, *wish_for(db, copy))

    foreseen = call.session.study(game, (call.command.name, argument), work_out)
    (words, prose), shown = _apart(argument), render(foreseen.preview, medium="page")
    asking = Confirmation(game.id, user_id, call.command.name, words, shown, now.timestamp(), prose)
    asked = confirmations.awaited(call.db, game.id, user_id, now)
    if foreseen.could_surprise if argument == call.argument else _is_outdated(asked, asking):
        confirmations.add(call.db, asking)
        call.reply(foreseen.preview)
        call.result.offer = Offer({1: CONFIRM_REWIND}, game.id)
        return
    if call.session.in_pieces and foreseen.rewind.stage(call.db, game):
        call.session.go_on_later()
    confirmations.drop(call.db, game.id, user_id)
    foreseen.rewind.store(call.db, game)
    lanes.assign(call.db, game)
    for undo, by_reader in ((True, foreseen.reinstated), (False, foreseen.overtaken)):
        for reader, lines in by_reader.items():
            voided.strike(call.db, game.id, reader, lines, undo=undo)
    recalled = recall(call.session, game, foreseen.pushes, foreseen.void)
    for notice in recalled.pushes:
        call.session.outbox.push(game, notice)
    call.reply(foreseen.report(recalled.spared))


def _is_outdated(asked: Confirmation | None, asking: Confirmation) -> bool:
    """确认 agrees to what was shown. If the game has moved on since, the GM sees it again."""
    if asked is None or replace(asked, shown=asking.shown, asked_at=asking.asked_at) != asking:
        return False
    return asked.shown != asking.shown
