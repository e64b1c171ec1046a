"""Finding an opening, such as 跟雷豹说, and the sender's own words after it.

Slots are matched against every word that starts at a position, and not only the longest, since an opening's last word
and the first of its text may together spell a third.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from rules.core.sentences.grammar import Clause, Match, Opening, Phrasebook
from rules.core.sentences.own_words import LATEST_START, MOST_FILLERS, Message
from rules.core.sentences.slots import Slot, filled
from rules.core.sentences.words import Token

MOST_FOUND = 24
_TO_ME = re.compile("[跟对和问诉回]我")


class Opened(NamedTuple):
    first: int
    last: int
    match: Match
    runs_on: bool


class _Finder(Message):
    def _take(self, slot: Slot, position: int, fillers: int) -> Token | None:
        for _ in range(fillers + 1):
            words = self.words_at(self.past_gap(position))
            if word := next((one for one in words if slot.value_in(one) is not None), None):
                return word
            if not (filler := next((one for one in words if one.has("filler")), None)):
                break
            position = filler.end
        return None

    def _belongs(self, word: Token, start: int, position: int) -> bool:
        """Once all that is needed has come, a word that stands apart is the text's own, but for ，说 and ，叫."""
        verb = self.folded[word.end - 1]
        introduces = self.folded[position] == "," and verb in "说叫" and verb not in self.folded[start:position]
        return word.start == position or introduces

    def _opening(self, slots: Sequence[Slot], start: int, position: int) -> list[tuple[Slot, Token]] | None:
        """An optional slot is left empty if filling it leads nowhere, as 角色 does in 角色名."""
        if not slots:
            return []
        slot, closing = slots[0], all(one.optional for one in slots)
        word = self._take(slot, position, 0 if closing else MOST_FILLERS)
        fits = word is not None and (not closing or self._belongs(word, start, position))
        if word and fits and (rest := self._opening(slots[1:], start, word.end)) is not None:
            return [(slot, word), *rest]
        return self._opening(slots[1:], start, position) if slot.optional else None

    def _opened(
        self, rule: Opening, first: int, found: Sequence[tuple[Slot, Token]], start: int, *, headed: bool = False
    ) -> Iterator[Opened]:
        tokens, taken = self.tokens, [word for _, word in found]
        values = {slot.name: slot.value_in(word) or "" for slot, word in found}
        # The word in which its text begins.
        at = bisect_right(self.ends, start)
        if not first < at < len(tokens):
            return
        apart, used = headed or start > taken[-1].end, tokens[first:at]
        if headed:
            used = [one for one in used if one.has("lead") or any(word.start <= one.start < word.end for word in taken)]
        runs_in = not headed and taken[-1].end - taken[0].start == 1 and self.past_gap(taken[-1].end) == taken[-1].end
        if runs_in and not (rule.is_name or (apart and tokens[first].gap)):
            # The 回 of 回不了消息.
            return
        marked = any(self.after(mark) == start for mark in self.marks)
        ahead = tokens[at : at + LATEST_START]
        if rule.unless and not marked and (not apart or any(one.has(*rule.unless) for one in ahead)):
            return
        denied = not (marked or tokens[first].gap) and any(one.has("neg") for one in tokens[max(0, first - 2) : first])
        if denied and any(one.has("name") for one in ahead):
            # The 写题 of 没空写题 must not swallow the wish that follows.
            return
        if not apart and not tokens[at + LATEST_START :] and _only_asks(ahead):
            return
        announced = taken[-1].has("changes") or (taken[-1].has("set") and tokens[first].has("me"))
        texts = self.name_at(rule.is_name, start, at) if rule.is_name else self.prose_at(start, at)
        for count, (last, words) in enumerate(texts):
            if "就" in self.text[tokens[first].start : start] and not marked:
                # In 背景就写店主吧 the 吧 goes with the 就.
                words = words.removesuffix("吧") or words
            direct = not headed and start <= self.past_gap(taken[-1].end)
            sure = rule.is_name(words) if rule.is_name else apart or announced
            # 马上好 begins like a name, but is made of words.
            worded = not apart and any(one.tags for one in tokens[at:last] if one.end <= start + len(words))
            sure &= direct and not (rule.is_name and (worded or not self.text.startswith(words, start)))
            reading = filled(rule.command, values | {"text": words})
            match = Match(
                [reading],
                used,
                tokens[at:last],
                rule.guessed or not sure,
                last_resort=rule.guessed and (headed or not marked),
            )
            yield Opened(first, last, match, count > 0)

    def in_order(self, rule: Opening, first: int) -> Iterator[Opened]:
        begins = self.tokens[first].start
        if found := self._opening(rule.slots, begins, begins):
            yield from self._opened(rule, first, found, self.text_start(found[-1][1].end))

    def before_a_mark(self, rule: Opening) -> Iterator[Opened]:
        """Where a colon or quotes show the text, the words before may come in any order, and among others."""
        for mark in self.marks[:1] if not rule.is_name and (rule.slots[1:] or not rule.guessed) else ():
            heading = self.tokens[: bisect_right(self.ends, mark)]
            if len(heading) > LATEST_START or _TO_ME.search(self.folded, 0, mark):
                return
            ends = {token.end for token in heading}
            free = [word for token in heading[::-1] for word in self.words_at(token.start) if word.end in ends]
            found = []
            for slot in sorted(rule.slots, key=lambda one: one.optional):
                if word := max((one for one in free if slot.value_in(one) is not None), key=_size, default=None):
                    found.append((slot, word))
                    free = [one for one in free if one.end <= word.start or one.start >= word.end]
                elif not slot.optional:
                    return
            earliest = min(word.start for slot, word in found if not slot.optional)
            first = max(index for index, token in enumerate(heading) if token.gap and token.start <= earliest)
            yield from self._opened(rule, first, found, self.after(mark), headed=True)


def _only_asks(words: Sequence[Token]) -> bool:
    """The 了吗 of 他回信了吗 is no letter."""
    return any(one.has("mark") for one in words) and all(one.has("mark", "particle", "了", "me") for one in words)


def _size(word: Token) -> int:
    return word.end - word.start


def find_openings(whole: Clause, books: Sequence[Phrasebook]) -> Iterator[Opened]:
    finder = _Finder(whole, books)
    rules = [rule for book in books for rule in book.rules if isinstance(rule, Opening)]
    in_order = (
        opened
        for first, token in enumerate(whole.tokens[:LATEST_START])
        # A mere guess does not begin in the middle of a clause.
        for rule in rules
        if token.gap or not rule.guessed
        for opened in finder.in_order(rule, first)
    )
    marked = (opened for rule in rules for opened in finder.before_a_mark(rule))
    return chain(islice(in_order, MOST_FOUND), islice(marked, MOST_FOUND))
