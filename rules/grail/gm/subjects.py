"""What `.gm 查` and `.gm 改` can be about, and what the GM calls each."""

from collections.abc import Callable
from typing import NamedTuple

from rules.core.text.names import Named, called, own_words
from rules.core.text.notices import GM, Text, say
from rules.grail.content.pack import Servant
from rules.grail.gm.ability_names import ability_cast
from rules.grail.gm.fields import FIELDS
from rules.grail.gm.names import spot_cast, unit_cast
from rules.grail.intel import dossiers
from rules.grail.model import ahead, plans
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Unit
from rules.grail.orders import tactics

CARD_NUMBERS = {"速度": "speed", "隐蔽": "stealth", "破坏": "destruction", "次数": "hits", "倍率": "share"}
CARD_NUMBERS |= {"威力": "power", "治疗": "heal", "减伤": "guard"}
# Read with `.gm 查`, and changed by acting for the player or with `.gm 情报`.
SIDE_VIEWS: dict[str, Callable[[GrailTurn, str], Text]] = {
    "行动": lambda turn, seat: say("core.lines", lines=plans.describe_plans(turn, seat) + ahead.describe(turn, seat)),
    "预设": lambda turn, seat: say("core.lines", lines=plans.describe_presets(turn, seat)),
    "战术": lambda turn, seat: tactics.describe(turn, seat, GM),
    "情报": dossiers.describe_intel,
}


class SpotName(NamedTuple):
    name: str


# A character, a servant's card before the start, a spot, or an ability's key.
Subject = Unit | Servant | SpotName | str


def subject_cast(turn: GrailTurn) -> list[Named[Subject]]:
    abilities = ability_cast(turn, [*(name for field in FIELDS for name in field.names), *SIDE_VIEWS])
    subjects: list[Named[Subject]] = [*unit_cast(turn.state, field_follows=True), *abilities]
    subjects += [called(one, one.name) for one in turn.pack.servants if turn.state.stage == "lobby"]
    # Not by its number: 1号 is how players speak of a character.
    spots = [(one.meaning, [word for word in one.words if not word.isdigit()]) for one in spot_cast(turn.pack.board)]
    return subjects + [called(SpotName(spot), *words) for spot, words in spots]


def word_for(turn: GrailTurn, subject: Subject) -> str:
    return next(word for word, meaning in own_words(subject_cast(turn)) if meaning == subject)
