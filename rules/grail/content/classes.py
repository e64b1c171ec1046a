"""Servant classes and their affinities."""

from enum import StrEnum
from functools import cache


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
]
_NICKNAMES = {"剑兵": _C.SABER, "弓箭手": _C.ARCHER, "刺客": _C.ASSASSIN}
_NICKNAMES |= {f"{chinese}阶": one for chinese, one in zip("剑弓枪骑术杀狂盾", ServantClass, strict=False)}
CLASS_WORDS = {one.value: one for one in ServantClass} | dict(zip(_CHINESE, ServantClass, strict=True)) | _NICKNAMES


@cache
def words_for(servant_class: str | None) -> tuple[str, ...]:
    """What people call a servant of this class, such as Lancer and 枪兵. Someone who has no class has none."""
    return tuple(word for word, one in CLASS_WORDS.items() if one == servant_class)


# Percentage points of damage for one layer of advantage.
LAYER = 20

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
    _C.ALTER_EGO: ({_C.RIDER, _C.CASTER, _C.ASSASSIN, _C.BERSERKER, _C.FOREIGNER}, {_C.SABER, _C.ARCHER, _C.LANCER}),
    _C.FOREIGNER: ({_C.BERSERKER, _C.FOREIGNER}, {_C.ALTER_EGO}),
}


def affinity(attacker: ServantClass | None, defender: ServantClass | None) -> int:
    """Percentage points added to damage. People have no class, and are neutral."""
    if attacker is None:
        return 0
    beaten, resisting = _RELATIONS[attacker]
    return LAYER * ((defender in beaten) - (defender in resisting))
