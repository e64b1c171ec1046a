"""A Grail pack: the servants, spells, places and numbers that the rulebook leaves to the GM."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules.core.model.pack import Content, Pack
from rules.grail.content.abilities import (
    BASIC_CARDS,
    Ability,
    Amount,
    Moment,
    Name,
    Percent,
    Positive,
    Prose,
    Small,
    Stat,
    Status,
)
from rules.grail.content.board import BOOK_REGIONS, Action, Board, Region
from rules.grail.content.classes import ClassName
from rules.grail.content.intrigue import Course, Kind, KindWords, Rumour, Tags, Voice
from rules.grail.content.places import Place, furnished, settled
from rules.grail.content.ranks import Parameter, Rank, Ranks
from rules.grail.content.short_forms import triggers_of
from rules.grail.content.versions import version_keys


class Identity(StrEnum):
    MAGUS = "魔术师"
    ORDINARY = "普通人"
    CLERIC = "神职人员"


class Numbers(Content):
    """The numbers that are ours and not the author's."""

    seals: Small
    # A master's mana is mana_base + mana_dice d mana_sides.
    mana_base: Amount
    mana_dice: Small
    mana_sides: Positive
    # Percent of a servant's attack and life for each point of circuits away from 5.
    circuit_step: Percent
    # An attribute check is d100 ≤ check_base + check_step × attribute; an opposed one is
    # d100 ≤ opposed_base + check_step × difference.
    check_base: Percent
    opposed_base: Percent
    check_step: Percent
    check_floor: Percent
    check_ceiling: Percent
    # Points added to a retreat for each earlier failure.
    retreat_step: Percent
    most_rounds: Positive
    # Percent of an area card's damage that reaches a person.
    splash: Percent
    # Percent of life regained each day.
    recovery: Percent
    masterless_days: Small
    masterless_archer_days: Small
    interfere_destruction: Small
    # The chance that a place has one of its bystanders in it on a day.
    bystander_chance: Percent
    goal_chance: Percent
    # The statuses given by a seal's boost, by standing in one's own field, and by one's own preparation.
    seal_boost: Name
    field_bonus: Name
    preparation_bonus: Name
    # Each of the rest is off at 0.
    # A master with no servant strikes for this much for each point of 力量.
    strike: Small = 0
    # The chance of learning at dawn of someone who has lately acted in one's region.
    trace_chance: Percent = 0
    # The days on which `course.early` holds, and the 回合 after which the sides of a battle then part.
    early_days: Small = 0
    early_rounds: Small = 0
    # The attention that draws the church's bounty, and how many days that stands.
    bounty_attention: Amount = 0
    bounty_days: Small = 0
    # The Grail gathers on this day; or sooner, once the early days are over and so few servants are left.
    gathering_day: Small = 0
    gathering_servants: Small = 0
    # How long the ending waits for the winner's wish.
    wish_hours: Small = 0


class ClassSkill(Ability):
    classes: list[ClassName]


class Item(Ability):
    # The servant that it summons.
    relic_of: Name | None = None


class Servant(Content):
    name: Name
    servant_class: ClassName
    appearance: Prose
    # Further ones. It is summoned with any one of them all.
    looks: list[Prose] = []
    # Other names by which it can be guessed.
    aliases: list[Name] = []
    voice: Voice = Voice()
    # Told to its master on summoning.
    story: Prose = ""
    attack: Amount
    life: Positive
    mana: Amount
    upkeep: Amount
    agility: Small
    perception: Small
    skills: list[Ability] = []
    phantasm: Ability
    # As its card has them. The numbers above are what counts.
    ranks: dict[Parameter, Rank] = {}
    phantasm_kind: Prose = ""
    # The GM's own, and so dealt before the starter's.
    own: bool = False

    @property
    def abilities(self) -> list[Ability]:
        return [self.phantasm, *self.skills]


class Kit(Content):
    """A starting pack."""

    name: Name
    identity: Identity
    text: Prose = ""
    items: list[Name] = []
    spells: list[Name] = []
    # How many more spells are rolled.
    random_spells: Small = 0


class Bystander(Content):
    name: Name
    appearance: Prose
    place: Name
    # What confirming them reveals.
    story: Prose
    # They draw attention, and so a confirmation check, as a leaking mystic code does.
    conspicuous: bool = False


class Goal(Content):
    """An extra victory condition: reach `count` of `measure` by the end. Without a measure the GM judges."""

    name: Name
    text: Prose
    measure: Literal["存活", "真名", "身份", "击破", "令咒", "地点", "交谈", "战斗", "破坏"] | None = None
    count: Positive = 1


class Damage(Content):
    least: Positive
    lines: Annotated[list[Prose], Field(min_length=1)]


class News(Content):
    """Lines for the public report. 某地 in a line stands for where it happened."""

    # The highest threshold that a battle's or an 干涉's 破坏 reaches is the one used.
    destruction: list[Damage]
    provoke: Annotated[list[Prose], Field(min_length=1)]
    quiet: Annotated[list[Prose], Field(min_length=1)]


class GrailPack(Pack):
    numbers: Numbers
    ranks: Ranks | None = None
    class_skills: list[ClassSkill]
    statuses: list[Status]
    servants: list[Servant]
    spells: list[Ability]
    items: list[Item] = []
    kits: list[Kit]
    # The book's, if there are none.
    regions: list[Region] = []
    # One that is not on the map is there for others to be like.
    places: list[Place] = []
    bystanders: list[Bystander] = []
    goals: list[Goal] = []
    news: News
    kinds: list[Kind] = []
    rumours: list[Rumour] = []
    course: Course = Course()
    # Without them, strangers go by their numbers.
    tags: Tags | None = None
    # Appearances for masters who wrote none, and names for masters that nobody plays.
    looks: Annotated[list[Prose], Field(min_length=1)]
    npc_names: Annotated[list[Name], Field(min_length=7)]

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Without what was worked out from the old sections, which pydantic would copy too."""
        copy = super().model_copy(update=update, deep=deep)
        for name in vars(copy).keys() - type(self).model_fields.keys():
            del vars(copy)[name]
        return copy

    @cached_property
    def skills(self) -> list[Ability]:
        return [*self.class_skills, *(skill for servant in self.servants for skill in servant.skills)]

    @cached_property
    def phantasms(self) -> dict[str, Ability]:
        return {servant.phantasm.name: servant.phantasm for servant in self.servants}

    @property
    def common(self) -> list[Ability]:
        """The abilities that are no servant's own."""
        return [*self.class_skills, *self.spells, *self.items, *self.statuses, *self.course.statuses]

    @cached_property
    def versions(self) -> dict[str, dict[str, str]]:
        """By servant: the key of each of its own abilities whose name repeats."""
        return version_keys({servant.name: servant.abilities for servant in self.servants}, self.common)

    @cached_property
    def repeated(self) -> set[str]:
        return {name for keys in self.versions.values() for name in keys}

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        """By key. For what a character holds, ask `modifiers.held_by`."""
        own = {
            self.versions.get(servant.name, {}).get(one.name, one.name): one
            for servant in self.servants
            for one in servant.abilities
        }
        kinds: dict[str, Ability] = {kind.key: kind for kind in self.kinds}
        return BASIC_CARDS | own | kinds | {ability.name: ability for ability in self.common}

    @cached_property
    def names(self) -> dict[str, Collection[str]]:
        """By section, for those that other entries refer to."""
        sections = ("statuses", "servants", "items", "spells")
        return {section: dict.fromkeys(one.name for one in getattr(self, section)) for section in sections}

    @cached_property
    def touching(self) -> dict[Stat, set[str]]:
        """The keys of the abilities that have a modifier on each number."""
        return {
            stat: {name for name, one in self.abilities.items() if any(each.stat is stat for each in one.modifiers)}
            for stat in Stat
        }

    @cached_property
    def lent(self) -> set[str]:
        """The numbers that some ability changes for its holder's partner."""
        return {each.stat for one in self.abilities.values() for each in one.modifiers if each.on == "搭档"}

    @cached_property
    def reacting(self) -> dict[Moment, set[str]]:
        """The keys of the abilities that have a trigger on each event."""
        events = [(key, trigger.event) for key, one in self.abilities.items() for trigger in triggers_of(one)]
        return {moment: {key for key, event in events if event is moment} for moment in Moment}

    @cached_property
    def interaction_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one.name for place in self.on_the_map.values() for one in place.interactions))

    @cached_property
    def chosen(self) -> "GrailPack":
        """Without what the GM has changed by command. See `world.in_force`."""
        return self

    @cached_property
    def board(self) -> Board:
        aliases = {word: place.name for place in self.places for word in place.aliases}
        return Board(self.regions or BOOK_REGIONS, aliases, {place.name for place in self.places if place.no_battle})

    @cached_property
    def on_the_map(self) -> dict[str, Place]:
        """Each with all that it borrows. The book's map has no likenesses but those that are written."""
        return {name: furnished(name, self.places, guessing=bool(self.regions)) for name in self.board.places}

    @cached_property
    def regulars(self) -> dict[str, list[str]]:
        return settled({one.name: one.place for one in self.bystanders}, self.on_the_map)

    def class_skills_of(self, servant: Servant) -> list[ClassSkill]:
        """Less those that it has under another spelling, such as 阵地作成."""
        common = [self.ranks.skill(one.name) for one in servant.skills] if self.ranks and servant.ranks else []
        respelled = {one.name for one in common if one} - {one.name for one in servant.skills}
        return [one for one in self.class_skills if servant.servant_class in one.classes and one.name not in respelled]

    def servant(self, name: str) -> Servant | None:
        return next((one for one in self.servants if one.name == name), None)

    @cached_property
    def kind_words(self) -> dict[Action, KindWords]:
        return {action: KindWords(self.kinds_of(action)) for action in Action}

    def kinds_of(self, action: Action) -> list[Kind]:
        return [kind for kind in self.kinds if kind.action is action]

    def place(self, name: str) -> Place:
        return self.on_the_map.get(name) or Place(name=name)
