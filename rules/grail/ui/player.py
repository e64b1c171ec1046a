"""A player's forms."""

from dataclasses import replace

from rules.core.forms import Field, Form, Option, button, note_form, options
from rules.core.text.notices import say
from rules.grail.battle.picker import pickers
from rules.grail.content.pack import Identity
from rules.grail.model.plans import describe_presets
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label
from rules.grail.model.units import Side
from rules.grail.orders.order_form import order_fields


def _preset(turn: GrailTurn, side: Side) -> Form:
    presets = describe_presets(turn, side.seat)
    fields = order_fields(turn, side.presets.get(side.seat))
    note = say("core.lines", lines=presets) if presets else None
    title = "预设：没交行动时照这个做"
    return Form(title, "preset", fields, "保存预设", "folded" if side.seat in side.presets else "open", note)


def _in_lobby(turn: GrailTurn, side: Side) -> list[Form]:
    master = turn.state.units[side.seat]
    name = [Field("角色名", "line", value=master.name, hint="林秋")]
    if not side.dice:
        return [Form("建立角色", "create", name, "建卡")]
    spread = " ".join(f"{stat}{value}" for stat, value in master.attributes.items())
    return [
        _preset(turn, side),
        Form("身份", "identity", [Field("身份", "chips", options(*Identity), master.identity)], shape="folded"),
        Form("分配属性", "assign", [Field("把五个点数换个位置", "line", value=spread)], shape="folded"),
        note_form("外貌", "appearance", "别人还不知道你是谁时看到的样子", master.appearance),
        note_form("背景", "background", "只有 GM 看得到", master.background),
        Form("改名", "create", name, shape="folded"),
    ]


def _today(turn: GrailTurn, side: Side) -> list[Form]:
    return [
        Form("今天的行动", "order", order_fields(turn, side.orders.get(side.seat)), "提交行动"),
        button("取消就绪", "ready", "取消") if side.ready else button("就绪", "ready"),
        *([button("撤回行动", "withdraw")] if side.orders else []),
        button("今天不让从者承伤", "take_hits", "关") if side.takes_hits else button("让从者承伤", "take_hits", "开"),
    ]


def _changes(turn: GrailTurn) -> list[Form]:
    change = Form("改做别的", "order", order_fields(turn, None, scouting=False), "更改行动", "folded")
    asked = turn.state.prompts_for(turn.actor)
    return [replace(change, answers=prompt.purpose) for prompt in asked if prompt.purpose.startswith("change/")]


def _any_time(turn: GrailTurn, side: Side) -> list[Form]:
    state = turn.state
    contacts = [
        Option(f"{known.number}号", label(state, side.seat, state.units[subject]))
        for subject, known in side.known.items()
        if known.contact and subject in state.units and state.units[subject].side != side.seat
    ]
    seal = [
        Field("用途", "chips", options("召回", "强化", "回魔", "强制")),
        Field("命令", "line", only_with=["强制"]),
    ]
    tactics = Field("你不在线时照着做", "line", hint="出牌 技击 迅击 力击 撤退 40")
    return [
        *([note_form("传信", "letter", "GM 也看得到", "", Field("写给", "menu", contacts))] if contacts else []),
        Form("令咒", "seal", seal, "使用令咒", "folded", confirm="用掉一划令咒？立即生效，不能收回。"),
        Form("战术", "tactics", [tactics], "保存战术", "folded"),
        _preset(turn, side),
    ]


def forms(turn: GrailTurn) -> list[Form]:
    state, side = turn.state, turn.state.sides[turn.actor]
    question = note_form("问 GM", "ask_gm")
    if state.stage == "lobby":
        return [*_in_lobby(turn, side), question]
    if not state.in_play(side.seat):
        return [question]
    today = _today(turn, side) if state.period == "orders" else _changes(turn)
    return [*pickers(turn), *today, *_any_time(turn, side), question]
