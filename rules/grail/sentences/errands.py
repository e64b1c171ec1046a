"""What an order does at its place: the action, an interaction or a description, and an 应对."""

from collections.abc import Sequence

from rules.core.sentences.grammar import Clause
from rules.core.sentences.words import Token
from rules.grail.content.board import Action
from rules.grail.model.kinds import CUSTOM_ACTIONS
from rules.grail.sentences.kinds import Named, named_kind, respelt
from rules.grail.sentences.moves import ruled_out
from rules.grail.sentences.order_draft import Draft
from rules.grail.sentences.order_words import MASTER

_DEALINGS = ("gives", "tails", "follows", "allies", "parts", "guesses", "tells")


def reaction(draft: Draft, tail: Sequence[Token], action: str) -> str:
    kind = "approach" if action == Action.SCOUT else "stance"
    trigger = next((index for index, token in enumerate(tail) if token.has("meets")), None)
    moves = [] if trigger is None else tail[trigger:]
    denied = ruled_out(moves, kind)
    if (answer := next((token for token in moves if token.has(kind) and token not in denied), None)) is None:
        return ""
    draft.used += denied
    draft.guessed |= bool(denied)
    lone = action == Action.SCOUT and draft.take("lone", among=tail)
    draft.used += [answer, *(token for token in tail if lone and token.tags.get("own") == MASTER)]
    # 见到御主就打 is taken for anyone.
    draft.guessed |= not lone and bool(draft.take("own", among=tail[trigger:]))
    draft.take("meets", "anyone", "them", "if", "manner", "then", among=tail)
    return f"遇到 {'落单的御主就' * bool(lone)}{answer.tags[kind]}"


def description(tokens: Sequence[Token]) -> list[Token]:
    """Neither another's order nor a dealing with somebody belongs in it."""
    for index, token in enumerate(tokens):
        ahead = tokens[index:]
        if token.gap and any(one.has("spot") for one in ahead) and any(one.has("action", "errand") for one in ahead):
            return list(tokens[:index])
        if token.gap and any(one.has("other", "ally") for one in ahead) and any(one.has(*_DEALINGS) for one in ahead):
            return list(tokens[:index])
    return list(tokens)


def _of_a_kind(draft: Draft, named: Named) -> tuple[list[str], list[Token]]:
    kind, word, prose, plain = named
    # A rumour may be of anything.
    prose = prose if kind.hearsay else description(prose)
    if word not in prose:
        return [], []
    draft.used.append(word)
    # 放哨 is a way to scout as well.
    draft.even = word.has("action")
    draft.guessed |= not plain
    return [f"{kind.action} {worded(draft.clause, prose)}", *[word.tags.get("action", "")] * draft.even], prose


def errands_at(draft: Draft, spot: str, rest: Sequence[Token]) -> tuple[list[str], list[Token]]:
    """What may be done at a spot, each as an action and what follows it, and the words that describe it."""
    clause, pack = draft.clause, draft.turn.pack
    offered = [] if pack.board.is_region(spot) else [one.name for one in pack.place(spot).interactions]
    errands = [token for token in clause.all("errand") if token.tags["errand"] in offered]
    if errands[1:] and "changes" in clause.kinds:
        # In 把查资料换成读古籍 the first is the old one.
        draft.used.append(errands.pop(0))
    named = named_kind(pack, clause)
    if named and "tip" in clause.kinds and named.kind.outcome and named.kind.outcome.clue:
        # 查查那个传闻 looks into nobody.
        draft.used.append(named.word)
        return [Action.INTERACT], []
    # A place's own interaction stands if it is named in full.
    if named and all(one.has("partly") and one is named.word for one in errands):
        return _of_a_kind(draft, named)
    actions = [token for token in clause.all("action") if token not in errands]
    # 转转看有没有人 is scouting.
    actions.sort(key=lambda token: token.tags["action"] == Action.INTERACT)
    if errands and (not actions or actions[0].tags["action"] == Action.INTERACT):
        draft.used += [*errands[:1], *(one for one in actions if one.tags["action"] == Action.INTERACT)]
        return [f"{Action.INTERACT} {errands[0].tags['errand']} {reaction(draft, rest, Action.INTERACT)}"], []
    deeds = [token for token in rest if token.has("deed")]
    custom = [token for token in deeds if token.tags["deed"] in CUSTOM_ACTIONS]
    if actions and (not custom or actions[0].start < custom[0].start or actions[0].tags["action"] in CUSTOM_ACTIONS):
        kinds = clause.values("action") if "or" in clause.kinds else [actions[0].tags["action"]]
        draft.used += [token for token in actions if token.tags["action"] in kinds]
        if kinds[0] not in CUSTOM_ACTIONS:
            draft.used += [token for token in deeds if token.tags["deed"] == kinds[0]]
            return [f"{kind} {reaction(draft, rest, kind)}" for kind in kinds], []
        prose = description([token for token in rest if token.start > actions[0].start])
        if not any(not token.has("filler") for token in prose):
            prose = [token for token in rest if token.start < actions[0].start and custom]
        draft.guessed |= bool(prose) and not prose[0].gap
        return [f"{kinds[0]} {worded(clause, prose)}"], prose
    draft.guessed = True
    if slip := clause.misspelt(action for action in Action if len(action) == 2):
        draft.used += slip[1]
        return [slip[0]], []
    if custom:
        # 把码头炸了 needs its beginning.
        start = next((index for index, token in enumerate(clause.tokens) if clause.typed([token]) == "把"), None)
        prose = description(rest if start is None or clause.tokens[start] in rest else clause.tokens[start:])
        return [f"{custom[0].tags['deed']} {worded(clause, prose)}"], prose
    if deeds and deeds[0].tags["deed"] == Action.SCOUT:
        draft.used += deeds
        if draft.is_rumoured(spot):
            return [f"{Action.INTERACT} {reaction(draft, rest, Action.INTERACT)}", Action.SCOUT], []
        return [f"{Action.SCOUT} {reaction(draft, rest, Action.SCOUT)}", Action.INTERACT], []
    said = {character for token in rest if not token.has("filler") for character in clause.typed([token])}
    if len(akin := [name for name in offered if said & set(name)]) == 1:
        draft.used += [token for token in rest if set(clause.typed([token])) & set(akin[0])]
        return [f"{Action.INTERACT} {akin[0]}", Action.INTERACT], []
    return [], []


def worded(clause: Clause, prose: Sequence[Token]) -> str:
    end = len(prose)
    while end and prose[end - 1].has("particle", "mark"):
        end -= 1
    return " ".join(respelt(clause, prose[:end]).split())
