"""A scenario: riddles, the look of the clock, ability templates and the numbers that are ours to tune."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from rules.core.model.pack import Content, Location, Pack
from rules.core.text.notices import Text, say
from rules.core.text.typed import MAX_NAME, MAX_TEXT, squash
from rules.vof.model.answers import LONGEST_ANSWER, plain, wordings
from rules.vof.model.tables import LEAST_HP, MOST_HP, Mode

Effect = Literal["damage", "heal", "shield", "bonus", "shift", "stun", "revive", "free"]
ONLY_ACTIVE = ("shift", "stun", "revive")

MOST_RIDDLES = 30
MOST_IN_BANK = 200
MOST_POWER = 20
# Of a riddle's answers, and of its decoys: each reply is compared with them all.
MOST_WORDINGS = 100
LONGEST_CLOCK = 100
LEAST_DRAWN = 3
# What a story's text holds in place of a clue, and of the target's name.
CLUE_SLOT, TARGET_SLOT = "{线索}", "{目标}"


def _as_list(value: Any) -> Any:
    """One text is split as in chat, but a list's items stay whole. A number needs no quotes."""
    if isinstance(value, str):
        return wordings(value) or [value]
    return [str(one) if type(one) in (int, float) else one for one in (value if isinstance(value, list) else [value])]


def _squashed(value: Any) -> Any:
    return squash(value) if isinstance(value, str) else value


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TEXT)]
Answers = Annotated[list[Annotated[str, StringConstraints(max_length=LONGEST_ANSWER)]], BeforeValidator(_as_list)]


class Riddle(Content):
    question: Annotated[Prose, Field(min_length=1)]
    answers: Annotated[Answers, Field(min_length=1)]
    # Empty: generated from the target's sheet.
    clue: Prose = ""
    # Told when it is solved.
    passage: Prose = ""
    # Taken when the ST does not choose one in time.
    mode: Annotated[Mode, BeforeValidator(_squashed)] = "小说"
    # Only simulated players heed it.
    difficulty: int = Field(2, ge=1, le=3)
    # Tempting and wrong: put to the ST only before a penalty.
    decoys: Answers = []

    @property
    def accepted(self) -> list[str]:
        """Its answers, and all of them as they were written: the slash of AC/DC may not have meant "or"."""
        whole = "/".join(self.answers)
        return self.answers if plain(whole) in map(plain, self.decoys) else [*self.answers, whole]


class Template(Content):
    name: Name
    aliases: list[Name] = []
    effect: Effect
    passive: bool = False
    power: int = Field(0, ge=0, le=MOST_POWER)


class Story(Content):
    """The words around the riddles. No rule reads them."""

    intro: Prose = ""
    # What a generated clue calls the target, and the sentences that it is set in.
    target_called: str = Field("", max_length=MAX_NAME)
    clue_frames: list[Prose] = Field([], max_length=MOST_RIDDLES)
    # The first follows the first riddle, however it went, and so on.
    passages: list[Prose] = Field([], max_length=MOST_RIDDLES)
    pc_ending: Prose = ""
    st_ending: Prose = ""


class Scenario(Pack, Story):
    name: Name
    clock: str = Field("", max_length=LONGEST_CLOCK)
    # A character's name. Empty: drawn at random.
    target: str = Field("", max_length=MAX_NAME)
    # "all": every riddle, in order. "auto": two fewer than there are PCs, and at least three. A number: so many.
    draw: Literal["all", "auto"] | int = "all"
    st_hp: int = Field(15, ge=LEAST_HP, le=MOST_HP)
    stalemate_rounds: int = Field(5, ge=1, le=50)
    # On every roll of the PCs' after a right guess, less one for each wrong guess before it.
    guess_edge: int = Field(2, ge=0, le=MOST_POWER)
    # On an attack that the ST directs in a melee.
    directed_edge: int = Field(3, ge=0, le=MOST_POWER)
    # Taken as the house rules at the start, unless the ST has set those.
    melee_rounds: int | None = Field(None, ge=1, le=100)
    melee_directed: bool | None = None
    riddles: list[Riddle] = Field(min_length=1, max_length=MOST_IN_BANK)
    abilities: list[Template] = Field([], max_length=50)

    @property
    def templates(self) -> Mapping[str, Template]:
        return {word: template for template in self.abilities for word in (template.name, *template.aliases)}

    @property
    def story(self) -> Story:
        return Story(**{field: getattr(self, field) for field in Story.model_fields})

    def problems(self) -> Iterable[tuple[Location, Text]]:
        for index, frame in enumerate(self.clue_frames):
            if frame.count(CLUE_SLOT) != 1:
                yield ("clue_frames", index), say("vof.pack.bad_frame", slot=CLUE_SLOT)
        most = min(len(self.riddles), MOST_RIDDLES)
        if self.draw != "auto" and not 1 <= (len(self.riddles) if self.draw == "all" else self.draw) <= most:
            yield ("draw",), say("vof.pack.bad_draw", most=most)
        questions = [squash(riddle.question) for riddle in self.riddles]
        for index, riddle in enumerate(self.riddles):
            if max(len(riddle.answers), len(riddle.decoys)) > MOST_WORDINGS:
                yield ("riddles", index), say("pack.too_many_answers", most=MOST_WORDINGS)
                continue
            answers = set(map(plain, riddle.answers))
            if "" in answers:
                yield ("riddles", index, "answers"), say("vof.pack.empty_answer")
            if answers & set(map(plain, riddle.decoys)):
                yield ("riddles", index, "decoys"), say("vof.pack.decoy_is_answer")
            if questions[index] in questions[:index]:
                yield ("riddles", index, "question"), say("vof.pack.repeated")
        taken: set[str] = set()
        for index, template in enumerate(self.abilities):
            words = set(map(squash, [template.name, *template.aliases]))
            if words & taken:
                yield ("abilities", index, "name"), say("vof.pack.repeated")
            taken |= words
            if template.passive and template.effect in ONLY_ACTIVE:
                yield ("abilities", index, "passive"), say("vof.pack.only_active")
            if not template.power and template.effect not in ("shift", "stun", "free"):
                yield ("abilities", index, "power"), say("vof.pack.needs_power")
