"""A card's free text: the GM rules on it before its 回合 or probe resolves, and the ruling lands when it is played."""

import re
import zlib
from collections.abc import Sequence

from rules.core.text.notices import Text, say
from rules.grail.battle.changes import Change
from rules.grail.content.abilities import Ability
from rules.grail.effects import cards, modifiers
from rules.grail.model.card_cases import CardRuling, Question, Toll, stem
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import confide, label
from rules.grail.model.units import Unit

# What the ready-made choices take or give where a person is involved. Between servants it is the user's attack.
PERSON_SIZED = 30


def question(
    turn: GrailTurn, scene: str, round_: int | None, user: Unit, ability: Ability, target: Unit | None, how: str
) -> Question:
    """`round_` is None for a probe. `how` it is aimed: 指定, 默认, 反击 or 范围; or 令咒 for a seal's command."""
    state = turn.state
    size = modifiers.round_half_up(modifiers.attack(turn, user)) if user.is_servant else PERSON_SIZED
    harm = size if how == "反击" or (target and target.is_servant) else PERSON_SIZED
    rulings = [CardRuling(), CardRuling(fails=True)]
    if target or how in ("反击", "范围"):
        friendly = target is not None and target.side == user.side
        rulings.append(CardRuling(target=Toll(life=harm if friendly else -harm)))
    rulings.append(CardRuling(user=Toll(life=size)))
    summary = say(
        "grail.free_text.case",
        round=round_,
        who=user.name,
        owner=state.units[user.side].name if user.side != user.id else "",
        name=ability.name,
        rank=ability.rank,
        whom=target.name if target else "",
        how=how,
        text=cards.card_of(ability).ruling,
    )
    offered = [
        (one, say("grail.free_text.choice", fails=one.fails, target=one.target.life, user=one.user.life))
        for one in rulings
    ]
    # Another aim or another text is another question, so no ruling lands on what the GM has not read.
    aim = f"{how}/{target.id if target else ''}/{zlib.crc32(cards.card_of(ability).ruling.encode())}"
    purpose = stem(scene, str(round_), user.id, ability.name) + aim
    return Question(purpose, user.side, summary, offered)


def changes_of(ruling: CardRuling | None, user: Unit, targets: Sequence[Unit]) -> list[Change]:
    tolls = [(user, ruling.user), *((target, ruling.target) for target in targets)] if ruling else []
    return [Change(user, unit, toll.life, toll.mana, toll.status) for unit, toll in tolls]


def tell_user(turn: GrailTurn, user: Unit, card: str, ruling: CardRuling) -> None:
    """Where nothing else would show what became of the free text."""
    if ruling in (CardRuling(), CardRuling(lapsed=True)):
        confide(turn, user.side, say("grail.free_text.numbers_only", card=card, lapsed=ruling.lapsed))


def is_dealt_with(ruling: CardRuling | None) -> bool:
    """If not, the card goes on the GM's list once it has been played."""
    return ruling is not None and not ruling.lapsed


def words_for(turn: GrailTurn, viewer: str, ruling: CardRuling) -> Text:
    """The GM is asked in true names and answers in them, so each reader gets them as that reader knows them."""
    state = turn.state
    units = {
        unit.name: unit for unit in sorted(state.units.values(), key=lambda unit: unit.side == viewer) if unit.name
    }
    names = re.compile("|".join(map(re.escape, sorted(units, key=len, reverse=True))))
    return say(
        "grail.free_text.words", text=names.sub(lambda found: label(state, viewer, units[found[0]]), ruling.words)
    )
