"""The map, the characters and who knows whom, as data."""

from collections import defaultdict
from dataclasses import replace

from rules.core.text.notices import GM
from rules.core.ui.screen import Figure, Gauge, Grid, Mark, Panel, Pin, Profile, Spot
from rules.grail.day import schedule
from rules.grail.effects import modifiers
from rules.grail.intel.glossary import describe_place
from rules.grail.model.plans import assignments
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Side, Unit
from rules.grail.ui.views import map_notes


def regions(turn: GrailTurn) -> list[Spot]:
    state = turn.state
    pins: dict[str, list[Pin]] = defaultdict(list)
    if state.stage == "running" and state.period == "orders":
        for seat in state.sides:
            for plan in assignments(state, seat) if turn.actor in (GM, seat) else ():
                if plan.order.pursuit != "跟随":
                    deed = plan.order.pursuit or plan.order.action
                    pins[plan.order.spot].append(Pin(f"{plan.units[0].name}·{deed}", planned=True))
    for spot, notes in map_notes(turn, turn.actor).items():
        pins[spot] += map(Pin, notes)
    board = turn.pack.board
    places = {
        place: Spot(code, place, pins[place], note="禁止战斗" * (place in board.peaceful))
        for place, code in board.codes.items()
    }
    return [
        Spot(
            str(number),
            region,
            pins[region] * board.is_region(region),
            [places[one] for one in inside],
            board.neighbours[region],
        )
        for number, (region, inside) in enumerate(board.regions.items(), 1)
    ]


def place(turn: GrailTurn, name: str) -> Profile:
    notes = map_notes(turn, turn.actor).get(name, [])
    about = describe_place(turn.pack, turn.pack.place(name), notes, titled=False)
    return Profile(turn.pack.board.show(name), panels=[Panel("", [about])])


def _units_of(turn: GrailTurn, seat: str) -> list[Unit]:
    return [unit for unit in turn.state.units.values() if unit.side == seat]


def _life(turn: GrailTurn, unit: Unit, label: str) -> Gauge:
    return Gauge(label, unit.life if unit.alive else 0, modifiers.max_life(turn, unit))


def own_figure(turn: GrailTurn, unit: Unit) -> Figure:
    return Figure(
        unit.name,
        " ".join([unit.servant_class or unit.identity, *(one.name for one in unit.conditions)]),
        [_life(turn, unit, "生命"), Gauge("魔力", unit.mana, modifiers.max_mana(turn, unit), "reserve")],
        "已退场" if not unit.alive else f"令咒 {unit.seals}" if unit.kind == "master" else "",
        "plain" if unit.alive else "gone",
    )


def own_figures(turn: GrailTurn) -> list[Figure]:
    return [] if turn.state.stage == "lobby" else [own_figure(turn, unit) for unit in _units_of(turn, turn.actor)]


def _side_figure(turn: GrailTurn, side: Side) -> Figure:
    state = turn.state
    name = state.units[side.seat].name or "未建卡"
    player = "NPC" if side.npc else side.nickname + "（托管）" * (side.seat in state.automated)
    if state.stage == "lobby":
        ready = side.seat in side.presets
        return Figure(name, player, (), "已准备" if ready else "未准备", "done" if ready else "awaited")
    gauges = [_life(turn, unit, unit.name if unit.id != side.seat else "御主") for unit in _units_of(turn, side.seat)]
    if not state.in_play(side.seat):
        return Figure(name, player, gauges, "已退场", "gone")
    if state.stage == "running" and state.period == "orders":
        done = schedule.has_submitted(side)
        return Figure(name, player, gauges, "已交" if done else "未交", "done" if done else "awaited")
    if state.prompts_for(side.seat):
        return Figure(name, player, gauges, "等回应", "awaited")
    return Figure(name, player, gauges)


def roll_call(turn: GrailTurn) -> list[Figure]:
    return [replace(_side_figure(turn, side), person=seat) for seat, side in turn.state.sides.items()]


def tappable(turn: GrailTurn, seat: str) -> list[Figure]:
    """A side's characters, for the GM."""
    return [replace(own_figure(turn, unit), person=unit.id) for unit in _units_of(turn, seat)]


def _known(turn: GrailTurn, side: Side, other: Side) -> list[Mark]:
    units = [unit for unit in _units_of(turn, other.seat) if unit.id in side.known and other is not side]
    marks = [
        Mark("从" if unit.is_servant else "御" if unit.kind == "master" else "协", 1 + side.known[unit.id].confirmed)
        for unit in units
    ]
    return (
        marks
        + [Mark("信", 0)] * any(side.known[unit.id].in_touch for unit in units)
        + [Mark("盟", 0)] * (other.seat in side.allies)
    )


def acquaintances(turn: GrailTurn) -> Grid:
    sides = list(turn.state.sides.values())
    names = [turn.state.units[side.seat].name for side in sides]
    return Grid(
        "谁认识谁",
        "每一行是这一方知道的。御：御主，从：从者，协：协力者；空心是见过，实心是已确认；信：可以传信；盟：盟友。",
        names,
        [(name, [_known(turn, side, other) for other in sides]) for name, side in zip(names, sides, strict=True)],
    )
