"""What sort of sentence a message is: a question, chatter or a wish."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from rules.core.sentences.corrections import rewritten
from rules.core.sentences.cover import LONGEST_CLAUSE, LONGEST_SENTENCE, Piece, cover
from rules.core.sentences.grammar import Clause, Phrasebook
from rules.core.sentences.moods import MOODS, stretches
from rules.core.sentences.own_words import unquoted
from rules.core.sentences.understood import Certainty, Understood
from rules.core.sentences.wishes import MOST_PIECES, Wishes, is_at_once
from rules.core.sentences.words import Gap, Token, parts_of, tokenise
from rules.core.text.typed import CLOSING, squash

# In words.
_SHORT, _TAG = 5, 3
# 去不去 asks, and 不理不理 does not.
_YES_OR_NO = re.compile(r"(?<![不没])([^\W不没])[不没唔]\1")
_STRESSED = re.compile(r"(?:才\w{1,5}|[着著])呢")


class Sentence:
    def __init__(self, text: str, books: Sequence[Phrasebook], tokens: Sequence[Token] | None = None) -> None:
        self.text, self._books = text, books
        self.tokens = tokens or tokenise(text, [book.lexicon for book in books])
        self._whole = Clause(text, self.tokens)

    # What sort of sentence it is

    @cached_property
    def _asking(self) -> list[Token]:
        """In 去看看有没有人, the question is the character's."""
        inquiry = next((token.start for token in self._whole.all("inquire")), len(self.text))
        asking = [token for token in self._whole.all("ask") if token.start <= inquiry or token.has("mark")]
        either = _YES_OR_NO.search(self.text, 0, inquiry)
        # Unless it is within a word of ours, such as 看看有没有.
        inner = [
            token for token in self.tokens if either and either.start() <= token.start <= either.start() + 1 < token.end
        ]
        # In 昨天干啥今天就干啥 neither asks.
        echoes = {
            token.start
            for part in stretches(self.tokens)
            for word, count in Counter(self._whole.typed([one]) for one in part if one.has("any")).items()
            for token in (part if count == 2 else ())
            if self._whole.typed([token]) == word
        }
        # Nor does 去哪都行.
        echoes |= {
            one.start
            for one, after in pairwise(self.tokens)
            if one.has("any") and after.has("likewise") and not after.gap
        }
        # The 呢 of 我才不去呢 only adds stress.
        echoes |= {found.end() - 1 for found in _STRESSED.finditer(self.text)}
        return [token for token in asking if token.start not in echoes] + inner

    @property
    def is_question(self) -> bool:
        return bool(self._asking)

    @property
    def may_ask(self) -> bool:
        """If it means nothing else, it is best taken for a question. So is a name on its own."""
        said = [token for token in self.tokens if not token.has("filler", "see")]
        looks_up = any(token.has("see") for token in self.tokens[:2]) and 0 < len(said) <= _SHORT
        named = len(said) == 1 and said[0].has("name")
        return self.is_question or bool(self._whole.all("ask", "about")) or named or looks_up

    @property
    def is_chatter(self) -> bool:
        return all(token.has("filler", "chatter", "cheer", "talk", "mark") for token in self.tokens)

    @property
    def takes_sides(self) -> bool:
        """It says yes or no."""
        return "leaning" in self._whole.kinds

    @property
    def is_short(self) -> bool:
        return len(self.tokens) <= _SHORT

    @property
    def asks_how(self) -> bool:
        """It is no more than 怎么用？ or 是什么."""
        return self.is_short and any(token.has("how", "是什么", "是啥") for token in self._asking[:1])

    @property
    def names(self) -> list[str]:
        return [self._whole.typed([token]) for token in self._whole.all("name")[:MOST_PIECES]]

    @property
    def begins_with_a_name(self) -> bool:
        return any(token.has("name", "number", "numbered") for token in self.tokens[:1])

    def reservation(self, *, edges_only: bool = False, moods: Sequence[str] = (*MOODS, "talk")) -> Understood | None:
        """A word that makes it a remark. With `edges_only`, in its first stretch or a last one such as 先别用."""
        suspects = self.tokens
        if edges_only and len(cuts := [index for index, token in enumerate(self.tokens) if token.gap]) > 1:
            last = self.tokens[cuts[-1] :]
            retracts = all(token.has(*MOODS, "filler", "talk") for token in last)
            suspects = [*self.tokens[: cuts[1]], *(last if retracts else ())]
        for doubt in moods:
            if token := next((one for one in suspects if one.has(doubt)), None):
                return Understood(doubt=doubt if doubt in MOODS else "guess", part=self._whole.typed([token]))
        return None

    def spells(self, reading: str) -> bool:
        """It is that command as it stands, but for the prefix and spaces."""
        return squash(reading[1:]).rstrip(CLOSING) == squash(self.text).rstrip(CLOSING)

    def is_at_once(self, reading: str) -> bool:
        return is_at_once(reading, self._books)

    # What it wishes for

    @cached_property
    def _pieces(self) -> list[Piece]:
        return cover(self._whole, self._books)

    def _is_quoted(self, token: Token) -> bool:
        """It is part of a text that is set apart, or that is read back anyway, such as a letter's."""
        for match in (piece.match for piece in self._pieces if piece.match and not piece.looks):
            read_back = not self.is_at_once(match.readings[0])
            if match.prose and match.prose[0].start <= token.start <= match.prose[-1].start:
                passed_on = any(one.has("inquire") for one in match.used) or not match.prose[0].has("ask")
                return bool(match.prose[0].gap or (read_back and passed_on))
            # As in 告诉他我是谁.
            if read_back and token in match.used and not token.has("mark"):
                return True
        return False

    def look(self) -> str | None:
        """The command that shows what a question asks for, unless it asks how something works."""
        clause = Clause(self.text, self.tokens[:LONGEST_CLAUSE])
        pieces = [
            Piece(clause.tokens, match) for book in self._books for rule in book.looks if (match := rule.match(clause))
        ]
        pieces = [piece for piece in pieces if not any(token.has("how", "name", "them") for token in piece.leftover)]
        best = min(pieces, key=lambda piece: piece.cost, default=None)
        return best.match.readings[0] if best and best.match else None

    def _beside_the_question(self, asking: Sequence[Token]) -> Understood | None:
        """In 这能忍？揍他 the wish has a clause of its own. The question is left over, so 是 is still needed."""
        starts = {token.start for token in asking}
        parts = [part for part in stretches(self.tokens) if any(token.start in starts for token in part)]
        asked = {token.start for part in parts for token in part}

        def is_asked(piece: Piece) -> bool:
            said = [token for token in piece.match.used if not token.has("filler")] if piece.match else []
            return all(token.start in asked for token in said)

        pieces = [Piece(piece.tokens) if is_asked(piece) else piece for piece in self._pieces]
        wish = Wishes(self._whole, pieces, self._books).understood()
        if wish.looks or wish.doubt in MOODS or wish.certainty is Certainty.DOUBTFUL:
            return None
        if parts[0][0].gap is Gap.SPACE and parts[0][0].has("name"):
            # The question goes on from a list, as in 法相 煮海 力击够不够.
            return None
        begins = next(piece for piece in pieces if piece.match).tokens[0].start
        # 懂？ and 行吗 need no answer.
        wants_answer = len(parts[-1]) > _TAG and parts[-1][0].start >= begins
        certainty = Certainty.LIKELY if wish.certainty is Certainty.CLEAR else wish.certainty
        return replace(wish, certainty=certainty, doubt="ask" if wants_answer else "guess")

    def understood(self) -> Understood:
        wish = self._on_second_thoughts()
        revised = (revise(self._whole, wish) for book in self._books for revise in book.revisers)
        return self._as_a_line(wish) or self._as_awaited(wish) or next(filter(None, revised), wish)

    def _as_a_line(self, wish: Understood) -> Understood | None:
        """People also copy a command with the quotation marks in which they were shown it."""
        command, text = next((book.quoted for book in self._books if book.quoted), None), self.text.strip()
        if not command or (line := unquoted(text).strip()) in ("", text):
            return None
        if wish.certainty is Certainty.CLEAR and not wish.looks:
            return Understood([f".{command} {line}", wish.readings[0]], Certainty.EVEN, "guess", glosses=wish.glosses)
        return Understood([f".{command} {line}"], Certainty.LIKELY, "final")

    def _as_awaited(self, wish: Understood) -> Understood | None:
        command = next((book.awaited for book in self._books if book.awaited), None)
        if not command or self.is_chatter or (self.is_short and "later" in self._whole.kinds):
            return None
        explained = not any(piece.leftover for piece in self._pieces)
        # 我想知道他为什么走 asks nothing of us.
        asks = any(self.is_short or token.has("mark", "whether") for token in self._asking)
        if asks or (wish.readings and (explained or wish.readings[0].startswith(f".{command} "))):
            return None
        return Understood([f".{command} {unquoted(self.text.strip())}"], Certainty.LIKELY, "guess")

    def _on_second_thoughts(self) -> Understood:
        short = len(self.tokens) <= LONGEST_SENTENCE
        for text in rewritten(self._whole, self._pieces, self._books) if short else ():
            again = Sentence(text, self._books)._as_said()
            if again.looks:
                return again
            if again.readings and again.certainty is not Certainty.DOUBTFUL:
                certainty = Certainty.LIKELY if again.certainty is Certainty.CLEAR else again.certainty
                return replace(again, certainty=certainty, doubt="guess")
        return (self._recut() if short else self)._as_said()

    def _recut(self) -> "Sentence":
        """A word that one rule spells out, such as 专打, may hide shorter ones that another has a use for."""
        unused = {token.start for piece in self._pieces for token in piece.leftover}
        lexicons = [book.lexicon for book in self._books]
        tokens = [
            part
            for one in self.tokens
            for part in (parts_of(one, self.text, lexicons) if one.start in unused else [one])
        ]
        if len(tokens) == len(self.tokens):
            return self
        other = Sentence(self.text, self._books, tokens)
        return min(self, other, key=lambda one: sum(piece.cost for piece in one._pieces))

    def _as_said(self) -> Understood:
        wish = Wishes(self._whole, self._pieces, self._books).understood() if self.tokens else Understood()
        asking = [one for one in self._asking[:MOST_PIECES] + self._asking[-1:] if not self._is_quoted(one)]
        if not asking or (wish.readings and not wish.looks and all(one.has("few") for one in asking)):
            return wish
        if wish.readings and (beside := self._beside_the_question(asking)):
            return beside
        # 能去码头侦察吗 is shown the command. 令咒有什么用 needs none.
        hinted = wish.doubt not in MOODS and not wish.looks and all(one.has("mark", "whether") for one in asking)
        if hinted and wish.readings and "please" in self._whole.kinds:
            return replace(wish, certainty=Certainty.LIKELY, doubt="guess")
        return Understood(wish.readings[:1] if hinted else (), Certainty.DOUBTFUL, "ask", glosses=wish.glosses)
