"""The form behind `.战术`. It opens on what is written now, so saving it untouched changes nothing."""

from rules.core.forms import Field, Form, Option, options
from rules.grail.battle.hand import show_play
from rules.grail.effects import cards
from rules.grail.intel import knowledge
from rules.grail.model.seats import is_playing
from rules.grail.model.standing import ENTRIES
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label

BUILT_IN = "默认"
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


def tactics_form(turn: GrailTurn) -> list[Form]:
    if not is_playing(turn):
        return []
    state, side = turn.state, turn.state.sides[turn.actor]
    tactics = side.tactics

    def menu(title: str, name: str, field: str, offered: list[Option], now: str) -> Field:
        written = tactics.wrote(field)
        kept = options(now) if written and all(one.value != now for one in offered) else []
        return Field(title, "menu", [*options(BUILT_IN), *offered, *kept], now if written else BUILT_IN, prefix=name)

    numbers = {one: f"{known.number}号" for one, known in side.known.items()}
    people = {
        one: Option(numbers[one], label(state, side.seat, unit))
        for one in side.known
        if (unit := knowledge.subject(turn, one)).side != side.seat
    }
    spared = "、".join(people[one].label for one in tactics.spared if one in people)
    sparing = [Option("", spared or "没有"), *people.values(), *[Option("无", "清空")] * bool(spared)]
    spells = options(*cards.playable(turn, state.units[side.seat]), "防御")
    thresholds = [
        Option(str(percent), f"生命低于{percent}%" if percent else "从不") for percent in (0, 20, 30, 40, 50, 70)
    ]
    listed = " ".join(map(show_play, tactics.cards))
    fields = [
        Field("出牌顺序", "line", value=listed, prefix="出牌", hint="技击 迅击 力击，或写 默认", required=False),
        menu("御主的行动", "御主", "master", spells, show_play(tactics.master) if tactics.master else ""),
        menu("何时撤退", "撤退", "retreat_below", thresholds, str(tactics.retreat_below)),
        menu("独自遇袭时用令咒召回从者", "救援", "rescue", options("开", "关"), "开" if tactics.rescue else "关"),
        *(
            menu(_OCCASIONS[entry.name], entry.name, entry.field, options(*entry.words), getattr(tactics, entry.field))
            for entry in ENTRIES.values()
        ),
    ]
    if people:
        fields.append(menu("优先目标", "目标", "target", list(people.values()), numbers.get(tactics.target, BUILT_IN)))
        fields.append(Field("不打的人（选一个加入）", "menu", sparing, prefix="不打", required=False))
    return [Form("战术：没回应时照这个做", fields, "保存战术", "folded", place=30)]
