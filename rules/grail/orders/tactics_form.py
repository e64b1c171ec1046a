"""The forms behind `.战术`. They open on what is written now, so saving one untouched changes nothing."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.forms import Field, Form, Option, fixed, options
from rules.core.text.notices import say
from rules.grail.battle.hand import RECOVERED, show_play
from rules.grail.effects import cards
from rules.grail.intel import knowledge
from rules.grail.intel.glossary import card_note
from rules.grail.model.seats import is_playing
from rules.grail.model.standing import ENTRIES
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label
from rules.grail.model.units import Tactics, Unit

BUILT_IN = "默认"
MOST_LISTED = 12
TACTICS = "战术：没回应时照这个做"
_FREE_SLOTS = 3
_OCCASIONS = {
    "侦察": "侦察时发现了人",
    "遭遇": "和别人打照面",
    "挑衅": "有人在本区挑衅",
    "变故": "原定的行动有了变故",
    "追加": "挑衅没人回应",
    "增援": "有人向你求援",
    "缔约": "无主的从者找上你",
    "结盟": "有人提议结盟",
}


def _menu(tactics: Tactics, title: str, name: str, field: str, offered: list[Option], now: str, usual: str) -> Field:
    written = tactics.wrote(field)
    kept = options(now) if written and all(one.value != now for one in offered) else []
    choices = [Option(BUILT_IN, BUILT_IN, usual), *offered, *kept]
    return Field(title, "menu", choices, now if written else BUILT_IN, prefix=name)


def _cards_form(turn: GrailTurn, tactics: Tactics, servant: Unit) -> Form:
    held, listed = cards.playable(turn, servant), [show_play(play) for play in tactics.cards]
    counters = [f"反击:{name}" for name, ability in held.items() if cards.card_of(ability).hostile]
    plays = options(*dict.fromkeys([*held, "防御", "恢复", RECOVERED, "待机", *counters, *listed]))
    values = [*listed, *[""] * MOST_LISTED][: min(MOST_LISTED, max(len(listed), _FREE_SLOTS) + _FREE_SLOTS)]
    slots = [Field(f"第{number}张", "slot", plays, value, required=False) for number, value in enumerate(values, 1)]
    hand = [Option(name, name, card_note(turn, servant, ability)) for name, ability in held.items()]
    return Form(
        "出牌顺序",
        slots,
        note=say("grail.own.cards"),
        cards=hand,
        saved=" ".join(listed) or BUILT_IN,
        spell=lambda chosen: ["出牌", *([play for play in chosen.values() if play] or [BUILT_IN])],
    )


def _people_fields(turn: GrailTurn, tactics: Tactics) -> list[Field]:
    state, side = turn.state, turn.state.sides[turn.actor]
    people = {
        one: Option(f"{known.number}号", label(state, side.seat, unit))
        for one, known in side.known.items()
        if (unit := knowledge.subject(turn, one)).side != side.seat
    }
    if not people:
        return []
    offered, target = list(people.values()), people[tactics.target].value if tactics.target in people else BUILT_IN
    spared = [people[one].value for one in tactics.spared if one in people]
    return [
        _menu(tactics, "优先目标", "目标", "target", offered, target, "不指定"),
        # The command adds to the list, so it is emptied first.
        fixed("不打 无"),
        Field("不打的人", "checks", offered, prefix="不打", required=False, ticked=spared),
    ]


def _threshold(percent: int) -> str:
    return f"{percent}%" if percent else "从不"


def _battle_form(turn: GrailTurn, tactics: Tactics) -> Form:
    deeds = options(*cards.playable(turn, turn.state.units[turn.actor]), "防御", "待机")
    deed, below = show_play(tactics.master) if tactics.master else "", tactics.retreat_below
    thresholds = [Option(str(percent), _threshold(percent)) for percent in sorted({*range(0, 100, 10), below})]
    rescues, rescue = [Option("开", "令咒召回"), Option("关", "不用令咒")], "开" if tactics.rescue else "关"
    usual = _threshold(Tactics().retreat_below)
    fields = [
        _menu(tactics, "生命低于多少就撤退", "撤退", "retreat_below", thresholds, str(below), usual),
        _menu(tactics, "御主的行动", "御主", "master", deeds, deed, ""),
        replace(_menu(tactics, "御主独自遇袭时", "救援", "rescue", rescues, rescue, "用令咒召回从者"), kind="chips"),
        *_people_fields(turn, tactics),
    ]
    return Form("撤退和目标", fields, saved=f"生命低于{below}%撤退" if below else "从不撤退")


def _answers_form(tactics: Tactics) -> Form:
    fields = [
        _menu(
            tactics,
            _OCCASIONS[entry.name],
            entry.name,
            entry.field,
            options(*entry.words),
            getattr(tactics, entry.field),
            getattr(Tactics(), entry.field),
        )
        for entry in ENTRIES.values()
    ]
    written = [f"{field.prefix}：{field.value}" for field in fields if field.value != BUILT_IN]
    return Form("遇到事情时", fields, saved="，".join(written) or BUILT_IN)


def tactics_forms(turn: GrailTurn) -> Iterator[Form]:
    if not is_playing(turn):
        return
    tactics, servant = turn.state.sides[turn.actor].tactics, turn.state.servant_of(turn.actor)
    hand = [_cards_form(turn, tactics, servant)] if servant else []
    for form in (*hand, _battle_form(turn, tactics), _answers_form(tactics)):
        yield replace(form, button="保存战术", shape="folded", place=35, section="plans", heading=TACTICS)
