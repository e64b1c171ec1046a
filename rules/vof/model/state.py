"""What a game of Variation of Fate stores."""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel

from rules.core.model.state import GameState
from rules.core.ruleset import Turn
from rules.core.text.notices import GM, Text
from rules.vof.model.house import FateHouse
from rules.vof.model.pack import Effect, Riddle, Scenario, Story
from rules.vof.model.tables import ARCANA, CAMP_BONUS, Camp, Kind, Mode

Phase = Literal["pose", "riddle", "guess", "penalty", "battle"]
Style = Literal["强攻", "集火", "压制", "留手"]
# Best first. The ST is asked about the third and the fourth, which are right and wrong by default.
Grade = Literal["exact", "right", "likely", "doubtful", "wrong"]
Ending = Literal["target_out_of_time", "st_beaten", "pcs_beaten", "stalemate", "target_survived", "target_died"]


class Ability(BaseModel):
    name: str
    effect: Effect
    passive: bool = False
    power: int = 0
    text: str = ""
    # The number by which the ST approves it; None once approved.
    request: int | None = None
    # An active one's roll must be above this.
    threshold: int = 0
    uses: int = 0


class Henchman(BaseModel):
    arcanum: int
    kind: Kind
    hp: int
    max_hp: int
    abilities: list[Ability] = []
    shield: int = 0
    boost: int = 0
    stunned: bool = False

    @classmethod
    def summon(cls, arcanum: int, hp: int) -> "Henchman":
        return cls(arcanum=arcanum, kind=ARCANA[arcanum].kind, hp=hp, max_hp=hp)

    @property
    def name(self) -> str:
        return ARCANA[self.arcanum].name

    def passive(self, effect: Effect) -> int:
        return sum(one.power for one in self.abilities if one.passive and one.effect == effect) if self.abilities else 0


class Action(NamedTuple):
    """An attack, or the use of an ability. Henchmen go by their arcana, which survive the ST's edits."""

    own: int
    seat: str = ""
    target: int = 0
    ability: str = ""
    # The type to change into, or what a free-text ability is aimed at.
    detail: str = ""


class Tactic(BaseModel):
    style: Style = "强攻"
    spared: list[str] = []
    abilities: bool = True
    # It waits for the turn to time out instead of playing at once.
    patient: bool = False


class Side(BaseModel):
    """Whoever commands henchmen: a PC or the ST."""

    seat: str
    name: str = ""
    camp: Camp | None = None
    henchmen: list[Henchman] = []
    queue: list[Action] = []
    tactic: Tactic | None = None
    # On every roll, for a right guess.
    edge: int = 0

    @property
    def standing(self) -> list[Henchman]:
        return [one for one in self.henchmen if one.hp]

    def henchman(self, arcanum: int) -> Henchman | None:
        return next((one for one in self.henchmen if one.arcanum == arcanum), None)

    def bonus(self, henchman: Henchman) -> int:
        from_camp = CAMP_BONUS[self.camp].get(henchman.kind, 0) if self.camp else 0
        return from_camp + self.edge + henchman.boost + henchman.passive("bonus")


class Sheet(Side):
    camp: Camp
    order: int
    dt: int
    starting_dt: int
    # The dice, kept to be shown.
    camp_die: int
    order_dice: list[int]
    dt_dice: int
    arcana: list[int]
    has_assisted: bool = False


class Draft(BaseModel):
    """The ST's preparation, until the start seals it."""

    scenario: Scenario | None = None
    riddles: list[Riddle] = []
    draw: int | None = None
    # A seat; empty for a random one; None to follow the scenario.
    target: str | None = None
    clock: str | None = None
    # The stories that come with the game, by name: the fingerprint of each.
    offered: dict[str, str] = {}
    # The riddles that this group has met, by fingerprint, the latest last.
    met: list[str] = []
    henchmen: int | None = None
    hp: int | None = None
    # By the henchman's place, from 1.
    abilities: dict[int, list[Ability]] = {}
    requests: int = 0
    # The fields of the house rules that the ST has set, which a scenario then leaves alone.
    house_set: list[str] = []


class Script(BaseModel):
    title: str = ""
    clock: str = ""
    target: str = ""
    riddles: list[Riddle] = []
    # They take the place of riddles that the ST voids.
    spares: list[Riddle] = []
    story: Story = Story()
    # The fingerprints of those of its texts that come with the game.
    narrated: list[str] = []
    stalemate_rounds: int = 5
    guess_edge: int = 0
    directed_edge: int = 0
    # The text of each version that led to this one, and of this one.
    seals: list[str] = []


class Clue(BaseModel):
    riddle: int
    text: Text
    # The PCs whom a generated clue fits, as anyone can work out from the sheets.
    fits: list[str] | None = None
    # Of the dice when it was given.
    salt: int = 0
    # What the ST has changed since it was given.
    outdated_by: Literal["sheets", "target"] | None = None


class Attempt(BaseModel):
    number: int
    seat: str
    text: str
    grade: Grade
    # The verdict as the table knows it. None while it waits for an ST who judges by hand.
    right: bool | None
    # The ST has ruled on it, or has been asked and let the question run out.
    seen: bool = False
    # In DT, under the house rule by which a reply has one.
    cost: int = 0


class Posed(BaseModel):
    mode: Mode = "小说"
    camp: Camp | None = None
    # Who must answer, and pays if nobody does.
    named: list[str] = []
    replies: int = 0
    outside_replies: int = 0
    attempts: list[Attempt] = []
    hints: list[str] = []
    # By seat: the latest idea that each has left with the riddle.
    notes: dict[str, str] = {}
    gave_up: list[str] = []
    offer: str | None = None
    assister: str | None = None
    solver: str | None = None
    failure: Literal["replies", "gave_up", "deadline", "assist", "void"] | None = None
    paid: dict[str, int] = {}
    # The table knows that the ST is going over the replies.
    under_review: bool = False
    # The numbers of the replies that the ST was last asked to go over.
    listed: list[int] = []
    # Its outcome has been told once. The ST may overrule it, and it is then told again.
    told: bool = False


class Plan(BaseModel):
    """What a side has chosen for this round: a PC's one move, or one for each of the ST's henchmen."""

    actions: list[Action] = []
    # What it has said of any move that it has left.
    rest: Literal["auto", "pass"] | None = None


class Battle(BaseModel):
    siege: bool = True
    began_at: datetime | None = None
    round: int = 0
    # The round's moves are still being collected.
    asking: bool = False
    plans: dict[str, Plan] = {}
    # The seats yet to act in this round.
    waiting: list[str] = []
    # The ST's henchmen that have acted in this round, and those that lose their action.
    acted: list[int] = []
    resting: list[int] = []
    triangle_lifted: bool = False
    # The last round that does not count towards a stalemate.
    quiet_since: int = 0
    awaits_direction: bool = False
    directed: dict[str, Action] = {}
    # A free-text ability whose effect the ST has yet to apply.
    unresolved: Text | None = None
    turns: int = 0


class Mark(BaseModel):
    """Word to a PC of a decision that was taken for them, which has yet to be sent."""

    text: Text
    cover: str = ""
    pressing: bool = False


class FateState(GameState):
    house: FateHouse = FateHouse()
    # By seat: everyone who has joined, with or without a sheet.
    nicknames: dict[str, str] = {}
    sheets: dict[str, Sheet] = {}
    st: Side = Side(seat=GM, name="ST")
    draft: Draft = Draft()
    script: Script = Script()
    # By the story's field: what the ST has written in chat, which stands over the scenario's.
    own_words: dict[str, str] = {}
    judges_by_hand: bool = False
    phase: Phase = "pose"
    # The riddle in play, from 1.
    riddle: int = 0
    voided: int = 0
    passages_told: int = 0
    # The ST's choice of mode for the next riddle, if made ahead.
    next_pose: str | None = None
    posed: Posed = Posed()
    # Of the riddle or the vote; None once it has passed.
    deadline: datetime | None = None
    remind_at: datetime | None = None
    # When the riddle or the vote was posted, while the platform holds that post.
    unposted: datetime | None = None
    clues: list[Clue] = []
    # What the table has seen, which no rewind takes back: the text behind each posted hash, and each riddle's clue.
    posted_seals: dict[str, str] = {}
    given_clues: dict[int, Clue] = {}
    # By voter: a seat, or empty to skip.
    votes: dict[str, str] = {}
    wrong_guesses: list[str] = []
    # The PCs whom neither generated clues nor wrong guesses have ruled out. Public knowledge.
    suspects: list[str] = []
    battle: Battle = Battle()
    # By seat.
    marks: dict[str, list[Mark]] = {}
    ending: Ending | None = None
    started_at: datetime | None = None
    ended_at: datetime | None = None

    @property
    def pcs(self) -> list[Sheet]:
        """In order of action."""
        return sorted(self.sheets.values(), key=lambda sheet: sheet.order)

    @property
    def current(self) -> Riddle:
        return self.script.riddles[self.riddle - 1]

    @property
    def in_siege(self) -> bool:
        return self.phase == "battle" and self.battle.siege

    @property
    def in_melee(self) -> bool:
        return self.phase == "battle" and not self.battle.siege

    def side(self, seat: str) -> Side:
        return self.st if seat == GM else self.sheets[seat]

    def names(self, seats: list[str]) -> list[str]:
        return [self.side(seat).name for seat in seats]

    def in_phase(self, phase: Phase) -> bool:
        return self.stage == "running" and self.phase == phase


FateTurn = Turn[FateState, Scenario]
