"""The controls of the lobby's commands, and of its look-ups."""

from bot import identity
from bot.commands.call import Viewer
from bot.packs.rulebook import rulebook
from rules.core.forms import Field, Form, button, options
from rules.core.text.notices import GM, GROUP


def joining(viewer: Viewer) -> list[Form]:
    """In a game with no chat, the GM says who plays, by invitation."""
    open_to_all = identity.medium_of(viewer.game.account) == "chat" and viewer.turn.state.stage == "lobby"
    return [button("报名参加", section="group")] if open_to_all and viewer.member.seat == GROUP else []


def leaving(viewer: Viewer) -> list[Form]:
    seat, confirm = viewer.member.seat, "退出之后，这个链接会失效。退出？"
    if seat == GM or (seat != GROUP and viewer.turn.state.stage != "lobby"):
        return []
    return [button("停止旁观" if seat == GROUP else "退出本团", confirm=confirm, section="help", place=99)]


def rules(viewer: Viewer) -> list[Form]:
    topics = options(*(topic.name for topic in rulebook(viewer.game.ruleset).topics))
    return [Form("规则", [Field("词条", "menu", topics)], "看规则", section="help", place=1, lasting=True)]


def terms(viewer: Viewer) -> list[Form]:
    wanted = Field("名称或问题", "line", hint="规则，或你见过的状态、牌、物品")
    return [Form("查一查", [wanted], "查", section="help", place=2, lasting=True)]


def helping(viewer: Viewer) -> list[Form]:
    return [button("指令一览", GM if viewer.member.seat == GM else "", section="help", place=90)]
