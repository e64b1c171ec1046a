"""What a game says about its sentences: words, and rules that turn them into commands."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

from rules.core.ruleset import Turn
from rules.core.sentences.slots import Slot, filled, literals
from rules.core.sentences.understood import Understood
from rules.core.sentences.words import Entry, Lexicon, Token, Words, entries

MOST_ALTERNATIVES = 4
# What a match `decides` if it is a list, such as of cards, that commas do not end.
SEQUENCE = "sequence"
# And if it answers a menu.
CHOICE = "choice"


@dataclass(frozen=True)
class Clause:
    # The whole message.
    text: str
    tokens: Sequence[Token]
    # The words just before it, which may say who is meant.
    before: Sequence[Token] = ()

    @cached_property
    def kinds(self) -> set[str]:
        return {kind for token in self.tokens for kind in token.tags}

    def all(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.has(*kinds)]

    def values(self, kind: str) -> list[str]:
        return list(dict.fromkeys(token.tags[kind] for token in self.all(kind)))

    def typed(self, tokens: Sequence[Token]) -> str:
        return self.text[tokens[0].start : tokens[-1].end] if tokens else ""

    def misspelt(self, words: Iterable[str]) -> tuple[str, list[Token]] | None:
        """The one word that differs by a character from some unknown ones here, as 码头 does from 马头."""
        found: dict[str, list[Token]] = {}
        for word, (index, first) in product(words, enumerate(self.tokens)):
            run = [one for one in self.tokens[index : index + len(word)] if one.end <= first.start + len(word)]
            typed = self.typed(run)
            if (
                len(typed) == len(word) > 1
                and sum(map(str.__ne__, typed, word)) == 1
                and not any(one.tags for one in run)
            ):
                found[word] = run
        return found.popitem() if len(found) == 1 else None


@dataclass(frozen=True)
class Match:
    # What the clause may mean, the likeliest first. Each is one command or more, a line each.
    readings: Sequence[str]
    used: Collection[Token]
    # Those that it passes on as somebody's own words.
    prose: Sequence[Token] = ()
    # It supplies something that was not said.
    guessed: bool = False
    # No reading is likelier than another.
    even: bool = False
    # It counts only if nothing else in the message does.
    last_resort: bool = False
    # Two clauses that decide the same thing cannot both hold.
    decides: str = ""
    # What a reading such as `.选 2` stands for.
    glosses: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Rule:
    """A clause's words fill its slots in any order: `Rule(".gm 延期 {span}", "延期|推迟 span 截止?")`."""

    command: str
    pattern: str
    guessed: bool = False
    last_resort: bool = False
    # It may be given once for each of several people or things, which fill the command's first blank.
    each: bool = False
    # It holds only if nothing else is said: 怎么玩 asks what to do, and 陷阱怎么玩 does not.
    alone: bool = False

    @cached_property
    def slots(self) -> list[Slot]:
        return [Slot.of(one) for one in self.pattern.split()]

    @cached_property
    def _needed(self) -> list[Slot]:
        return [slot for slot in self.slots if not slot.optional]

    def could_fit(self, kinds: set[str]) -> bool:
        return not any(slot.kinds.isdisjoint(kinds) for slot in self._needed)

    def _objects(self, clause: Clause, free: list[Token], values: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
        """Takes those that are listed with the first, as in 林秋和苏白."""
        slot = next(one for one in self.slots if self.command.partition("{")[2].startswith(one.name + "}"))
        listed: list[str] = []
        for token in clause.tokens if "or" not in clause.kinds else ():
            value = slot.value_in(token)
            if value is not None and (listed or value == values[slot.name][0]):
                listed.append(value)
                free[:] = [one for one in free if one is not token]
            elif listed and not token.has("and"):
                break
        return [{slot.name: value} for value in dict.fromkeys(listed)] or [{}]

    def match(self, clause: Clause) -> Match | None:
        free, values = list(clause.tokens), dict[str, list[str]]()
        for slot in (*self._needed, *(slot for slot in self.slots if slot.optional)):
            if token := next((one for one in free if slot.value_in(one) is not None), None):
                free.remove(token)
                values[slot.name] = [slot.value_in(token) or ""]
            elif not slot.optional:
                return None
        for slot, token in product(self.slots, list(free)):
            # A second 不 turns the first around.
            if (value := slot.value_in(token)) is None or token not in free or token.has("neg"):
                continue
            known = values.setdefault(slot.name, [])
            differs = f"{{{slot.name}}}" in self.command and value not in known
            if not differs or slot.many or "or" in clause.kinds:
                free.remove(token)
                known += [value] * differs
        many = {slot.name for slot in self.slots if slot.many}
        objects = self._objects(clause, free, values) if self.each else [{}]
        options = [[" ".join(found)] if name in many else found[:MOST_ALTERNATIVES] for name, found in values.items()]
        readings = [
            "\n".join(filled(self.command, dict(zip(values, picked, strict=True)) | one) for one in objects)
            for picked in product(*options)
        ]
        if self.alone and not all(token.has("filler", "cheer", "mark", "talk") for token in free):
            return None
        used = [token for token in clause.tokens if token not in free]
        # 不打 1号 and 不打 3号 agree.
        decides = "" if many or self.each else self.command
        readings = readings[:MOST_ALTERNATIVES]
        return Match(readings, used, (), self.guessed, even=True, last_resort=self.last_resort, decides=decides)


@dataclass(frozen=True)
class Opening:
    """Its slots come in order, and what follows is its `{text}`: `Opening(".问 {text}", "问 gm 一下?")`."""

    command: str
    pattern: str
    guessed: bool = False
    # For a text that is only a name, and so ends with its clause: whether this surely is one.
    is_name: Callable[[str], bool] | None = None
    # For a command that can do without a text: the kinds of word that show what follows to be none.
    unless: Sequence[str] = ()

    @cached_property
    def slots(self) -> list[Slot]:
        return [Slot.of(one) for one in self.pattern.split()]


Reader = Callable[[Clause], Match | None]
Reviser = Callable[[Clause, Understood], Understood | None]


@dataclass(frozen=True)
class Phrasebook:
    """The words and rules of one topic. A game gives each sender those that apply to them now."""

    words: Words = field(default_factory=dict)
    rules: Sequence[Rule | Opening] = ()
    # From the pack and the state: only what this sender may know.
    names: Iterable[Entry] = ()
    # For what slots cannot say, such as three cards in order.
    readers: Sequence[Reader] = ()
    # For what only the whole message shows, such as that a letter's reader stands right there.
    revisers: Sequence[Reviser] = ()
    # Rules whose commands change nothing. They answer questions too.
    looks: Sequence[Rule] = ()
    # The commands that a clear sentence carries out unasked. Any other is read back.
    at_once: Collection[str] = ()
    # Those too, but they cannot be taken back, so the sentence must be plainer still.
    binding: Collection[str] = ()
    # The keys of receipts that restate everything, so that of several for one sentence the last will do.
    summaries: Collection[str] = ()
    # The commands that take any number of entries, so that several clauses make one.
    joined: Collection[str] = ()
    # By the key of a choice's label: words for what its facts do not say. None if a reader of the game's covers it.
    labels: Mapping[str, str | None] = field(default_factory=dict)
    # By the key of a message: the command that answers it, for words that follow it and mean nothing else.
    replies: Mapping[str, str] = field(default_factory=dict)
    # The command that takes a message which is wholly in quotation marks.
    quoted: str = ""
    # The command whose text the sender has been asked for. It takes whatever is not plainly something else.
    awaited: str = ""
    # For a whole message that is no sentence, such as a pasted card: the command that takes it.
    pasted: Callable[[str], str | None] | None = None

    @cached_property
    def lexicon(self) -> Lexicon:
        spelled = literals(slot for rule in (*self.rules, *self.looks) if isinstance(rule, Rule) for slot in rule.slots)
        return Lexicon([*self.names, *entries(self.words), *spelled])

    @cached_property
    def opening_words(self) -> Lexicon:
        """Kept apart, so that 就写 or 跟他说 hides no shorter word from the other rules."""
        return Lexicon(literals(slot for rule in self.rules if isinstance(rule, Opening) for slot in rule.slots))


Grammar = Callable[[Turn[Any, Any]], Sequence[Phrasebook]]
