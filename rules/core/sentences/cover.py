"""Dividing a sentence among the rules so that the fewest words are left unexplained.

The message is cut into short stretches, and each run of a few stretches is tried against every rule. Runs are
bounded, so the time is linear in the message's length.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from rules.core.sentences.grammar import SEQUENCE, Clause, Match, Phrasebook, Rule
from rules.core.sentences.openings import find_openings
from rules.core.sentences.words import Token

# In words. A longer message can only be an opening and its text, such as a letter.
LONGEST_SENTENCE = 120
LONGEST_CLAUSE = 40
# In stretches.
LONGEST_RUN = 10
# What each unexplained character costs is 1.
_PER_PIECE, _PER_GUESS, _PER_RUN_ON, _PER_CLASH, _PER_PROSE_WORD = 0.2, 0.5, 0.8, 8, 0.001
_PER_GUESSED_CHARACTER, _PER_DENIAL = 0.7, 3


def length(tokens: Sequence[Token]) -> int:
    return sum(token.end - token.start for token in tokens)


def _closes(word: Token, following: Token) -> bool:
    """As 了 does in 不聊了直接打."""
    return word.has("closes", "particle") and not following.has("particle", "mark")


@dataclass(frozen=True)
class Piece:
    tokens: Sequence[Token]
    # None for words that mean no command.
    match: Match | None = None
    looks: bool = False
    # Another rule fits just as well.
    rival: Match | None = None
    # Its text runs over a point at which another command could begin.
    runs_on: bool = False

    @cached_property
    def leftover(self) -> list[Token]:
        taken = {token.start for token in (*self.match.used, *self.match.prose)} if self.match else set()
        return [token for token in self.tokens if token.start not in taken and not token.has("filler", "cheer")]

    def _strain(self, match: Match) -> int:
        """Clauses belong together only if that explains them, and a denial or a story keeps to its own."""
        words = self.tokens[: len(self.tokens) - len(match.prose)]
        starts = [token.start for before, token in pairwise(words) if token.gap or _closes(before, token)]
        if not (starts and self.leftover):
            return 0
        balance, strays = Counter[int](), Counter[int]()
        for token in self.leftover:
            strays[bisect_right(starts, token.start)] += length([token])
        for token in (one for one in match.used if not one.has("filler")):
            balance[bisect_right(starts, token.start)] += length([token])
        denials = sum(token.has("neg", "past", "hearsay") and not token.has("talk") for token in self.leftover)
        return (
            sum(min(count, 2 * (count - balance[at])) for at, count in strays.items() if count > balance[at])
            + _PER_DENIAL * denials
        )

    @cached_property
    def cost(self) -> float:
        unexplained, match = length(self.leftover), self.match
        if match is None:
            return unexplained
        unexplained += self._strain(match)
        # A text that is only guessed at yields to a rule that has a use for its words.
        guesswork = _PER_GUESSED_CHARACTER * length([one for one in match.prose if not one.has("filler")])
        doubts = _PER_GUESS * (match.guessed or len(match.readings) > 1) + _PER_RUN_ON * self.runs_on
        doubts += guesswork * match.last_resort
        return unexplained + _PER_PIECE + doubts + _PER_PROSE_WORD * min(len(match.prose), LONGEST_CLAUSE)

    @cached_property
    def declares(self) -> bool:
        """Two such could as well be one declaration. 不开宝具 and 对面有宝具 are no part of one."""
        aside = any(token.has("neg", "past", "hearsay", "if") for token in self.leftover) or self.tokens[0].has("them")
        return bool(self.match and self.match.decides == SEQUENCE) and not aside

    @property
    def plausible(self) -> bool:
        """One known word in a long remark is an accident."""
        assert self.match is not None
        unknown = sum(not token.tags for token in self.leftover)
        return unknown <= 2 + 2 * length([token for token in self.match.used if not token.has("filler")])


def _best_in(clause: Clause, books: Sequence[Phrasebook], rules: Sequence[tuple[Rule, bool]]) -> Piece | None:
    matches = [(reader(clause), False) for book in books for reader in book.readers]
    matches += [(rule.match(clause), looks) for rule, looks in rules if rule.could_fit(clause.kinds)]
    pieces = [Piece(clause.tokens, match, looks) for match, looks in matches if match]
    if not (ranked := sorted((one for one in pieces if one.plausible), key=lambda one: one.cost)):
        return None
    tied = [one.match for one in ranked if one.match and one.cost == ranked[0].cost and not one.looks]
    return replace(ranked[0], rival=next((one for one in tied if one.readings != tied[0].readings), None))


def cover(whole: Clause, books: Sequence[Phrasebook]) -> list[Piece]:
    text, tokens = whole.text, whole.tokens
    rules = [(rule, False) for book in books for rule in book.rules if isinstance(rule, Rule)]
    rules += [(rule, True) for book in books for rule in book.looks]
    rules = [pair for pair in rules if pair[0].could_fit(whole.kinds)]
    assents = "leaning" in whole.kinds and len(tokens) <= 2 and all(token.has("filler") for token in tokens)
    if assents and (alone := _best_in(whole, books, rules)):
        # 好 explains itself as a filler, but on its own it may be an answer.
        return [alone]
    opened: dict[int, list[tuple[int, Piece]]] = defaultdict(list)
    for first, last, match, runs_on in find_openings(whole, books):
        opened[first].append((last, Piece(tokens[first:last], match, runs_on=runs_on)))
    natural = (
        index
        for index, token in enumerate(tokens)
        if token.gap or token.has("opens") or _closes(tokens[index - 1], token)
    )
    ends = (last for pieces in opened.values() for last, _ in pieces)
    cuts = sorted({0, len(tokens), *natural, *opened, *ends})
    # By the word that it reaches: the cheapest cover's cost, its last piece, where that began, and if any declares.
    best: dict[int, tuple[float, Piece, int, bool]] = {0: (0, Piece(()), 0, False)}
    for index, (first, following) in enumerate(pairwise(cuts)):
        options = [(following, Piece(tokens[first:following]))]
        for last in cuts[index + 1 : index + 1 + LONGEST_RUN] if len(tokens) <= LONGEST_SENTENCE else ():
            clause = Clause(text, tokens[first:last], tokens[max(0, first - LONGEST_CLAUSE) : first])
            if last - first <= LONGEST_CLAUSE and (piece := _best_in(clause, books, rules)):
                options.append((last, piece))
        for last, piece in (*options, *opened.get(first, ())):
            cost = best[first][0] + piece.cost + _PER_CLASH * (piece.declares and best[first][3])
            if last not in best or cost < best[last][0] - 1e-9:
                best[last] = cost, piece, first, piece.declares or best[first][3]
    pieces, reached = [], len(tokens)
    while reached:
        _, piece, reached, _ = best[reached]
        pieces.append(piece)
    return pieces[::-1]
