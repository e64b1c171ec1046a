"""Sentences that give, repeat or withdraw an order or a preset."""

from collections.abc import Sequence

from rules.core.sentences.grammar import MOST_ALTERNATIVES, Clause, Match
from rules.core.sentences.words import Gap, Token
from rules.grail.content.board import REGION_WIDE, Action
from rules.grail.model.kinds import CUSTOM_ACTIONS
from rules.grail.model.state import GrailTurn
from rules.grail.sentences.errands import description, errands_at, worded
from rules.grail.sentences.kinds import named_kind
from rules.grail.sentences.order_draft import Draft
from rules.grail.sentences.order_words import GLUE, MASTER, own_word

_NO_ORDER = frozenset(("action", "errand", "other", "them", "ask", "see", "about", "closes", "meets"))
_LEADS = ("somewhere", "deed", "goes", "date", "when", "absent", "standing", "own", "me")


def _spots(draft: Draft, tokens: Sequence[Token]) -> list[str]:
    """A region before one of its places only says where that is."""
    region_of = draft.turn.pack.board.region_of
    change = next((index for index, token in enumerate(tokens) if token.has("changes")), 0)
    if any(token.has("spot") for token in tokens[change:]):
        # In 把图书馆改成教堂 the first place is the old one.
        draft.take("spot", among=tokens[:change])
        tokens = tokens[change:]
    said = list(dict.fromkeys(token.tags["spot"] for token in tokens if token.has("spot")))
    spots = [spot for spot in said if not any(other != spot and region_of(other) == spot for other in said)]
    spots = spots if "or" in draft.clause.kinds else spots[:1]
    draft.used += [token for token in tokens if token.tags.get("spot") in (*spots, *map(region_of, spots))]
    return spots


def _looks_into_somebody(turn: GrailTurn, clause: Clause) -> bool:
    """调查黑伞女人 needs no place, since any will do."""
    named = named_kind(turn.pack, clause) if clause.kinds >= {"kind", "other"} else None
    return bool(named and named.kind.outcome and named.kind.outcome.clue and any(x.has("other") for x in named.prose))


def _implied_spot(draft: Draft, subject: str) -> list[str]:
    """改成挑衅 keeps the place, and 去查资料 can be done in only one."""
    if slip := draft.clause.misspelt(draft.turn.pack.board.places):
        draft.used += slip[1]
        draft.guessed = True
        return [slip[0]]
    errands = draft.clause.values("errand")
    places = [
        place.name
        for place in draft.turn.pack.on_the_map.values()
        for one in place.interactions
        if one.name in errands[:1]
    ]
    standing = draft.standing_order(subject)
    draft.guessed = True
    if standing and standing.spot in places:
        return [standing.spot]
    earlier = [token.tags["spot"] for token in draft.clause.before if token.has("spot")]
    if _looks_into_somebody(draft.turn, draft.clause):
        usual = standing or draft.turn.state.sides[draft.turn.actor].presets.get(draft.turn.actor)
        return earlier[-1:] or ([usual.spot] if usual else [])
    if places or not draft.clause.all("action"):
        return places
    # In 听说码头有动静，去侦察 it was named earlier.
    return [standing.spot] if standing and draft.clause.all("set") else earlier[-1:]


def read_order(turn: GrailTurn, clause: Clause) -> Match | None:
    if not clause.kinds & {"spot", "errand", "action"} and not _looks_into_somebody(turn, clause):
        return None
    draft, tokens = Draft(turn, clause), clause.tokens
    at = next((index for index, token in enumerate(tokens) if token.has("spot")), None)
    deed = next(
        (index for index, token in enumerate(tokens) if token.has("action", "errand", "deed", "kind")), len(tokens)
    )
    if at is not None and tokens[at].has("tip"):
        # 散布传闻 starts a rumour, and 有个传闻 only mentions one.
        named = named_kind(turn.pack, clause)
        if (named and named.kind.hearsay) or not clause.kinds & {"goes", "deed", "action", "kind"}:
            return None
        draft.guessed = True
    head = tokens[: max(deed, at or 0)]
    command, subject = draft.command(head), draft.subject(head)
    spots = _implied_spot(draft, subject) if at is None else _spots(draft, tokens)
    if not spots:
        # The command then says which places there are.
        wants = clause.values("action")[:1] if clause.all("goes", "order") else []
        readings = [" ".join(f"{command} {subject} {action}".split()) for action in wants]
        return (
            Match(readings, draft.used + clause.all("action", *GLUE), guessed=True, last_resort=True) if wants else None
        )
    rest = list(tokens[0 if at is None else at + 1 :])
    while rest and rest[0].has("spot", "changes"):
        rest.pop(0)
    errands, prose = errands_at(draft, spots[0], rest)
    if not errands:
        if (
            not any(
                token.has("goes", "set", "standing", "own", "order", "date", "deed")
                for token in (*head[:at], *rest[:1])
            )
            and len(tokens) > 1
        ):
            return None
        standing = None if draft.is_rumoured(spots[0]) else draft.standing_order(subject)
        draft.take("deed", among=head if "tip" in clause.kinds else ())
        said = [token for token in rest if not token.has("filler", "talk", *GLUE)]
        if said and said[0].has("neg") and not said[0].gap:
            # 在机场不会出事 names no action.
            return None
        prose = description(rest) if said and not said[0].has("neg") else []
        kept = [standing.action] if standing and not prose and standing.action not in CUSTOM_ACTIONS else []
        errands = list(dict.fromkeys([*kept, f"{Action.INTERACT} {worded(clause, prose)}".strip(), Action.SCOUT]))
        # A description is the last thing to try, so that it swallows no command.
        prose = prose if all(token.gap is not Gap.STOP for token in prose) else []
    draft.take(*GLUE, among=[token for token in tokens if token not in prose])
    board = turn.pack.board
    places = [
        (place, errand)
        for spot in spots
        for errand in errands
        for place in (board.around(spot) if board.is_region(spot) and errand.split()[0] not in REGION_WIDE else [spot])
    ]
    readings = [
        "\n".join([" ".join(f"{command} {subject} {place} {errand}".split()), *draft.rejoining(command, subject)])
        for place, errand in places[:MOST_ALTERNATIVES]
    ]
    # As in 我是教堂的神父.
    in_passing = any(token.has("partly") for token in clause.all("errand")) and not clause.kinds & {"goes", "standing"}
    even = draft.even or "or" in clause.kinds or sum(errand == errands[0] for _, errand in places) > 1
    return Match(readings, draft.used, prose, draft.guessed, even, in_passing, decides=f"{command} {subject}")


def read_placeless(turn: GrailTurn, clause: Clause) -> Match | None:
    """布个陷阱 lacks only a place, and the command says which there are."""
    placed = any(not token.has("tip") for token in clause.all("spot"))
    if placed or clause.kinds & _NO_ORDER or (named := named_kind(turn.pack, clause)) is None:
        return None
    word, draft = named.word, Draft(turn, clause)
    head = clause.tokens[: clause.tokens.index(word)]
    # The 炸 of 我炸了 and the 陷阱 of 小心陷阱 order nothing.
    led = any(token.has(*_LEADS) for token in head) or not (head or clause.before)
    if not led or word.has("plain") or (word.end - word.start == 1 and "somewhere" not in clause.kinds):
        return None
    reading = " ".join(f"{draft.command(head)} {draft.subject(head)} {named.kind.action}".split())
    draft.take("kind", "deed", "somewhere", *GLUE)
    return Match([reading], [word, *draft.used], guessed=True, last_resort=True)


def read_repeat(turn: GrailTurn, clause: Clause) -> Match | None:
    if "same" not in clause.kinds and not ("yesterday" in clause.kinds and len(clause.all("any", "yesterday")) > 1):
        return None
    draft, side = Draft(turn, clause), turn.state.sides[turn.actor]
    if side.orders and not (clause.kinds & {"yesterday", "when", "day", "days"} or "同上" in clause.text):
        # 从者不变 keeps what has been ordered today.
        return None
    command = draft.command([token for token in clause.tokens if not token.has("standing")])
    draft.take("same", "any", "yesterday", "order", "sends")
    guessed = (
        draft.guessed
        or "same" not in clause.kinds
        or not ("yesterday" in clause.kinds or "同" in clause.text or "昨" in clause.text)
    )
    return Match([f"{command} 同上"], draft.used, guessed=guessed, last_resort=guessed, decides=f"{command} ")


def read_following(turn: GrailTurn, clause: Clause) -> Match | None:
    followers = [token for token in clause.all("own") if token.tags["own"] != MASTER]
    if "follows" not in clause.kinds or not followers:
        return None
    draft, subject = Draft(turn, clause), followers[0].tags["own"]
    command = draft.command(clause.tokens)
    draft.take("follows", "own", *GLUE)
    # 我跟着从者 is the other way round.
    guessed = draft.guessed or clause.all("follows")[0].start < followers[0].start
    # Beside another order, it need not be said of one who follows anyway.
    idle = not draft.rejoining(command, "") and command == ".行动"
    return Match(
        [draft.following(command, subject)],
        draft.used,
        guessed=guessed,
        last_resort=idle,
        decides=f"{command} {subject}",
    )


def read_withdrawal(turn: GrailTurn, clause: Clause) -> Match | None:
    draft, side = Draft(turn, clause), turn.state.sides[turn.actor]
    ordered = {own_word(unit): order for unit in draft.roster if (order := side.orders.get(unit.id))}
    at_spot = [word for word, order in ordered.items() if order.spot in clause.values("spot")]
    outright = draft.take("cancel")
    # 不去码头了 is a withdrawal only if that was the order, and nothing takes its place.
    # In 他在机场不会出事 it is not the going that is denied.
    denials = [
        token
        for token, following in zip(clause.tokens, [*clause.tokens[1:], None], strict=True)
        if token.has("neg") and not token.has("talk", "follows")
        if following is None
        or following.has("goes", "spot", "action", "errand", "order", "sends", "own", "talk", "filler")
    ]
    recalled = clause.kinds >= {"own", "goes"} and "spot" not in clause.kinds
    if not outright and not (denials and (at_spot or (ordered and (clause.kinds & {"order", "stays"} or recalled)))):
        return None
    if len(clause.values("spot")) > 1:
        return None
    # In 我的取消，从者的留着 only the first is withdrawn.
    ends = next((one.start for one in clause.tokens if one.gap and outright and one.start > outright[0].start), None)
    owners = [token for token in clause.all("own") if ends is None or token.start < ends]
    draft.used += owners
    whose = [token.tags["own"] for token in owners[:1]] or at_spot[:1]
    days = [f"第{day}天" for day in clause.values("day")] + clause.values("when")
    draft.take("order", "day", "when", "sends", "goes", "just_now", "entire")
    draft.take(*(["spot", "action", "errand"] if at_spot else []))
    draft.used += [] if outright else denials[:1]
    readings = [" ".join([".撤回", *days[:1], *(whose if len(ordered) > 1 or not at_spot else [])])]
    if len(ordered) > 1 and not whose and not days and "me" in clause.kinds:
        own = any(clause.typed([token]).endswith("自己") for token in clause.all("me"))
        own |= any(word in clause.text for word in ("保留", "留着", "不变", "不动"))
        readings.insert(0 if own else 1, f".撤回 {MASTER}")
    vague = not outright or not (clause.kinds & {"order", "own", "withdraws"})
    return Match(readings, draft.used, guessed=vague, last_resort=not outright)
