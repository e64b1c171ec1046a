"""Where the sender's own words, a text or a name, begin and end within a message."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from rules.core.sentences.grammar import Clause, Phrasebook
from rules.core.sentences.words import Gap, Token, words_at
from rules.core.text.typed import fold

# An opening begins within so many words of the message's start.
LATEST_START = 30
MOST_FILLERS = 4
_MOST_ENDINGS = 3
_BETWEEN = " \t\r\n,:、."
_QUOTES = {"「": "」", "“": "”", '"': '"', "『": "』", "'": "'", "‘": "’"}
# What sets a text off from the words that introduce it. The colon of 20:00 does not.
_MARK = re.compile(r"(?<![0-9]):|:(?![0-9])|[「“\"『]")
# So many characters may stand between an opening and its mark, as in 回林秋那个问题：.
_LONGEST_LEAD = 8


def unquoted(text: str) -> str:
    closing = _QUOTES.get(text[:1])
    return text[1:-1] if closing and text.find(closing, 1) == len(text) - 1 else text


class Message:
    def __init__(self, whole: Clause, books: Sequence[Phrasebook]) -> None:
        self.text, self.tokens, self.folded = whole.text, whole.tokens, fold(whole.text)
        self.ends = [token.end for token in whole.tokens]
        self._lexicons = [lexicon for book in books for lexicon in (book.lexicon, book.opening_words)]
        self._words: dict[int, list[Token]] = {}
        self.marks = [found.start() for found in islice(_MARK.finditer(self.folded), _MOST_ENDINGS)]

    def words_at(self, position: int) -> list[Token]:
        if position not in self._words:
            self._words[position] = words_at(self.folded, position, self._lexicons)
        return self._words[position]

    def past_gap(self, position: int) -> int:
        ahead = self.folded[position : position + MOST_FILLERS]
        return position + len(ahead) - len(ahead.lstrip(_BETWEEN))

    def name_at(self, is_name: Callable[[str], bool], start: int, at: int) -> Iterator[tuple[int, str]]:
        tokens = self.tokens[at : at + LATEST_START]
        # In 名字想好了 陆小满 the name is yet to come.
        ahead = next((n for n, one in enumerate(tokens) if n and (one.gap or tokens[n - 1].has("naming"))), 0)
        if ahead and tokens[ahead - 1].has("talk", "naming") and not is_name(self.text[start : tokens[ahead - 1].end]):
            while ahead + 1 < len(tokens) and tokens[ahead].has("filler", "naming"):
                ahead += 1
            tokens, at, start = tokens[ahead:], at + ahead, tokens[ahead].start
        ends = (
            n
            for n, one in enumerate(tokens)
            if (n and one.gap is Gap.STOP) or (n and one.gap and one.tags) or (n > 1 and one.has("after_name"))
        )
        name = list(tokens[: next(ends, None)])
        last = at + len(name)
        while name[1:] and name[-1].has("particle"):
            name.pop()
        if not name[0].has("particle") and not any(
            token.has("neg", "later", "talk", "ask", "rather", "calls") for token in name
        ):
            yield last, self.text[max(start, name[0].start) : name[-1].end]

    def prose_at(self, start: int, at: int) -> Iterator[tuple[int, str]]:
        """It runs to the end, or perhaps only to a new line or a 另外. Quotes end it."""
        tokens, closing = self.tokens, _QUOTES.get(self.text[start : start + 1])
        end = self.text.find(closing, start + 1) if closing else -1
        if end > start + 1 and (last := bisect_right(self.ends, end)) > at:
            rest = tokens[last : last + MOST_FILLERS]
            if not rest or rest[0].gap is Gap.STOP or all(token.has("filler") for token in rest):
                yield last, self.text[start + 1 : end]
                return
        breaks = (
            index
            for index in range(at + 1, min(len(tokens), at + 2 * LATEST_START))
            if tokens[index].gap is Gap.STOP
            if tokens[index].has("besides") or "\n" in self.text[tokens[index - 1].end : tokens[index].start]
        )
        for last in islice(breaks, _MOST_ENDINGS):
            yield last, unquoted(self.text[start : tokens[last].start].strip().rstrip("，,；;"))
        yield len(tokens), unquoted(self.text[start:].strip())

    def after(self, mark: int) -> int:
        return self.past_gap(mark) if self.folded[mark] == ":" else mark

    def text_start(self, end: int) -> int:
        """Past lead-in words such as 就说 or 内容是, if something sets the text off from them."""
        start = position = self.past_gap(end)
        if any(end <= mark <= start for mark in self.marks):
            return start
        mark = next((one for one in self.marks if start < one <= start + _LONGEST_LEAD), None)
        if mark is not None and start == end and self.folded[mark] == ":":
            return self.after(mark)
        at = bisect_right(self.ends, start)
        rest = next(
            (self.tokens[at:n] for n in range(at + 1, len(self.tokens))[:MOST_FILLERS] if self.tokens[n].gap), ()
        )
        if start == end and rest and rest[-1].has("message"):
            # The opening's own clause goes on, as in 给他捎个口信，….
            start = position = self.past_gap(rest[-1].end)
        led = False
        for _ in range(MOST_FILLERS):
            if not (word := next((one for one in self.words_at(position) if one.has("lead", "filler")), None)):
                break
            led, position = led or word.has("lead"), self.past_gap(word.end)
            if word.has("introduces") or (led and (position > word.end or position == mark)):
                start = position
            if word.has("introduces") and position == word.end:
                break
        return start
