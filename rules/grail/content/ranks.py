"""Ranks from E to EX, and the pack's tables that turn them into numbers and abilities."""

import re
from fractions import Fraction
from math import floor
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue

from rules.core.model.pack import Content
from rules.core.text.typed import excerpt, fold, squash
from rules.grail.content.abilities import Amount, Card, Name, Positive, Prose
from rules.grail.content.classes import ClassName, ServantClass

LETTERS = ("E", "D", "C", "B", "A", "EX")
# In folded text.
RANK = r"(?:ex|[a-e])(?: ?\+{1,3}|[➕﹢]{1,3}|[-−➖]{1,3}(?![\w-]))?(?![a-zà-ɏ0-9+])"
# Four signs would make the next rank, so that A+++ is still below EX.
_STEPS = 4
_SIGNS = str.maketrans("➕﹢−➖", "++--", " ")

Parameter = Literal["筋力", "耐久", "敏捷", "魔力", "幸运", "宝具"]
PARAMETERS: tuple[Parameter, ...] = get_args(Parameter)


def plain_rank(typed: str) -> str | None:
    found = re.fullmatch(rf"({RANK})级?", fold(typed).strip())
    return found[1].translate(_SIGNS).upper() if found else None


def _rank(typed: object) -> str:
    if (rank := plain_rank(str(typed))) is None:
        raise ValueError(f"「{excerpt(str(typed))}」不是等级。等级是 E、D、C、B、A、EX，可以带 + 或 -")
    return rank


def _rising(ladder: list[int]) -> list[int]:
    if ladder != sorted(ladder):
        raise ValueError("要按 E、D、C、B、A、EX 的顺序写，后面的不能比前面的小")
    return ladder


Rank = Annotated[str, BeforeValidator(_rank)]
# What each of the letters is worth.
Ladder = Annotated[list[Amount], Field(min_length=len(LETTERS), max_length=len(LETTERS)), AfterValidator(_rising)]


def height(rank: str) -> int:
    return _STEPS * LETTERS.index(rank.rstrip("+-")) + rank.count("+") - rank.count("-")


def worth(ladder: list[int], rank: str, percent: int = 100) -> int:
    """Each sign goes a quarter of the way to the next letter. Nothing is below E or above EX."""
    letter, steps = divmod(max(0, min(height(rank), height(LETTERS[-1]))), _STEPS)
    lower, upper = ladder[letter], ladder[min(letter + 1, len(ladder) - 1)]
    return floor((lower + Fraction(steps * (upper - lower), _STEPS)) * percent / 100 + Fraction(1, 2))


class ClassDefaults(Content):
    """What a servant of this class has where its card is silent, and how the class shifts its numbers."""

    name: ClassName
    ranks: Annotated[list[Rank], Field(min_length=len(PARAMETERS), max_length=len(PARAMETERS))]
    upkeep: Amount
    # Percent of what the ranks are worth.
    attack: Positive = 100
    life: Positive = 100
    # The highest of these gives its attack.
    strikes_with: Annotated[list[Parameter], Field(min_length=1)] = ["筋力"]
    looks: Annotated[list[Prose], Field(min_length=1)]


class PhantasmKind(Content):
    name: Name
    aliases: list[Name] = []
    text: Prose = ""
    mana: Amount
    # Its `share` is the percentage of the rank's worth that each hit deals.
    card: Card


class CommonSkill(Content):
    name: Name
    aliases: list[Name] = []
    amounts: Ladder
    # An ability without its name. "N" and "-N" stand for the rank's amount, and so does N within `text`.
    ability: dict[str, JsonValue]

    def at(self, rank: str) -> dict[str, Any]:
        amount = worth(self.amounts, rank)

        def filled(value: JsonValue) -> JsonValue:
            if isinstance(value, dict):
                return {key: filled(item) for key, item in value.items()}
            if isinstance(value, list):
                return list(map(filled, value))
            if value in ("N", "-N"):
                return amount if value == "N" else -amount
            return re.sub(r"(?<![A-Za-z])N(?![A-Za-z])", str(amount), value) if isinstance(value, str) else value

        return {key: filled(value) for key, value in self.ability.items()}


class Ranks(Content):
    attack: Ladder
    life: Ladder
    agility: Ladder
    mana: Ladder
    perception: Ladder
    # Percent of the attack that a phantasm deals in all.
    phantasm: Ladder
    # For a skill that is given none.
    usual: Rank
    # The first of each serves for any that is not listed.
    classes: Annotated[list[ClassDefaults], Field(min_length=1)]
    kinds: Annotated[list[PhantasmKind], Field(min_length=1)]
    skills: list[CommonSkill] = []

    def defaults(self, servant_class: ServantClass | None) -> ClassDefaults:
        return next((one for one in self.classes if one.name is servant_class), self.classes[0])

    def kind(self, name: str) -> PhantasmKind | None:
        plain = squash(name).removesuffix("宝具")
        return next((one for one in self.kinds if plain in map(squash, (one.name, *one.aliases))), None)

    def skill(self, name: str) -> CommonSkill | None:
        """心眼（真） is 心眼."""
        plain = squash(re.sub(r"[(〔\[].*", "", fold(name)))
        return next((one for one in self.skills if plain in map(squash, (one.name, *one.aliases))), None)

    def numbers(
        self, servant_class: ServantClass | None, ranks: dict[Parameter, str]
    ) -> dict[str, tuple[int, Parameter]]:
        """By a servant's field: its number, and the parameter that gave it."""
        defaults = self.defaults(servant_class)
        force = max(defaults.strikes_with, key=lambda parameter: height(ranks[parameter]))
        sources: dict[str, tuple[Parameter, int]] = {
            "attack": (force, defaults.attack),
            "life": ("耐久", defaults.life),
            "agility": ("敏捷", 100),
            "mana": ("魔力", 100),
            "perception": ("幸运", 100),
        }
        return {
            field: (worth(getattr(self, field), ranks[parameter], percent), parameter)
            for field, (parameter, percent) in sources.items()
        }
