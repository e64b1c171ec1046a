"""The fields that spell an order or a preset."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.core.forms import Field, Option, fixed, options
from rules.core.text.typed import Cursor
from rules.grail.content.board import REGION_WIDE, Action
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import label
from rules.grail.model.units import BETRAY, Order, Stance, servant_id
from rules.grail.orders.order_words import crafts
from rules.grail.orders.pursuit_words import pursuable
from rules.grail.orders.reactions import LONE_MASTER, answers_for, spell_reaction

WITH_MASTER = "跟随 御主"
_PURPOSES = {
    Action.SCOUT: "暗中观察",
    Action.INTERACT: "在当地做点事",
    Action.DEPLOY: "布置、制作",
    Action.INTERFERE: "闹出动静",
    Action.PROVOKE: "公开邀战",
}
_FACE_TO_FACE = [one for one in Action if one is not Action.SCOUT]


class Character(NamedTuple):
    id: str
    # As an order names it.
    word: str


def characters(turn: GrailTurn) -> list[Character]:
    """The master first. A servant can have a preset before it is summoned."""
    state, seat = turn.state, turn.actor
    if state.stage == "lobby":
        return [Character(seat, "御主"), Character(servant_id(seat), "从者")]
    words = {seat: "御主"} | ({servant.id: "从者"} if (servant := state.servant_of(seat)) else {})
    return [Character(unit.id, words.get(unit.id, unit.name)) for unit in state.roster(seat)]


def gist(order: Order | None) -> str:
    if order is None:
        return "跟着御主"
    return f"{order.pursuit} {order.called}" if order.pursuit else f"{order.spot}·{order.action}"


def _tailing(turn: GrailTurn, standing: Order | None) -> Option:
    """It keeps the place that a typed order names for a lost trail."""
    seen_at = {known.number: known.seen_at for known in turn.state.sides[turn.actor].known.values()}
    if standing and standing.pursuit == "跟踪" and standing.spot != seen_at.get(standing.whom):
        return Option(f"{standing.spot} 跟踪", "跟踪", f"跟丢了就侦察{standing.spot}")
    return Option("跟踪", "跟踪", "盯住见过的人")


def _pursuit_fields(turn: GrailTurn, standing: Order | None, ways: Mapping[str, Option]) -> dict[str, list[Field]]:
    """For each way of going after someone that is open."""
    state, seat, found = turn.state, turn.actor, dict[str, list[Field]]()
    known = state.sides[seat].known
    for how, way in ways.items():
        if people := [
            Option(f"{known[one.id].number}号", label(state, seat, one)) for one in pursuable(turn, seat, how)
        ]:
            whom = f"{standing.whom}号" if standing and standing.pursuit == how else people[0].value
            found[how] = [Field(f"{how}谁", "menu", people, whom, only_with=[way.value])]
    if "跟随" in found:
        manners, chosen = (
            [Option("", "同行"), *options(BETRAY)],
            BETRAY * bool(standing and standing.reaction == BETRAY),
        )
        found["跟随"].append(Field("见面时", "chips", manners, chosen, required=False, only_with=["跟随"]))
    return found


def _spot_field(turn: GrailTurn, spot: str) -> Field:
    spots = [
        Option(one, one, group=region) if one in places else Option(one, "全区", group=region, only_with=REGION_WIDE)
        for region, places in turn.pack.board.regions.items()
        for one in dict.fromkeys((*places, region))
    ]
    return Field("去哪里", "chips", spots, spot)


def _reaction_fields(standing: Order | None, deed: str, unseen: Sequence[str], *, has_seals: bool) -> list[Field]:
    """`unseen` are the deeds on offer that watch from hiding."""

    def menu(title: str, answers: list[Option], deeds: Sequence[str]) -> Field:
        chosen = spell_reaction(standing) if standing and deed in deeds else ""
        kept = options(chosen) if chosen and all(one.value != chosen for one in answers) else []
        offered = [Option("", "到时问我"), *answers, *kept]
        return Field(title, "menu", offered, chosen, prefix="遇到", required=False, only_with=deeds)

    meeting = options(*(word for word in answers_for(Action.INTERACT) if has_seals or word != Stance.SHOW_SEALS))
    hidden, *approaches = answers_for(Action.SCOUT)
    lone = [Option(f"{LONE_MASTER}就{word}", f"只{word}{LONE_MASTER}") for word in approaches]
    watching = menu("发现人", [*options(hidden, *approaches), *lone], unseen)
    return [menu("遇到人", meeting, _FACE_TO_FACE), *[watching] * bool(unseen)]


def _detail_fields(turn: GrailTurn, unit_id: str, standing: Order | None) -> tuple[list[Field], str]:
    """The interaction and the thing to make, with what is left of the description without them."""
    pastimes = [
        Option(one.name, one.name, only_with=[place])
        for place in turn.pack.board.places
        for one in turn.pack.place(place).interactions
    ]
    works = [
        Option(f"{craft} {source}", f"{craft}：{source}")
        for craft, sources in crafts(turn, turn.actor, unit_id).items()
        for source in sources
    ]
    pastime = work = text = ""
    if standing:
        cursor = Cursor(text := standing.text)
        if standing.option:
            cursor.take_word([standing.craft])
            cursor.take_word([standing.option])
            text = text[cursor.position :].removeprefix(" ")
            pastime, work = ("", f"{standing.craft} {standing.option}") if standing.craft else (standing.option, "")
    idle, nothing = Option("", "闲逛"), Option("", "不制作")
    return [
        Field("互动", "chips", [idle, *pastimes], pastime, required=False, only_with=[Action.INTERACT]),
        *[Field("制作", "menu", [nothing, *works], work, required=False, only_with=[Action.DEPLOY])] * bool(works),
    ], text


def order_fields(
    turn: GrailTurn,
    who: Character | None,
    orders: Mapping[str, Order | None],
    *days: Field,
    scouting: bool = True,
) -> list[Field]:
    """They open on this character's entry in `orders`. With no character, they ask for one."""
    master, *others = characters(turn)
    unit_id = (who or master).id
    standing, apart = orders.get(unit_id), unit_id != master.id
    whoever = [Option("", "御主"), *(Option(one.word, one.word, "单独行动") for one in others)]
    naming = [fixed(who.word)] if who else [Field("谁去", "chips", whoever, required=False)] * bool(others)

    ways = {"跟踪": (tail := _tailing(turn, standing)), "跟随": Option("跟随", "跟随", "和盟友同行")}
    pursuits = _pursuit_fields(turn, standing, ways) if scouting else {}
    deeds = [Option(one, one, _PURPOSES[one]) for one in Action if scouting or one is not Action.SCOUT]
    deeds += [ways[how] for how in pursuits]
    deeds += [Option(WITH_MASTER, "跟着御主", "不单独行动")] * apart
    deed = WITH_MASTER * (apart and unit_id in orders)
    if standing:
        deed = ways[standing.pursuit].value if standing.pursuit else standing.action
    spot = _spot_field(turn, standing.spot if standing and not standing.pursuit else "")
    details, text = _detail_fields(turn, unit_id, standing)
    kinds = "、".join(kind.name for kind in turn.pack.kinds)
    # What does not apply to a pursuit is in sight from the start unless there is one to choose.
    branching = bool(pursuits) or apart
    return [
        *naming,
        *days,
        Field("做什么", "chips", deeds, deed),
        replace(spot, only_with=list(Action) * branching),
        *(field for fields in pursuits.values() for field in fields),
        *details,
        *_reaction_fields(standing, deed, [Action.SCOUT, tail.value] * scouting, has_seals=not apart),
        Field(
            "描述",
            "text",
            value=text,
            hint="打算怎么做，可以不写",
            note=f"部署和干涉可以写上手段：{kinds}。" * bool(kinds),
            required=False,
            only_with=[*Action, tail.value] * branching,
        ),
    ]
