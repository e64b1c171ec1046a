"""The start of the war: the GM's secret rolls, and the summoning."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import TypeVar

from rules.core.dice import derive, seed_hash
from rules.core.text.notices import GROUP, Fact, Refusal, Text, say
from rules.core.text.typed import squash
from rules.grail.battle import field
from rules.grail.content.abilities import Stat
from rules.grail.content.pack import Goal, Kit, Servant
from rules.grail.day import schedule
from rules.grail.effects import modifiers
from rules.grail.intel import sheets
from rules.grail.model import tale
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit, servant_id
from rules.grail.setup import dealing
from rules.grail.setup.card_view import show_ranks

T = TypeVar("T")
FEWEST_PLAYERS = 2
_MOST_NAMED = 30


def _pick(turn: GrailTurn, unit: Unit, what: str, options: Sequence[T]) -> T:
    return turn.pick(f"start/{unit.id}/{what}", say("grail.log.secret", who=unit.name, what=what), options)


def _default_looks(turn: GrailTurn, unit: Unit) -> str:
    """Dealt from a shuffled pack, masters from the top and helpers from the bottom, so that no two match."""
    state = turn.state
    looks = sorted(turn.pack.looks, key=lambda look: derive(state.seed, f"look/{look}", 2**32))
    index = [one.id for one in state.units.values() if one.kind == unit.kind].index(unit.id)
    return looks[(index if unit.kind == "master" else -1 - index) % len(looks)]


def equip(turn: GrailTurn, master: Unit) -> Kit:
    """Whatever the GM has granted beforehand is kept."""
    pack, numbers = turn.pack, turn.pack.numbers
    if not master.max_mana:
        faces = range(1, numbers.mana_sides + 1)
        master.max_mana = numbers.mana_base + sum(
            _pick(turn, master, f"魔力{number + 1}", faces) for number in range(numbers.mana_dice)
        )
    kit = _pick(turn, master, "起始包", [kit for kit in pack.kits if kit.identity is master.identity])
    master.items += kit.items
    master.spells += [name for name in kit.spells if name not in master.spells]
    for number in range(kit.random_spells):
        if unknown := [spell.name for spell in pack.spells if spell.name not in master.spells]:
            master.spells.append(_pick(turn, master, f"魔术{number + 1}", unknown))
    master.appearance = master.appearance or _default_looks(turn, master)
    master.mana = master.max_mana
    turn.log(say("grail.log.kit", who=master.name, kit=kit.name))
    return kit


def _attainable(turn: GrailTurn) -> list[Goal]:
    """In a war of this size, on this map."""
    rivals = len(turn.state.sides) - 1
    most = dict.fromkeys(("真名", "身份", "击破", "交谈"), rivals)
    most |= {"地点": len(turn.pack.board.places), "令咒": turn.pack.numbers.seals}
    return [goal for goal in turn.pack.goals if goal.count <= most.get(goal.measure or "", goal.count)]


def _roll_goal(turn: GrailTurn, master: Unit) -> None:
    side, goals = turn.state.sides[master.id], _attainable(turn)
    purpose = say("grail.log.secret", who=master.name, what="有无额外胜利条件")
    if goals and not side.goal and turn.check(f"start/{master.id}/goal", purpose, turn.pack.numbers.goal_chance):
        side.goal = _pick(turn, master, "额外胜利条件", goals).name


def _look_of(turn: GrailTurn, master: Unit, servant: Servant) -> str:
    """One that no other servant in this war has, if it can be helped."""
    looks, worn = [servant.appearance, *servant.looks], {unit.appearance for unit in turn.state.servants()}
    return (
        _pick(turn, master, "从者的外貌", [look for look in looks if look not in worn] or looks)
        if servant.looks
        else looks[0]
    )


def _first_words(turn: GrailTurn, seat: str) -> dict[str, Text]:
    servant = turn.state.servant_of(seat)
    card = turn.pack.servant(servant.name) if servant else None
    return (
        {"greeting": say("grail.voice", who=card.name, line=card.voice.summoning)}
        if card and card.voice.summoning
        else {}
    )


def summon(turn: GrailTurn, master: Unit, servant: Servant) -> Unit:
    class_skills = [skill.name for skill in turn.pack.class_skills_of(servant)]
    unit = turn.state.units[servant_id(master.id)] = Unit(
        id=servant_id(master.id),
        kind="servant",
        side=master.side,
        name=servant.name,
        appearance=_look_of(turn, master, servant),
        background=servant.story,
        max_life=servant.life,
        mana=servant.mana,
        max_mana=servant.mana,
        attributes={Stat.AGILITY: servant.agility, Stat.PERCEPTION: servant.perception},
        skills=list(dict.fromkeys([*class_skills, *(skill.name for skill in servant.skills)])),
        servant_class=servant.servant_class,
        attack=servant.attack,
        upkeep=servant.upkeep,
        phantasm=servant.phantasm.name,
        ranks=show_ranks(servant),
        master=master.id,
    )
    unit.life = modifiers.max_life(turn, unit)
    master.seals += turn.pack.numbers.seals
    master.mana = modifiers.max_mana(turn, master)
    turn.log(say("grail.log.summoned", who=master.name, name=unit.name, kind=servant.servant_class))
    return unit


def deal_servants(turn: GrailTurn, masters: Sequence[Unit], favoured: Collection[str] = ()) -> None:
    for master, servant in dealing.deal(turn, masters, _pick, favoured):
        summon(turn, master, servant)


def _require_ready(turn: GrailTurn) -> None:
    state = turn.state
    if len(state.sides) < FEWEST_PLAYERS:
        raise Refusal("grail.too_few", players=len(state.sides), fewest=FEWEST_PLAYERS)
    names = Counter(squash(unit.name) for unit in state.units.values() if unit.name)
    # A player cannot know the GM's own servants, nor a place that was named after their character.
    names.update({squash(name) for name in (*turn.pack.names["servants"], *turn.pack.board.words)})
    lacking = []
    for seat, side in state.sides.items():
        name = state.units[seat].name
        lacks = {"sheet": not name, "preset": seat not in side.presets, "unique": names[squash(name)] > 1}
        if any(lacks.values()):
            lacking.append(say("grail.lacks", nickname=side.nickname, name=name, **lacks))
    if lacking:
        raise Refusal("grail.not_ready", lacking=lacking)


def start(turn: GrailTurn) -> None:
    _require_ready(turn)
    state = turn.state
    masters = [state.units[seat] for seat in sorted(state.sides)]
    favoured = [master.id for master in masters if dealing.relic(turn, master)]
    kits = {master.id: equip(turn, master) for master in masters}
    for master in masters:
        _roll_goal(turn, master)
    deal_servants(turn, masters, favoured)
    state.stage, state.day, state.servants_left = "running", 1, len(state.servants())
    schedule.open_orders(turn, state.calendar.with_notice(turn.now))
    deadline = turn.clock.stamp(state.times.deadline)
    early, days = turn.pack.course.early, turn.pack.numbers.early_days
    opening: dict[str, Fact] = (
        {"early": [days, early.name, early.text, field.most_rounds(turn)]} if early and days else {}
    )
    turn.tell(
        GROUP,
        say("grail.started", servants=state.servants_left, deadline=deadline, hash=seed_hash(state.seed), **opening),
    )
    pairs: list[Fact] = [[state.units[one.master].name, one.name, one.servant_class] for one in state.servants()]
    tale.record(turn, say(tale.OPENING, city=turn.pack.name, pairs=pairs))
    schemes = {"kinds": [kind.name for kind in turn.pack.kinds]} if turn.pack.kinds else {}
    for seat in state.sides:
        summoned = state.servant_of(seat) is not None
        side, kit = sheets.describe_side(turn, seat), [kits[seat].name, kits[seat].text]
        turn.tell(
            seat,
            say(
                "grail.summoned",
                side=side,
                kit=kit,
                summoned=summoned,
                deadline=deadline,
                **_first_words(turn, seat),
                **schemes,
                **turn.pack.board.examples,
            ),
        )
    turn.reply(say("grail.started_gm", deadline=deadline))
    present = {unit.name for unit in state.servants()}
    if left_out := [one.name for one in turn.pack.servants if one.own and one.name not in present]:
        turn.reply(say("grail.card.left_out", names=left_out[:_MOST_NAMED], more=len(left_out) > _MOST_NAMED))
    turn.checkpoint("open")
