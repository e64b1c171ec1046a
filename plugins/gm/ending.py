"""`.gm 结束`, the one command that nothing can take back."""

from collections.abc import Iterator

from bot.commands.call import Call, Viewer
from plugins.gm.confirming import CONFIRM
from rules.core.forms import Form, fixed
from rules.core.text.notices import Refusal
from rules.core.text.typed import Cursor, excerpt


def end(call: Call) -> None:
    cursor = Cursor(call.argument)
    cursor.take_word(["游戏", "本团"])
    confirmed = cursor.take_word(CONFIRM)
    if not cursor.done:
        # ".gm 结束 战斗" and ".gm 结束今天" mean something far smaller.
        raise Refusal("gm.end_what", typed=excerpt(call.argument))
    grace = call.host.end_grace
    if confirmed or not grace or call.game.state.stage == "lobby":
        call.apply("end", "")
    elif call.game.state.ending_at:
        # Sent twice by accident, it must neither end the game at once nor need undoing twice.
        raise Refusal("gm.ending", seconds=int((call.game.state.ending_at - call.now).total_seconds()))
    else:
        call.apply("end_soon", (call.now + grace).isoformat())


def end_forms(viewer: Viewer) -> Iterator[Form]:
    """Before the start there is nothing to reveal, and `.散团` has the control."""
    state, grace = viewer.game.state, int(viewer.host.end_grace.total_seconds())
    if state.stage != "running":
        return
    warning = "结束整局游戏，并向所有人揭晓全部秘密？"
    if state.ending_at:
        title, words, confirm = "不等了，立即结束", [fixed(CONFIRM[0])], f"{warning}之后无法恢复。"
    else:
        title, words, confirm = "结束游戏", [], warning + (f"{grace} 秒之内还能撤销。" if grace else "之后无法恢复。")
    yield Form(title, words, shape="button", confirm=confirm, section="setup", lasting=True, tone="danger")
