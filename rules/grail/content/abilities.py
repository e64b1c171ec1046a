"""Skills, spells, items and statuses. All are one thing: standing modifiers, triggers, and perhaps a card to play."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rules.core.model.pack import Content
from rules.core.text.typed import MAX_TEXT

LONGEST_NAME = 40

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TEXT)]
Amount = Annotated[int, Field(ge=0, le=99_999)]
Positive = Annotated[int, Field(ge=1, le=99_999)]
Change = Annotated[int, Field(ge=-99_999, le=99_999)]
Small = Annotated[int, Field(ge=0, le=99)]
Percent = Annotated[int, Field(ge=0, le=100)]


class Stat(StrEnum):
    """Every number of the rules that a modifier can change."""

    # Percentages. Several on one number multiply.
    DEALT = "造成伤害"
    TAKEN = "受到伤害"
    UPKEEP = "维持"
    MANA_COST = "魔力消耗"
    # Added to a card's own numbers.
    SPEED = "速度"
    STEALTH = "隐蔽"
    DESTRUCTION = "破坏"
    HITS = "攻击次数"
    SHARE = "倍率"
    # Percentage points added to a chance.
    CHECK = "判定"
    FIND = "发现"
    BE_FOUND = "被发现"
    CONFIRM = "确认"
    BE_CONFIRMED = "被确认"
    EVENT = "事件"
    NEGATE = "魔术无效"
    RECOVERY = "每日恢复"
    # Added to an attribute.
    STRENGTH = "力量"
    AGILITY = "敏捷"
    INTELLECT = "智力"
    PERCEPTION = "感知"
    CHARM = "魅力"
    # Switches: on while the total is above zero.
    FRENZY = "狂暴"
    MOUNTED = "坐骑"
    SEE_THROUGH = "看穿伪装"
    LEAKS_MANA = "魔力外泄"
    PHANTASM_SEALED = "宝具封印"
    MAKES_FIELDS = "阵地制作"
    MAKES_ITEMS = "道具制作"


class ShortForm(StrEnum):
    """Two common triggers, which may be written as modifiers: see `short_forms`."""

    ROUND_LIFE = "回合生命"
    SURVIVAL = "续行"


# All that a modifier's `stat` can be.
MODIFIABLE: dict[str, Stat | ShortForm] = {one.value: one for one in (*Stat, *ShortForm)}
ATTRIBUTES = (Stat.STRENGTH, Stat.AGILITY, Stat.INTELLECT, Stat.PERCEPTION, Stat.CHARM)


class Tag(StrEnum):
    """Circumstances that a modifier can depend on, besides a card, an action, a spot or 对<class>."""

    SPELL = "魔术"
    PHANTASM = "宝具"
    FORMLESS = "无形"
    AREA = "范围"
    # The holder's own state.
    MOUNTED = "骑乘中"
    WOUNDED = "重伤"
    # The other party.
    AGAINST_PERSON = "对人"
    AGAINST_SERVANT = "对从者"
    # The ambusher's check and its free 轮; ALERT is the victim's side of that check, and of a rescue.
    AMBUSH = "突袭"
    ALERT = "警觉"
    PROBE = "试探"
    COUNTER = "反击"
    RETREAT = "撤退"
    PURSUIT = "追击"
    GUARD = "护卫"
    EVENT = "事件"
    # Following someone, or shaking them off; and noticing what has been left at a place.
    TAIL = "跟踪"
    NOTICE = "察觉"


class Modifier(Content):
    stat: Stat | ShortForm
    value: Change = 1
    # It counts when all of `when` hold and none of `unless`.
    when: list[str] = []
    unless: list[str] = []
    # Whose number it changes: the holder's, or that of the holder's servant or master.
    on: Literal["自己", "搭档"] = "自己"


class Card(Content):
    """What playing an ability does."""

    speed: Small = 2
    stealth: Small = 1
    destruction: Small = 1
    hits: Small = 0
    # Each hit deals `share` percent of the user's attack, or else `power` points.
    share: Amount = 0
    power: Amount = 0
    # One more hit if the user has already been hit this often in the 轮.
    extra_hit_after: Small = 0
    # Percent off the damage that the user takes in this 轮.
    guard: Percent = 0
    # Countered with 感知 instead of 敏捷.
    formless: bool = False
    # A servant's card that counts as a spell. A spell always does.
    magic: bool = False
    # Strikes every enemy, and nobody can take the hit for another.
    area: bool = False
    # A person's card that resolves before the servants act.
    fast: bool = False
    # The victim's slower action in this 轮 is wasted.
    interrupts: bool = False
    inflicts: Name | None = None
    heal: Amount = 0
    restores_mana: Amount = 0
    grants: Name | None = None
    # Who gets `heal`, `restores_mana` and `grants`.
    on: Literal["自己", "搭档"] = "自己"
    # An effect that no number expresses. The GM rules on it before a 回合 or probe in which it is played.
    ruling: Prose = ""

    @property
    def hostile(self) -> bool:
        return bool(self.hits or self.inflicts or self.interrupts)


class Moment(StrEnum):
    """The events that a trigger can wait for."""

    BATTLE_BEGINS = "开战"
    HITTING = "命中"
    BEING_HIT = "被击中"
    FELLING = "击倒"
    FALLING = "倒下"
    ROUND_END = "回合末"
    DAWN = "天亮"
    ARRIVAL = "有人到来"


IN_BATTLE = frozenset(Moment) - {Moment.DAWN, Moment.ARRIVAL}
ANY_BASIC_CARD = "基础牌"


class Trigger(Content):
    """On this event, under these conditions, do that, so many times."""

    event: Moment
    when: list[str] = []
    unless: list[str] = []
    # Whose trigger it is: the holder's, or that of the holder's servant or master. The rest is seen from there.
    on: Literal["自己", "搭档"] = "自己"
    chance: Percent = 100
    # 0 for no limit. One that is counted by the battle fires only in a battle.
    times: Small = 0
    per: Literal["战斗", "天", "战争"] = "战斗"

    life: Change = 0
    mana: Change = 0
    status: Name | None = None
    # Who gets those three.
    to: Literal["自己", "搭档", "对方"] = "自己"
    # Points to the other party, less what it takes off any damage.
    damage: Amount = 0
    # A spent card that comes back: one by name, 宝具, or a basic card at random.
    recover: Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME)] = ""
    # The life left instead of falling.
    survive: Change = 0
    tell: Prose = ""
    # A sighting of the other party; and one with a confirmation check, which has this many extra points.
    sees: bool = False
    confirm: Percent = 0
    # A case for the GM, which holds nothing up.
    ruling: Prose = ""

    @property
    def needs_other(self) -> bool:
        return bool(self.to == "对方" or self.damage or self.sees or self.confirm)

    @property
    def only_recovers(self) -> bool:
        others = (self.life, self.mana, self.status, self.survive, self.ruling, self.needs_other)
        return bool(self.recover) and not any(others)


class Ability(Content):
    name: Name
    # Such as B+. It is only shown.
    rank: Annotated[str, StringConstraints(strip_whitespace=True, max_length=8)] = ""
    text: Prose = ""
    modifiers: list[Modifier] = []
    triggers: list[Trigger] = []
    card: Card | None = None
    # The cost of playing its card.
    mana: Amount = 0
    # An item that is gone once played.
    consumable: bool = False

    @property
    def statuses(self) -> list[str]:
        """Those that it can give anyone."""
        given = [*((self.card.inflicts, self.card.grants) if self.card else ()), *(one.status for one in self.triggers)]
        return list(dict.fromkeys(filter(None, given)))


class Status(Ability):
    # It lasts this many 回合, or else this many days, or else until the end of a battle. Only days outlast a dawn.
    rounds: Small = 0
    days: Small = 0


BASIC_CARDS = {
    ability.name: ability
    for ability in (
        Ability(name="迅击", card=Card(speed=3, stealth=3, destruction=1, hits=5, share=20)),
        Ability(name="技击", card=Card(speed=2, stealth=2, destruction=1, hits=1, share=120, guard=30)),
        Ability(name="力击", card=Card(speed=1, stealth=1, destruction=1, hits=2, share=70, extra_hit_after=3)),
    )
}
