"""Characters, and the sides that they belong to."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, TypeVar

from pydantic import BaseModel

from rules.core.text.notices import Text
from rules.grail.content.board import Action
from rules.grail.content.classes import ServantClass
from rules.grail.content.intrigue import Rumour
from rules.grail.content.pack import Identity
from rules.grail.content.places import Event

N = TypeVar("N", Event, Rumour)
USUAL_CIRCUITS = 5
MASTER_LIFE = 100
# How the id of a seat that the GM made begins, even once a person plays it.
NPC_SEAT = "npc"
# Among a side's tallies: what, besides its 破坏, has drawn the church's eye.
ATTENTION = "瞩目"
# And the days that its player let pass with no order.
IDLE = "缺席"


class Condition(BaseModel):
    """A status in force. With neither limit it lasts to the end of a battle."""

    name: str
    rounds: int = 0
    last_day: int = 0


class Unit(BaseModel):
    # A master's id is its seat.
    id: str
    kind: Literal["master", "servant", "helper", "bystander"]
    side: str
    name: str = ""
    appearance: str = ""
    background: str = ""
    alive: bool = True
    life: int = MASTER_LIFE
    max_life: int = MASTER_LIFE
    mana: int = 0
    max_mana: int = 0
    attributes: dict[str, int] = {}
    skills: list[str] = []
    spells: list[str] = []
    items: list[str] = []
    conditions: list[Condition] = []
    # By name: the key of a skill, phantasm or item whose name repeats, where this character's name does not tell it.
    versions: dict[str, str] = {}
    # An entry for each use of a trigger that is counted by the war, or by the day.
    fired: list[str] = []
    fired_today: list[str] = []

    identity: Identity = Identity.MAGUS
    circuits: int = USUAL_CIRCUITS
    seals: int = 0

    servant_class: ServantClass | None = None
    attack: int = 0
    upkeep: int = 0
    phantasm: str = ""
    # Only shown, such as 筋力B 耐久A.
    ranks: str = ""
    master: str = ""
    # Set while it has no master: the last day that it lasts, and the region where it waits.
    fades: int = 0
    lingers: str = ""
    # Its next look, from dawn.
    disguise: str = ""

    @property
    def is_servant(self) -> bool:
        return self.kind == "servant"


class Order(BaseModel):
    spot: str
    action: Action
    text: str = ""
    # The place's interaction, or the ability that `craft` works on.
    option: str = ""
    craft: Literal["", "阵地制作", "道具制作"] = ""
    # What to do on coming across someone, and whether that is meant only for a master who is alone.
    reaction: str = ""
    lone_master: bool = False
    # Its spot is wherever someone else goes: by their number, and as its side called them. Until the close, and if
    # that comes to nothing, it is a 侦察 where they were last seen.
    pursuit: Literal["", "跟踪", "跟随"] = ""
    whom: int = 0
    called: str = ""


# What only a player's own word does to an ally: an answer at a meeting, or the reaction of an order to follow them.
BETRAY = "背叛"


class Stance(StrEnum):
    TALK = "交谈"
    SHOW_SEALS = "亮出令咒"
    LEAVE = "离开"
    FIGHT = "战斗"


class Play(BaseModel):
    """What one character does in one 轮."""

    kind: Literal["card", "防御", "恢复", "反击", "护卫", "待机"]
    card: str = ""
    # Whom it strikes or guards, if not the plan's target.
    target: str = ""


class Tactics(BaseModel):
    """Standing orders. Each entry starts at its built-in value."""

    cards: list[Play] = []
    master: Play | None = None
    retreat_below: int = 30
    rescue: bool = True
    meeting: Stance = Stance.LEAVE
    scouting: Literal["潜伏", "试探", "突袭", "接触"] = "潜伏"
    provoked: Literal["不理", "接触", "进攻", "突袭"] = "不理"
    change: Literal["照旧", "放弃"] = "照旧"
    extra: Literal["互动", "休息"] = "互动"
    summons: Literal["前往", "不去"] = "不去"
    contract: Literal["接受", "拒绝"] = "接受"
    alliance: Literal["接受", "拒绝"] = "拒绝"
    # Unit ids: whom to go for first, and whom never to go for.
    target: str = ""
    spared: list[str] = []
    # The entries that the player has set to their built-in value. Any other value shows that it was written.
    written: list[str] = []

    def wrote(self, entry: str) -> bool:
        return entry in self.written or getattr(self, entry) != Tactics.model_fields[entry].default


class Clue(BaseModel):
    value: str
    day: int
    source: str


class Acquaintance(BaseModel):
    """What one side knows of one subject."""

    number: int
    tag: str = ""
    seen_day: int = 0
    # The day of a sighting that was somebody else's.
    heard_day: int = 0
    # On the later of those two days.
    seen_at: str = ""
    # The last day on which the two stood face to face.
    met_day: int = 0
    # A servant's name may be guessed once for each day on which it was seen.
    guesses_left: int = 0
    ruled_out: list[str] = []
    confirmed: bool = False
    # By field. The class is here as soon as a battle has shown it.
    clues: dict[str, Clue] = {}
    # The points that earlier triggers have added, and those triggers that are counted.
    bonus: int = 0
    triggers: list[str] = []
    # The keys of the cards that it was seen to play, among those whose names repeat.
    played: list[str] = []
    contact: bool = False
    fought: bool = False
    gone: bool = False

    @property
    def last_day(self) -> int:
        return max(self.seen_day, self.heard_day)

    @property
    def in_touch(self) -> bool:
        return self.contact or self.fought


class Offer(BaseModel):
    day: int
    # The number of whom it was put to.
    whom: int


class Tip(BaseModel):
    """A rumour that a side has heard of today."""

    rumour: str
    place: str


class Side(BaseModel):
    seat: str
    nickname: str
    npc: bool = False
    dice: list[int] = []
    # The true name of the servant that the GM has chosen for it.
    assigned: str = ""
    goal: str = ""
    # The GM's verdict on the extra victory condition.
    goal_met: bool | None = None
    # By character. None means "follow the master".
    presets: dict[str, Order | None] = {}
    orders: dict[str, Order | None] = {}
    late: dict[str, Order | None] = {}
    yesterday: dict[str, Order | None] = {}
    # By day, for the days after today.
    planned: dict[int, dict[str, Order | None]] = {}
    # Today's descriptions that have been put to the GM.
    asides: list[Text] = []
    ready: bool = False
    takes_hits: bool = True
    tactics: Tactics = Tactics()
    known: dict[str, Acquaintance] = {}
    # Today's story, of which the first `told` lines have gone out ahead of the report.
    report: list[Text] = []
    told: int = 0
    letters_today: int = 0
    used_today: list[str] = []
    absences: int = 0
    visited: list[str] = []
    tally: dict[str, int] = {}

    # Seats. Those that it has broken with stay allies until dawn.
    allies: list[str] = []
    parting: list[str] = []
    # By seat: its offer of an alliance; and whom it last talked or wrote to there, who is who it hears back from.
    offers: dict[str, Offer] = {}
    faces: dict[str, str] = {}
    # Each is a servant's number and a name, for the dawn to judge.
    guesses: list[tuple[int, str]] = []
    tip: Tip | None = None
    wish: str = ""
    conceded: bool = False
    # Events, rumours, sayings and explanations that it has had, so that none comes twice.
    had: list[str] = []

    def first_time(self, *what: str) -> bool:
        if fresh := (key := "/".join(what)) not in self.had:
            self.had.append(key)
        return fresh

    def unheard(self, kind: str, entries: Sequence[N]) -> list[N]:
        """Those that it has not had. Once it has had them all, it starts over, but not with the last."""
        keys = {f"{kind}/{one.name}": one for one in entries}
        if keys and all(key in self.had for key in keys):
            last = max(keys, key=self.had.index) if len(keys) > 1 else None
            self.had = [key for key in self.had if key not in keys or key == last]
        return [one for key, one in keys.items() if key not in self.had]

    def numbered(self, number: int) -> str:
        """The id of whom it knows by a number, or nothing."""
        return next((one for one, known in self.known.items() if known.number == number), "")

    def score(self, measure: str, amount: int = 1) -> None:
        self.tally[measure] = self.tally.get(measure, 0) + amount


def servant_id(seat: str) -> str:
    """Known before the summoning, so that a preset can be kept for it."""
    return f"{seat}:servant"
