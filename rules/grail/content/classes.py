"""Servant classes and their affinities."""

from enum import StrEnum
from functools import cache
from typing import Annotated

from pydantic import BeforeValidator

from rules.core.text.typed import whole


class ServantClass(StrEnum):
    SABER = "Saber"
    ARCHER = "Archer"
    LANCER = "Lancer"
    RIDER = "Rider"
    CASTER = "Caster"
    ASSASSIN = "Assassin"
    BERSERKER = "Berserker"
    SHIELDER = "Shielder"
    RULER = "Ruler"
    AVENGER = "Avenger"
    MOON_CANCER = "Moon Cancer"
    ALTER_EGO = "Alter Ego"
    FOREIGNER = "Foreigner"
    PRETENDER = "Pretender"


_C = ServantClass
STANDARD_CLASSES = list(ServantClass)[:7]
_CHINESE = [
    "剑士",
    "弓兵",
    "枪兵",
    "骑兵",
    "术士",
    "暗杀者",
    "狂战士",
    "盾兵",
    "裁定者",
    "复仇者",
    "月癌",
    "他人格",
    "降临者",
    "伪装者",
]
_NICKNAMES = {"剑兵": _C.SABER, "弓箭手": _C.ARCHER, "刺客": _C.ASSASSIN}
_NICKNAMES |= {f"{chinese}阶": one for chinese, one in zip("剑弓枪骑术杀狂盾", ServantClass, strict=False)}
CLASS_WORDS = {one.value: one for one in ServantClass} | dict(zip(_CHINESE, ServantClass, strict=True)) | _NICKNAMES
# Where only a class can stand, as on a servant's card.
WRITTEN_CLASS_WORDS = CLASS_WORDS | dict(zip("剑弓枪骑术杀狂盾", ServantClass, strict=False))
WRITTEN_CLASS_WORDS |= {"剑骑士": _C.SABER, "弓骑士": _C.ARCHER, "枪骑士": _C.LANCER, "骑士": _C.RIDER}
WRITTEN_CLASS_WORDS |= {"魔术师": _C.CASTER, "法师": _C.CASTER, "暗匿者": _C.ASSASSIN, "狂战": _C.BERSERKER}
WRITTEN_CLASS_WORDS |= {"尺阶": _C.RULER, "仇阶": _C.AVENGER, "丑阶": _C.ALTER_EGO, "身披角色者": _C.PRETENDER}


def class_named(typed: str) -> ServantClass | None:
    return whole(typed, WRITTEN_CLASS_WORDS)


ClassName = Annotated[ServantClass, BeforeValidator(lambda typed: class_named(str(typed)) or typed)]


@cache
def words_for(servant_class: str | None) -> tuple[str, ...]:
    """What people call a servant of this class, such as Lancer and 枪兵. Someone who has no class has none."""
    return tuple(word for word, one in CLASS_WORDS.items() if one == servant_class)


# Percentage points of damage for one layer of advantage.
LAYER = 20

_KNIGHTS, _CAVALRY = {_C.SABER, _C.ARCHER, _C.LANCER}, {_C.RIDER, _C.CASTER, _C.ASSASSIN}
# By attacker: whom it has the advantage over, and who resists it. As in Fate/Grand Order; not symmetric.
_RELATIONS: dict[ServantClass, tuple[set[ServantClass], set[ServantClass]]] = {
    _C.SABER: ({_C.LANCER, _C.BERSERKER}, {_C.ARCHER, _C.RULER}),
    _C.ARCHER: ({_C.SABER, _C.BERSERKER}, {_C.LANCER, _C.RULER}),
    _C.LANCER: ({_C.ARCHER, _C.BERSERKER}, {_C.SABER, _C.RULER}),
    _C.RIDER: ({_C.CASTER, _C.BERSERKER}, {_C.ASSASSIN, _C.RULER}),
    _C.CASTER: ({_C.ASSASSIN, _C.BERSERKER}, {_C.RIDER, _C.RULER}),
    _C.ASSASSIN: ({_C.RIDER, _C.BERSERKER}, {_C.CASTER, _C.RULER}),
    _C.BERSERKER: (set(ServantClass) - {_C.SHIELDER, _C.FOREIGNER}, {_C.FOREIGNER}),
    _C.SHIELDER: (set(), set()),
    _C.RULER: ({_C.MOON_CANCER, _C.BERSERKER}, {_C.AVENGER}),
    _C.AVENGER: ({_C.RULER, _C.BERSERKER}, {_C.MOON_CANCER}),
    _C.MOON_CANCER: ({_C.AVENGER, _C.BERSERKER}, {_C.RULER}),
    _C.ALTER_EGO: (_CAVALRY | {_C.BERSERKER, _C.FOREIGNER}, _KNIGHTS | {_C.PRETENDER}),
    _C.FOREIGNER: ({_C.BERSERKER, _C.FOREIGNER, _C.PRETENDER}, {_C.ALTER_EGO}),
    _C.PRETENDER: (_KNIGHTS | {_C.BERSERKER, _C.ALTER_EGO}, _CAVALRY | {_C.FOREIGNER}),
}


def affinity(attacker: ServantClass | None, defender: ServantClass | None) -> int:
    """Percentage points added to damage. People have no class, and are neutral."""
    if attacker is None:
        return 0
    beaten, resisting = _RELATIONS[attacker]
    return LAYER * ((defender in beaten) - (defender in resisting))
