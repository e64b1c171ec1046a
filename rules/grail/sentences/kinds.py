"""Orders that name one of the pack's kinds of custom action, as 在码头埋地雷 does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.core.sentences.grammar import Clause
from rules.core.sentences.words import Entry, Token
from rules.grail.content.board import ACTION_WORDS
from rules.grail.content.intrigue import Kind, KindWords
from rules.grail.content.pack import GrailPack

# In characters: how much may stand before a kind's word in a plain order, as 放个 does before 使魔.
_LONGEST_LEAD = 3


class Named(NamedTuple):
    kind: Kind
    word: Token
    # The words that describe the action.
    prose: list[Token]
    # Nothing suggests a remark, or another action.
    plain: bool


def kind_words(pack: GrailPack) -> Iterator[Entry]:
    words = [word for kind in pack.kinds for word in (kind.name, *kind.words)]
    yield from ((word, "kind", word) for word in words)
    for word in (word for word in words if len(word) == 2):
        # 换装 is also said as 换个装 and 换换装.
        yield from ((word[0] + between + word[1], "kind", word) for between in ("个", "一下", "把", word[0]))


def respelt(clause: Clause, prose: Sequence[Token]) -> str:
    """With a kind's word in one piece, as the command looks for it."""
    text, start = clause.typed(prose), prose[0].start if prose else 0
    for token in (token for token in reversed(prose) if token.has("kind")):
        if token.end - token.start > len(token.tags["kind"]):
            text = text[: token.start - start] + token.tags["kind"] + text[token.end - start :]
    return text


def _first_in(pack: GrailPack, clause: Clause) -> tuple[Kind, Token] | None:
    """In 遇到人就偷袭 the word is an 应对, and in a name it is nothing."""
    words = KindWords(pack.kinds)
    for token in clause.tokens:
        if token.has("meets"):
            break
        if not token.has("spot", "other", "own", "gift") and (found := words.first_in(respelt(clause, [token]))):
            return found[0], token
    return None


def named_kind(pack: GrailPack, clause: Clause) -> Named | None:
    tokens = list(clause.tokens)
    if (found := _first_in(pack, clause)) is None:
        return None
    kind, word = found
    at = tokens.index(word)
    # An action that comes first stands, and so does one that goes by its own name, unless it is only rumoured.
    later = [] if kind.hearsay else [one for one in tokens[at:] if clause.typed([one]) in ACTION_WORDS]
    if later or any(token.has("action") for token in tokens[:at]):
        return None
    spot = next((index for index, token in enumerate(tokens[:at]) if token.has("spot")), None)
    start = at if spot is None else spot + 1
    while tokens[start].has("spot", "changes"):
        start += 1
    lead = clause.typed(tokens[start:at])
    # 码头有地雷 and 码头被炸了 say how things are.
    if any(one in lead for one in "有被") or any(token.has("neg") for token in tokens[max(start, at - 1) : at]):
        return None
    if spot and clause.typed(tokens[spot - 1 : spot]) in ("把", "将"):
        start = spot - 1
    goes = (
        at + 1 < len(tokens) and tokens[at + 1].has("spot")
        if spot is None
        else any(one.has("goes") for one in tokens[:spot])
    )
    # A word of one character is part of many others, and 我在机场休息 may be where its sender is.
    plain = goes and len(word.tags.get("kind", "")) > 1 and len(lead) <= _LONGEST_LEAD
    plain &= not ({"me", "ongoing"} <= {tag for token in tokens[:at] for tag in token.tags})
    plain &= not any(token.has("other", "them", "inquire") for token in tokens[:at])
    plain &= not any(token.gap or token.has("closes", "or") for token in tokens[at + 1 :])
    return Named(kind, word, tokens[start:], plain)
