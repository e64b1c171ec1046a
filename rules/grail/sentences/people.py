"""Other people, in the words that a side has for them: a name, a tag, a number, 盟友 or 他."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rules.core.sentences.grammar import MOST_ALTERNATIVES, Clause
from rules.core.sentences.words import Entry, Token, names
from rules.grail.content.classes import words_for
from rules.grail.intel import contacts, guesses
from rules.grail.intel.dossiers import subjects
from rules.grail.intel.speech import company_of
from rules.grail.model.scenes import Approach
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import CLASS, label, names_known
from rules.grail.model.units import Unit
from rules.grail.orders.pursuit_words import pursuable

# The kinds of word that stand for somebody else.
SOMEBODY = ("other", "ally", "them")
OFFER = "grail.alliance.question"
_FOLLOW_UP = "grail.approach.option"


class Meant(NamedTuple):
    # As a command takes them. Of several, none is likelier.
    names: Sequence[str]
    guessed: bool


class People:
    def __init__(self, turn: GrailTurn) -> None:
        self.turn, self._side = turn, turn.state.sides[turn.actor]
        self._met = subjects(turn, turn.actor)
        self._words = names_known(turn.state, turn.actor, self._met)

    def _called(self, unit: Unit) -> str:
        """A reading is shown to its sender, who knows a tag better than a number."""
        known = self._side.known[unit.id]
        return (
            unit.name if known.confirmed else known.tag if self._words.get(known.tag) is unit else f"{known.number}号"
        )

    @cached_property
    def allies(self) -> list[str]:
        return [self._called(unit) for unit in self._met if unit.id in self._side.allies]

    @cached_property
    def contacts(self) -> list[str]:
        """The latest to have been met come first."""
        known = self._side.known
        return [self._called(one) for one in sorted(contacts.contacts(self.turn), key=lambda x: -known[x.id].met_day)]

    @cached_property
    def sighted(self) -> list[str]:
        known, seen = self._side.known, pursuable(self.turn, self.turn.actor, "跟踪")
        return [self._called(unit) for unit in sorted(seen, key=lambda one: -known[one.id].last_day)]

    @cached_property
    def unnamed(self) -> list[str]:
        """The servants whose names may be guessed."""
        return [self._called(unit) for unit in self._met if guesses.left(self._side, unit.id)]

    @cached_property
    def suitors(self) -> list[str]:
        """Those whose offer of an alliance waits for an answer."""
        questions = (prompt.question for prompt in self.turn.state.prompts_for(self.turn.actor))
        asking = [question.facts["who"] for question in questions if question.key == OFFER]
        return [self._called(unit) for word, unit in self._words.items() if word in asking]

    @cached_property
    def present(self) -> list[str]:
        """Those who would hear a line."""
        company = {unit.id for unit in company_of(self.turn.state, self.turn.actor)}
        return [self._called(unit) for unit in self._met if unit.id in company]

    def _companions(self) -> dict[str, str]:
        """A follow-up names one of a party. By id, those who were seen beside that one, and what that one is called."""
        state, known, found = self.turn.state, self._side.known, dict[str, str]()
        parties = {party.id: party.units for party in state.parties}
        for choice in (one for prompt in state.prompts_for(self.turn.actor) for one in prompt.choices):
            if choice.label.key != _FOLLOW_UP or not (named := self._words.get(str(choice.label.facts["whom"]))):
                continue
            for one in parties.get(Approach.model_validate_json(choice.value).target, ()):
                if one in known and (known[one].seen_day, known[one].seen_at) == (state.day, known[named.id].seen_at):
                    found[one] = self._called(named)
        return found

    def meant(self, clause: Clause, word: Token, fitting: Sequence[str]) -> Meant:
        """他 is whoever was last named, or else has just asked something, or else could be meant at all."""
        if word.has("other"):
            return Meant([word.tags["other"]], guessed=False)
        if word.has("ally"):
            return Meant(self.allies[:MOST_ALTERNATIVES], guessed=False)
        earlier = [
            one.tags["other"] for one in (*clause.before, *clause.tokens) if one.has("other") and one.start < word.start
        ]
        likeliest = earlier[-1:] or [one for one in self.suitors if one in fitting] or fitting
        return Meant(likeliest[:MOST_ALTERNATIVES], guessed=True)

    def shortened(self) -> Iterator[Entry]:
        """黑伞女人 is also said as 黑伞, unless somebody else is 黑伞少年."""
        endings = sorted(self.turn.pack.tags.people if self.turn.pack.tags else (), key=len, reverse=True)
        stems = [
            (next((tag.removesuffix(one) for one in endings if tag.endswith(one)), ""), unit)
            for unit in self._met
            if (tag := self._side.known[unit.id].tag)
        ]
        uses = Counter(stem for stem, _ in stems)
        for stem, unit in stems:
            if len(stem) > 1 and uses[stem] == 1 and stem not in self._words:
                yield from ((stem, kind, self._called(unit)) for kind in ("other", "name", "partly"))

    def entries(self) -> Iterator[Entry]:
        """A choice is picked by `name`, so a companion has that of the one whom the choice names."""
        companions = self._companions()
        named = {self._called(unit): companions[unit.id] for unit in self._met if unit.id in companions}
        for word, kind, value in self._entries():
            yield word, kind, named.get(value, value) if kind == "name" else value

    def _entries(self) -> Iterator[Entry]:
        known, met = self._side.known, self._met
        yield from names("other", {word: self._called(unit) for word, unit in self._words.items()})
        classes = [(known[one.id].clues[CLASS].value, one) for one in met if CLASS in known[one.id].clues]
        uses = Counter(kind for kind, _ in classes)
        for kind, unit in classes:
            if uses[kind] == 1:
                yield from names("other", dict.fromkeys(words_for(kind), self._called(unit)))
        # A label is what a choice holds.
        yield from names("other", {label(self.turn.state, self.turn.actor, one): self._called(one) for one in met})
        yield from self.shortened()
        if len(self.allies) == 1:
            yield "盟友", "other", self.allies[0]


def is_led_in(clause: Clause, word: Token) -> bool:
    """As 苏白 is in 跟那个苏白, and so is not the one who acts."""
    for token in reversed(clause.tokens[: clause.tokens.index(word)]):
        if token.has("toward", "seeks") or not token.has("filler"):
            return token.has("toward", "seeks")
    return False


def object_of(clause: Clause, verb: Token) -> Token | None:
    """Whom it is done to. None too if somebody else does it, as in 苏白在跟踪他."""
    named = clause.all(*SOMEBODY)
    before = [one for one in named if one.start < verb.start]
    if not all(is_led_in(clause, one) for one in before):
        return None
    return next(iter(before or named), None)
