"""From the pieces of a sentence to the commands that it asks for, and how sure that is."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rules.core.sentences.cover import Piece, length
from rules.core.sentences.grammar import CHOICE, SEQUENCE, Clause, Match, Phrasebook
from rules.core.sentences.moods import MOODS, Mood, mood_of, stretches, within_reach
from rules.core.sentences.understood import Certainty, Understood
from rules.core.sentences.words import Token
from rules.core.text.typed import CLOSING, excerpt

# Nobody gives more commands than this in one breath; such a message is something else.
MOST_PIECES = 8
# Fewer characters than this are not worth pointing at.
_NOTABLE = 3
# Words by which an aside would have told the game something.
_TELLING = ("name", "number", "numbered", "percent", "day", "if", "notable")
_EMPHATIC = "🔥💥⚔👊💪🏃👍✅➡"


def _name_in(line: str, names: Collection[str]) -> str | None:
    words = line.lstrip(".").split(" ", 2)
    return next((name for name in (" ".join(words[:2]), words[0]) if name in names), None)


def is_at_once(reading: str, books: Sequence[Phrasebook]) -> bool:
    names = {name for book in books for name in (*book.at_once, *book.binding)}
    return all(_name_in(line, names) for line in reading.split("\n") if line.startswith("."))


@dataclass(frozen=True)
class _Wish:
    piece: Piece
    match: Match
    mood: Mood | None
    # The unexplained words in its own breath.
    strays: Sequence[Token]

    @cached_property
    def explained(self) -> int:
        return length([token for token in (*self.match.used, *self.match.prose) if not token.has("filler")])

    @property
    def decides(self) -> str:
        """A list of cards answers the open question just as a choice does."""
        return CHOICE if self.match.decides == SEQUENCE else self.match.decides

    @property
    def plainness(self) -> tuple[bool, bool, bool, int]:
        numbered = any(token.has("number", "ordinal") for token in self.match.used)
        return not self.match.guessed, numbered, not self.strays, self.explained

    @property
    def is_faint(self) -> bool:
        """It is a word or two in a clause that is mostly about something else."""
        unexplained = length([token for token in self.strays if not token.has("talk", "chatter")])
        return unexplained > max(self.explained, _NOTABLE - 1)

    @property
    def is_a_reason(self) -> bool:
        everyday = any(token.has("partly") for token in self.match.used)
        unsure = self.match.guessed and (everyday or sum(not token.tags for token in self.strays) > 1)
        return self.explained <= _NOTABLE and (unsure or any(token.has("because") for token in self.strays))

    @property
    def is_loose(self) -> bool:
        match, tokens = self.match, self.piece.tokens
        if match.guessed or any(token.has("partly") for token in tokens[: len(tokens) - len(match.prose)]):
            return True
        if match.prose:
            return any(token.has(*MOODS, "talk", "ask") for token in match.prose)
        if any(token.has("ongoing") for token in tokens):
            return True
        # In 他要偷袭 and 提醒我 somebody else is meant.
        first = next((token for token in tokens if not token.has("filler") or token.has("toward")), tokens[0])
        of_another = first.has("them", "other") or tokens[0].has("likewise")
        of_another |= any(
            word.has("me") and word not in match.used and not (word.gap or before.has("filler"))
            for before, word in pairwise(tokens)
        )
        # 突袭好, 去侦察的 and 跑了 are remarks.
        last = next((token for token in reversed(tokens) if not token.has("particle")), tokens[-1])
        return of_another or (last.has("dangles") and not last.gap)


def _preferred(wishes: list[_Wish]) -> list[_Wish]:
    """Each test narrows them down, unless none would be left."""
    wishes = [one for one in wishes if not (one.mood and one.mood.denies)] or wishes
    wishes = [one for one in wishes if not one.mood or one.mood.kind == "neg"] or wishes
    clear_looks = any(one.piece.looks and not one.strays for one in wishes)
    wishes = [one for one in wishes if not (one.match.last_resort or one.is_faint)] or wishes
    if any(not (one.strays or one.piece.looks or one.is_a_reason) for one in wishes):
        # Beside a clean wish, 正好回点血 is its reason.
        wishes = [one for one in wishes if not one.is_a_reason]
    doing = [one for one in wishes if not one.piece.looks and not (clear_looks and one.match.last_resort)] or wishes
    return [one for one in doing if not one.match.last_resort] or [max(doing, key=lambda one: one.explained)]


@dataclass
class Wishes:
    whole: Clause
    pieces: Sequence[Piece]
    books: Sequence[Phrasebook]

    def _combined(self, wishes: Sequence[_Wish]) -> list[str]:
        """Only the first that has several readings keeps them."""
        joined = {name for book in self.books for name in book.joined}
        options = [[*one.match.readings, *(one.piece.rival.readings if one.piece.rival else ())] for one in wishes]
        varying = next((one for one in options if len(one) > 1), options[0])
        readings = []
        for variant in dict.fromkeys(varying):
            lines: list[str] = []
            for command in dict.fromkeys(variant if one is varying else one[0] for one in options):
                name = _name_in(command, joined)
                if name and lines and _name_in(lines[-1], joined) == name:
                    lines[-1] += command.removeprefix(f".{name}")
                else:
                    lines.append(command)
            readings.append("\n".join(lines))
        return readings

    def _clash(self, chosen: Sequence[_Wish]) -> list[str] | None:
        """Two clauses decide one thing. What is changed to outranks the first, and what is plain a hint."""
        for decision in dict.fromkeys(one.decides for one in chosen if one.decides):
            rivals = [one for one in chosen if one.decides == decision]
            if len({one.match.readings[0] for one in rivals}) == 1:
                continue
            firm = [one for one in rivals if not (one.match.guessed or one.strays)]
            firm = firm or [one for one in rivals if len(one.match.readings) == 1]
            if any(token.has("changes", "afresh") and not token.has("or") for token in rivals[-1].piece.tokens):
                ranked = rivals[-1:]
            elif decision == CHOICE and "or" not in self.whole.kinds:
                ranked = [max(rivals[::-1], key=lambda one: one.plainness)]
            else:
                ranked = firm if len(firm) == 1 else rivals
            each = (self._combined([one for one in chosen if one is kept or one not in rivals])[0] for kept in ranked)
            return list(dict.fromkeys(each))
        return None

    def _lost(self, chosen: Sequence[_Wish], unexplained: Sequence[Token]) -> str:
        """What its sender may think has been recorded. A reason, a cheer or what they decided against is not that."""
        loose, own = {token.start for token in unexplained}, {token.start for one in chosen for token in one.strays}
        # A reason may name the same person again.
        named = {token.tags.get("name") for one in chosen for token in one.match.used} - {None}
        quoted = []
        for part in stretches(self.whole.tokens):
            words = [token for token in part if token.start in loose and token.tags.get("name") not in named]
            within = length(words) >= _NOTABLE and any(token.start in own for token in words)
            within |= bool(words) and part[0].has("besides")
            # However short, the 板砖 of 用板砖拍他 was meant to count.
            within |= any(one.has("wields") and after in words and not after.tags for one, after in pairwise(part))
            if (within or any(token.has(*_TELLING) for token in words)) and not any(
                token.has("neg", "past") for token in words
            ):
                quoted.append(self.whole.typed([one for one in part if words[0].start <= one.start <= words[-1].start]))
        return excerpt("…".join(quoted))

    def _wavers(self, reading: str) -> bool:
        """It trails off. What cannot be taken back is not done on a jest, a hedge or a mere list either."""
        tokens, text = self.whole.tokens, self.whole.text.rstrip()
        if text.endswith(("…", "..", "。。")):
            return True
        binding = {name for book in self.books for name in book.binding}
        if not any(_name_in(line, binding) for line in reading.split("\n")):
            return False
        lists = any(
            word.has("and", "or") and not (word.gap or before.has("filler")) for before, word in pairwise(tokens)
        )
        # People say 先撤了 when they put the phone down.
        signs_off = "先" in text and text.rstrip(CLOSING + "！。").endswith(("了", "啦"))
        pulls_a_face = any(unicodedata.category(one) == "So" and one not in _EMPHATIC for one in text)
        return lists or signs_off or pulls_a_face or not self.whole.kinds.isdisjoint(("hedge", "cheer"))

    def understood(self) -> Understood:
        found = [(index, piece, piece.match) for index, piece in enumerate(self.pieces) if piece.match]
        if not found or len(found) > MOST_PIECES:
            return Understood()
        chosen = _preferred(
            [
                _Wish(piece, match, mood_of(self.pieces, index, self.whole.tokens), within_reach(self.pieces, index))
                for index, piece, match in found
            ]
        )
        if all(one.piece.looks for one in chosen):
            return Understood(self._combined(chosen)[:1], Certainty.CLEAR, looks=True)
        glosses = {reading: gloss for one in chosen for reading, gloss in one.match.glosses.items()}
        moody = next((one for one in chosen if one.mood), None)
        if not (moody and moody.mood and moody.mood.denies) and (clash := self._clash(chosen)):
            certainty, doubt = (Certainty.EVEN, "clash") if clash[1:] else (Certainty.LIKELY, "guess")
            return Understood(clash, certainty, doubt, glosses=glosses)
        readings = self._combined(chosen)
        at_once = is_at_once(readings[0], self.books)
        even = len(readings) > 1 and any(one.match.even and len(one.match.readings) > 1 for one in chosen)
        certainty = Certainty.EVEN if even else Certainty.LIKELY
        if moody and (mood := moody.mood):
            supposed = not at_once and mood.kind == "if"
            story = mood.word.has("story") or (mood.kind in ("past", "hearsay") and moody.is_faint)
            if mood.denies or supposed or story:
                certainty = Certainty.DOUBTFUL
            if mood.denies or mood.kind != "neg":
                return Understood(readings, certainty, mood.kind, self.whole.typed([mood.word]), glosses)
        leftover = [
            token
            for piece in self.pieces
            for token in (piece.leftover if any(piece is one.piece for one in chosen) else piece.tokens)
            if not token.has("filler", "cheer")
        ]
        swallows = all(one.match.last_resort and one.match.prose for one in chosen)
        if lost := self._lost(chosen, [token for token in leftover if not token.has("talk", "chatter")]):
            return Understood(readings, certainty, "leftover", lost, glosses)
        if leftover or len(readings) > 1 or any(one.is_loose for one in chosen) or self._wavers(readings[0]):
            return Understood(readings, certainty, "guess", glosses=glosses, last_resort=swallows)
        return Understood(readings, Certainty.CLEAR if at_once else certainty, "final", glosses=glosses)
