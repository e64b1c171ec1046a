"""Seeing people, and confirming who they are."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from rules.core.dice import derive
from rules.core.text.notices import Text, say
from rules.grail.content.abilities import ATTRIBUTES, Stat
from rules.grail.content.pack import GrailPack, Identity
from rules.grail.effects import modifiers
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import CLASS, confide, full_label, label
from rules.grail.model.units import Acquaintance, Clue, Unit

BASE_CHANCE = 10
ROLE = "身份"
TRUE_NAME = "真名"
_BYSTANDER = "bystander:"
_SHED = "~"
_MOST_INCREASES = 3
_LATER_ABILITY_INCREASE = 5


class Trigger(StrEnum):
    NOTICED = "引起注意"
    CONTACT = "接触"
    SEALS = "令咒"
    MAGECRAFT = "魔术"
    ABILITY = "能力"
    WATCHED = "观战"
    FOUGHT = "交战"
    DIALOGUE = "对话"
    CLUE = "线索"


_INCREASES = {Trigger.SEALS: 10, Trigger.MAGECRAFT: 20, Trigger.ABILITY: 10, Trigger.WATCHED: 10, Trigger.FOUGHT: 20}


def bystander_id(name: str) -> str:
    return _BYSTANDER + name


def is_bystander(subject_id: str) -> bool:
    return subject_id.startswith(_BYSTANDER)


def shed_id(unit_id: str, day: int) -> str:
    return f"{unit_id}{_SHED}{day}"


def true_id(subject_id: str) -> str:
    """Whoever is behind a look that has been shed."""
    unit_id, shed, day = subject_id.rpartition(_SHED)
    return unit_id if shed and day.isdigit() else subject_id


def as_known(turn: GrailTurn, seat: str, unit: Unit) -> Unit:
    """Under the latest of its looks that a side has in its notes."""
    return next((subject(turn, one) for one in reversed(turn.state.sides[seat].known) if true_id(one) == unit.id), unit)


def subject(turn: GrailTurn, subject_id: str) -> Unit:
    return subject_in(turn.state, turn.pack, subject_id)


def subject_in(state: GrailState, pack: GrailPack, subject_id: str) -> Unit:
    if unit := state.units.get(subject_id):
        return unit
    if (look := state.course.shed.get(subject_id)) is not None:
        return state.units[true_id(subject_id)].model_copy(update={"id": subject_id, "appearance": look})
    one = next(one for one in pack.bystanders if bystander_id(one.name) == subject_id)
    return Unit(
        id=subject_id, kind="bystander", side="", name=one.name, appearance=one.appearance, background=one.story
    )


def acquaint(turn: GrailTurn, seat: str, unit: Unit) -> Acquaintance:
    known = turn.state.sides[seat].known
    if unit.id not in known:
        known[unit.id] = Acquaintance(number=len(known) + 1)
    return known[unit.id]


def in_neutral_order(turn: GrailTurn, seat: str, groups: Iterable[Sequence[Unit]]) -> list[Sequence[Unit]]:
    """An order that says nothing about who is a player, or who signed up first."""
    return sorted(groups, key=lambda group: derive(turn.state.seed, f"order/{seat}/{group[0].id}", 2**32))


def place_in_line(state: GrailState, seat: str) -> int:
    """Orders the sides in a scene that they share. By seat, the order would hint at who plays whom."""
    return derive(state.seed, f"{state.day}/line/{seat}", 2**32)


def seen_today(state: GrailState, seat: str, unit: Unit) -> bool:
    known = state.sides[seat].known.get(unit.id)
    return known is not None and known.seen_day == state.day


def _give_tag(turn: GrailTurn, seat: str, known: Acquaintance, tag: str) -> None:
    """With its number, if the side has the same word for somebody or something else."""
    state, notes = turn.state, turn.state.sides[seat].known
    taken = {one.tag for one in notes.values() if one is not known} | {*turn.pack.board.words}
    taken |= {
        one.name for one in state.units.values() if one.side == seat or (one.id in notes and notes[one.id].confirmed)
    }
    known.tag = f"{tag}{known.number}号" if tag in taken else tag


def _figure(turn: GrailTurn, seat: str, unit: Unit) -> Text:
    """A look is described once if it has a tag to go by afterwards, and else once a day."""
    state, known, tags = turn.state, acquaint(turn, seat, unit), turn.pack.tags
    if known.confirmed or not (tags and unit.appearance):
        described = not (known.confirmed or seen_today(state, seat, unit))
        return say("grail.figure", who=label(state, seat, unit), appearance=unit.appearance * described)
    tag, look = tags.split(unit.appearance)
    if known.tag in (tag, f"{tag}{known.number}号"):
        return say("grail.figure", who=full_label(state, seat, unit), appearance="")
    _give_tag(turn, seat, known, tag)
    return say("grail.figure", who=full_label(state, seat, unit), appearance=look, number=known.number)


def see(turn: GrailTurn, seat: str, units: Iterable[Unit], spot: str | None) -> list[Text]:
    """Records a sighting, and names each figure as this side would."""
    figures = []
    for unit in units:
        figures.append(_figure(turn, seat, unit))
        known = turn.state.sides[seat].known[unit.id]
        known.guesses_left += unit.is_servant and known.seen_day != turn.state.day
        known.seen_day, known.seen_at, known.gone = turn.state.day, spot or "", False
    return figures


def hear_of(turn: GrailTurn, seat: str, unit: Unit, day: int, spot: str) -> Text:
    """Records somebody else's sighting, which is enough to follow them by."""
    figure, known = _figure(turn, seat, unit), turn.state.sides[seat].known[unit.id]
    if day > known.last_day:
        known.heard_day, known.seen_at = day, spot
    return figure


def _draws_attention(turn: GrailTurn, unit: Unit, company: Sequence[Unit]) -> bool:
    if unit.kind == "bystander":
        return any(one.conspicuous and one.name == unit.name for one in turn.pack.bystanders)
    return any(one.is_servant for one in company) or modifiers.total(turn, unit, Stat.LEAKS_MANA) > 0


def size_up(turn: GrailTurn, observers: Sequence[Unit], units: Sequence[Unit], scene: str) -> None:
    """The checks that mere sight can bring. Someone who does nothing notable brings none."""
    sees_through = modifiers.shared_total(turn, observers, Stat.SEE_THROUGH) > 0
    for unit in units:
        if not unit.is_servant and _draws_attention(turn, unit, units):
            attempt(turn, observers, unit, Trigger.NOTICED, scene)
        if sees_through and unit.seals:
            attempt(turn, observers, unit, Trigger.SEALS, scene)


def _increase(known: Acquaintance, trigger: Trigger, ability: str) -> int | None:
    """None if this trigger has had its one check."""
    counted = trigger + ability
    earlier = known.triggers.count(counted)
    if trigger in (Trigger.ABILITY, Trigger.DIALOGUE) and earlier:
        return None
    if earlier >= _MOST_INCREASES:
        return 0
    later_ability = trigger is Trigger.ABILITY and any(one.startswith(trigger) for one in known.triggers)
    if trigger in (Trigger.ABILITY, Trigger.DIALOGUE, Trigger.WATCHED, Trigger.FOUGHT):
        known.triggers.append(counted)
    return _LATER_ABILITY_INCREASE if later_ability else _INCREASES.get(trigger, 0)


def attempt(
    turn: GrailTurn,
    observers: Sequence[Unit],
    unit: Unit,
    trigger: Trigger,
    scene: str,
    ability: str = "",
    extra: int = 0,
) -> None:
    """One confirmation check. A failure is not announced."""
    state, seat = turn.state, observers[0].side
    known = acquaint(turn, seat, unit)
    laymen = all(not one.is_servant and one.identity is Identity.ORDINARY for one in observers)
    if known.confirmed or (trigger is Trigger.SEALS and laymen):
        return
    increase = _increase(known, trigger, ability)
    if increase is None:
        return
    chance = BASE_CHANCE + increase + extra + (known.bonus if state.house.cumulative else 0)
    known.bonus += increase
    chance += modifiers.shared_total(turn, observers, Stat.CONFIRM) + modifiers.total(turn, unit, Stat.BE_CONFIRMED)
    purpose = say("grail.log.confirm", who=state.units[seat].name, whom=unit.name, trigger=trigger, ability=ability)
    if turn.check(f"{scene}/confirm/{seat}/{unit.id}/{trigger}{ability}", purpose, chance):
        confide(turn, seat, confirm(turn, seat, unit, trigger))


def role(turn: GrailTurn, unit: Unit) -> str:
    if unit.kind == "bystander":
        return "路人"
    summoned = unit.seals or any(one.master == true_id(unit.id) for one in turn.state.units.values())
    return "参战者" if summoned else "协力者"


def fields(turn: GrailTurn, unit: Unit) -> dict[str, str]:
    """What can be learnt about a character. The extra victory condition and the chat account cannot."""

    def listed(names: Iterable[str]) -> str:
        return "、".join(names) or "无"

    attributes = " ".join(f"{stat}{unit.attributes[stat]}" for stat in ATTRIBUTES if stat in unit.attributes)
    if unit.kind == "bystander":
        return {"来历": unit.background}
    if unit.is_servant:
        return {
            "攻击": str(modifiers.round_half_up(modifiers.attack(turn, unit))),
            "生命上限": str(modifiers.max_life(turn, unit)),
            "属性": attributes,
            "技能": listed(unit.skills),
            "宝具": unit.phantasm or "无",
        }
    return {
        "出身": unit.identity,
        "属性": attributes,
        "魔力上限": str(unit.max_mana),
        "魔术": listed(unit.spells),
        "物品": listed(unit.items),
        "令咒": str(unit.seals),
    }


def note(turn: GrailTurn, seat: str, unit: Unit, field: str, value: str, source: str) -> Text:
    acquaint(turn, seat, unit).clues[field] = Clue(value=value, day=turn.state.day, source=source)
    return say("grail.field", name=field, value=value)


def note_class(turn: GrailTurn, seat: str, unit: Unit) -> None:
    clue = acquaint(turn, seat, unit).clues.get(CLASS)
    if unit.servant_class and (clue is None or clue.value != unit.servant_class):
        note(turn, seat, unit, CLASS, unit.servant_class, "战斗")


def identify(turn: GrailTurn, seat: str, unit: Unit, source: str) -> Text:
    """Makes a subject confirmed, with no further fact."""
    known = acquaint(turn, seat, unit)
    known.confirmed, known.triggers = True, []
    field, value = (TRUE_NAME, unit.name) if unit.is_servant else (ROLE, role(turn, unit))
    # Hearing it again does not change when and how it was learnt.
    if field not in known.clues or known.clues[field].value != value:
        note(turn, seat, unit, field, value, source)
    return say(
        "grail.confirmed", number=known.number, tag=known.tag, name=unit.name, role="" if unit.is_servant else value
    )


def learn_more(turn: GrailTurn, seat: str, unit: Unit, source: str) -> list[Text]:
    """One random field that the side does not know yet, if there is one."""
    clues = acquaint(turn, seat, unit).clues
    unknown = {field: value for field, value in fields(turn, unit).items() if field not in clues}
    if not unknown:
        return []
    purpose = say("grail.log.learn", who=turn.state.units[seat].name, whom=unit.name)
    field = turn.pick(f"{turn.state.day}/learn/{seat}/{unit.id}/{len(unknown)}", purpose, list(unknown))
    return [note(turn, seat, unit, field, unknown[field], source)]


def confirm(turn: GrailTurn, seat: str, unit: Unit, source: str) -> Text:
    return say("grail.revealed", who=identify(turn, seat, unit, source), facts=learn_more(turn, seat, unit, source))
