"""`.gm 结束`, the one command that nothing can take back."""

from bot.commands.call import Call
from plugins.gm.confirming import CONFIRM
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
