"""What is under way during a day: who is where, the steps left, and the battles."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel

from rules.core.text.notices import Text
from rules.grail.content.board import Action
from rules.grail.content.places import Outcome
from rules.grail.model.units import Order, Play


class Ruling(BaseModel):
    """The GM's word on a custom action. The defaults are the proposed ruling."""

    outcome: Outcome = Outcome(text="")
    action: Action | None = None
    reach: Literal["本区", "邻区", "全城"] = "本区"
    # The party whose deployment this one runs into.
    clash: str = ""
    fails: bool = False
    destruction: int | None = None
    # The name of the kind that it counts as, if not the one that its words suggest. Empty for none.
    kind: str | None = None


class Party(BaseModel):
    """Characters of one side who act together today."""

    # The id of the character whose order it follows.
    id: str
    side: str
    units: list[str]
    order: Order
    pending: bool = True
    # Its roll for who goes first within a phase; 0 until one is needed.
    lot: int = 0
    # A scout that has not shown itself.
    hidden: bool = False
    fled: bool = False
    # Someone has come to it, which is what denies a provoker its added interaction.
    approached: bool = False
    found: list[str] = []
    # The characters of other sides at the meeting that it is in.
    facing: list[str] = []
    changed: bool = False
    # Why it is about to be offered a change of action.
    cause: Text | None = None
    ruling: Ruling | None = None
    # The ally's party that it goes along with.
    leader: str = ""
    # The party or the bystander that it has tailed to where it is.
    quarry: str = ""
    # For one in hiding: who is left standing after a battle that it watched, and whether it has had that chance.
    survivors: list[str] = []
    tempted: bool = False


class Manner(StrEnum):
    PROBE = "试探"
    AMBUSH = "突袭"
    ATTACK = "进攻"
    CONTACT = "接触"


class Approach(BaseModel):
    party: str
    # A party, or a bystander.
    target: str
    manner: Manner
    # For a probe: who plays which card.
    user: str = ""
    card: str = ""
    # It was chosen as a betrayal. Nothing else is ever carried out against an ally.
    betrays: bool = False


class Meeting(BaseModel):
    scene: str
    spot: str
    parties: list[str]
    # Those who came to talk, and so are not asked.
    callers: list[str] = []


StepKind = Literal[
    "muster",
    "proceed",
    "approaches",
    "contacts",
    "meetings",
    "changes",
    "deploy",
    "lurk",
    "interfere",
    "offer_interaction",
    "add_interaction",
    "contracts",
    "review",
]


class Step(BaseModel):
    kind: StepKind
    parties: list[str] = []
    approaches: list[Approach] = []
    meetings: list[Meeting] = []


class Tactic(StrEnum):
    FIGHT = "继续"
    RETREAT = "撤退"
    CALL = "求援"
    # Stays, but pursues nobody. The battle ends when all who stay have chosen it.
    HOLD = "停手"


class Plan(BaseModel):
    """A side's declaration for one 回合. Standing orders fill in what it leaves out."""

    plays: dict[str, list[Play]] = {}
    target: str = ""
    tactic: Tactic | None = None
    # The characters whose plays the player did not compose, which therefore spare whom standing orders spare.
    standing: list[str] = []

    @property
    def unattended(self) -> bool:
        """The player has declared nothing at all."""
        return not (self.plays or self.tactic)


class Team(BaseModel):
    side: str
    units: list[str]
    # Recalled by a seal that the others have not yet seen used.
    arriving: list[str] = []
    seals_used: list[str] = []
    # By servant: what seals have commanded of it, for the GM to rule on before the 回合.
    commands: dict[str, list[str]] = {}
    ambushing: bool = False
    # The last 回合 that it was asked to declare.
    asked: int = -1
    # By 回合: what it has declared before being asked.
    ahead: dict[int, Plan] = {}
    failed_retreats: int = 0
    # The most life that its servant has lost in one 回合.
    worst_round: int = 0
    # The 回合 at whose end it called for help.
    called: int | None = None
    friends: list[str] = []
    # The side that it set out to fight, or that last struck it.
    foe: str = ""


class Battle(BaseModel):
    scene: str
    spot: str | None
    teams: list[Team]
    # 0 is the ambush 轮.
    round: int
    unlimited: bool = False
    # By character: the cards played, and the one last recovered.
    spent: dict[str, list[str]] = {}
    recovered: dict[str, str] = {}
    # Allies who have been asked to come and help.
    summoned: list[str] = []
    # What each character has been seen doing since the last checks, as (character, trigger, ability).
    shown: list[tuple[str, str, str]] = []
    # All who have taken part, and by character the cards that are no basic ones and were seen played.
    entered: list[str] = []
    used: dict[str, list[str]] = {}
    # Things that happen at most once a battle.
    once: list[str] = []
    destruction: int = 0

    def first_time(self, *what: str) -> bool:
        key = "/".join(what)
        if key in self.once:
            return False
        self.once.append(key)
        return True

    def team_of(self, unit_id: str) -> Team | None:
        return next((team for team in self.teams if unit_id in team.units + team.arriving), None)


class Mark(BaseModel):
    """Something lasting at a spot or on a character: a field, a preparation, or an effect of the GM's."""

    number: int
    kind: Literal["阵地", "准备", "效果", "封锁"]
    ability: str
    # The side that it serves; empty for everyone.
    side: str = ""
    spot: str = ""
    unit: str = ""
    text: str = ""
    first_day: int = 0
    last_day: int | None = None
    life: int = 0
    # The other sides that know of it.
    noticed_by: list[str] = []

    def in_force(self, day: int) -> bool:
        return self.first_day <= day and (self.last_day is None or day <= self.last_day)


class Case(BaseModel):
    """Something put to the GM. One with a party is a custom action, and is listed until its day is published."""

    number: int
    day: int
    side: str
    summary: Text
    party: str = ""
    # A custom action's: what names it, its kind, and the ruling that it was resolved by.
    key: str = ""
    action: Action | None = None
    taken: Ruling | None = None


class Draft(BaseModel):
    """The GM's changes to one report."""

    rewritten: str | None = None
    added: list[str] = []
