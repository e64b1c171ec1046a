"""Changes of life, mana and status that are no blow: a trigger's, or those of the GM's ruling on a card."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.text.notices import GM, Text, say
from rules.grail.battle import field
from rules.grail.effects import life
from rules.grail.model.scenes import Battle
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label
from rules.grail.model.units import Unit

# Each is a character and the side that hurt it.
Wounds = list[tuple[Unit, str]]


@dataclass
class Change:
    source: Unit
    target: Unit
    life: int = 0
    mana: int = 0
    status: str | None = None
    # It is a character's own life at the end of a 回合, which everyone can see rise or fall.
    lingering: bool = False


def _tell(turn: GrailTurn, battle: Battle | None, change: Change, gained: int, mana: int) -> None:
    """Others on the field see only what one side does to another, and never mana or what is left."""
    state, target, hostile = turn.state, change.target, change.source.side != change.target.side
    left = max(0, target.life)

    def lingering(viewer: str) -> Text:
        own = viewer in (GM, target.side)
        secret = {"change": gained, "life": left} if own else {}
        return say(
            "grail.battle.lingering", who=label(state, viewer, target), whom="", own=own, up=gained > 0, **secret
        )

    if battle and change.lingering and gained:
        field.announce(turn, battle, lingering)
        gained = 0

    def line(viewer: str) -> Text:
        own = viewer in (GM, target.side)
        return say(
            "grail.trigger.change",
            who=label(state, viewer, target),
            by=label(state, viewer, change.source) if hostile and battle else "",
            unseen=hostile and not battle,
            # How much was really gained would tell how much had been missing.
            life=gained if own else change.life,
            left=left if own else None,
            mana=mana if own else change.mana,
            status=change.status,
        )

    if battle and hostile:
        field.announce(turn, battle, line)
    elif gained or mana or change.status:
        confide(turn, target.side, line(target.side))


def apply(
    turn: GrailTurn, battle: Battle | None, changes: Iterable[Change], *, late: bool = False, lethal: bool = True
) -> Wounds:
    """Only someone on the field can be killed, and whether they fall is left for the caller to settle."""
    wounds: Wounds = []
    # What a side does for itself comes first, so that nothing hangs on which side is listed first.
    for change in sorted(changes, key=lambda one: one.source.side != one.target.side):
        target = change.target
        if not (target.alive and (change.life or change.mana or change.status)):
            continue
        here = battle if battle and battle.team_of(target.id) else None
        if change.life >= 0:
            gained = life.heal(turn, target, change.life)
        elif here and lethal:
            gained, target.life = change.life, target.life + change.life
            wounds.append((target, change.source.side))
        else:
            gained = life.graze(turn, target, change.life)
        mana = life.restore_mana(turn, target, change.mana) if change.mana > 0 else max(change.mana, -target.mana)
        target.mana += min(0, mana)
        if change.status:
            life.give_status(turn, target, change.status, late=late)
        if here and change.life < 0 and change.source.side != target.side:
            field.take_offence(turn, here, target, change.source)
        _tell(turn, here, change, gained, mana)
    return wounds
