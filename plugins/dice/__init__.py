"""Free dice: `.r` and `.rh`. They belong to no game, so they use neither its seed nor its journal."""

from itertools import count

from nonebot.plugin import PluginMetadata

from bot.commands.call import Call, Command, NotOurs, Viewer
from plugins.dice import notation, request
from rules.core.dice import derive
from rules.core.forms import Field, Form
from rules.core.syntax import Where, Who
from rules.core.text.notices import Fact, Text, say

__plugin_meta__ = PluginMetadata("子时·骰子", "明骰和暗骰", ".r 3d6", type="application")

# With the longest expression and reason, a result still fits one message.
LONGEST_WORKING = 240

# `.ra` and `.rc` are another bot's, and "ready" is a word.
_NOTATION_OR_REASON = rf"(?![a-z])|{notation.D}|[bpf]{notation.NO_WORD}"


def _require_ours(call: Call) -> None:
    """A group usually has a dice bot of its own, which answers the same commands."""
    game = call.found_game
    if not (call.message.private or call.message.mentioned or (game and game.state.house.group_dice)):
        raise NotOurs


def _roller(call: Call) -> str:
    return "" if call.message.private else call.nickname


def _result(call: Call, *, hidden: bool) -> Text:
    seed, serials = call.host.new_seed(), count()
    rolled = request.roll(call.argument, lambda sides: derive(seed, str(next(serials)), sides))
    fits = sum(len(value.working) for value in rolled.values) <= LONGEST_WORKING
    rolls: list[Fact] = [
        [value.working if fits and value.working.strip("[]") != str(value.total) else "", value.total]
        for value in rolled.values
    ]
    return say(
        "dice.result",
        hidden=hidden,
        roller="" if hidden else _roller(call),
        reason=rolled.reason,
        expression=rolled.expression,
        rolls=rolls,
    )


def roll_openly(call: Call) -> None:
    _require_ours(call)
    call.reply(_result(call, hidden=False))


def roll_secretly(call: Call) -> None:
    _require_ours(call)
    call.reply(_result(call, hidden=True), privately=True)
    if not call.message.private:
        call.reply(say("dice.rolled_secretly", roller=_roller(call)))


def _form(viewer: Viewer) -> list[Form]:
    dice = Field("骰子", "line", value="d100", note="如 3d6、d20+2、4d6k3。结果只有你看得到，不影响游戏。")
    return [Form("掷骰", [dice], "掷", "folded", section="help", lasting=True)]


COMMANDS = [
    Command(("r", "roll", "掷骰"), Where.ANYWHERE, Who.ANYONE, "[次数#][算式] [理由]",
            "掷骰，默认 d100。可用 + - * /（向下取整）和括号；4d6k3（kh）取高，2d20q1（kl）取低，"
            "4d6dl1 去低，4d6dh1 去高；d20优势、d20劣势；b2 奖励骰，p2 惩罚骰；f 或 4df 命运骰；3#d6 连掷。"
            "理由也可以写在算式前面，但不能夹带别的骰式或加减。"
            "在群里要先 @ 我，或打开房规「群骰」",
            ".r 4d6k3+2 撬锁", "骰子", run=roll_openly, followed_by=_NOTATION_OR_REASON, listing=True, form=_form),
    Command(("rh", "暗骰"), Where.ANYWHERE, Who.ANYONE, "[次数#][算式] [理由]",
            "暗骰：结果私聊发给你，群里只知道你掷了", ".rh d20 聆听", "骰子",
            run=roll_secretly, followed_by=_NOTATION_OR_REASON, listing=True,
            chat_only="every roll on a page is secret"),
]  # fmt: skip
