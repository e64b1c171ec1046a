"""Whose order a clause gives, and for which days."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.sentences.grammar import Clause
from rules.core.sentences.moods import stretches
from rules.core.sentences.words import Gap, Token
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Order, Unit
from rules.grail.sentences.order_words import MASTER, own_word


@dataclass
class Draft:
    """An order as far as a clause has given it."""

    turn: GrailTurn
    clause: Clause
    used: list[Token] = field(default_factory=list)
    guessed: bool = False
    # Of its actions, none is likelier.
    even: bool = False

    def take(self, *kinds: str, among: Sequence[Token] | None = None) -> list[Token]:
        found = [token for token in (self.clause.tokens if among is None else among) if token.has(*kinds)]
        self.used += found
        return found

    @property
    def roster(self) -> list[Unit]:
        return self.turn.state.roster(self.turn.actor)

    def command(self, head: Sequence[Token]) -> str:
        """The command's name, and the days that it is for."""
        state = self.turn.state
        dated = [token for token in head if token.has("when", "day", "days")][:1]
        if dated and any(one.gap and one.tags.get("date") == "今天" and one.start > dated[0].start for one in head):
            # As in 明天再说，今天去码头.
            dated = []
        spans = [token for token in head if token.has("span") and token.tags["span"].endswith("天")][:1]
        away = self.take("absent", among=head) if self.clause.kinds & {"then", "if", "standing"} else []
        standing = [token for token in head if token.has("standing")]
        if state.stage == "lobby" or ((away or standing) and not dated and not spans):
            self.take("standing", "if", among=head)
            # 每天 may as well mean a plan.
            self.guessed |= not away and all(token.has("onwards") for token in standing)
            return ".预设"
        self.used = [token for token in self.used if token not in away]
        self.take("onwards", among=head)
        self.used += dated or spans
        self.guessed |= bool(dated) and any(token.tags.get("date") == "今天" for token in head)
        if dated:
            tags = dated[0].tags
            return f".行动 {tags['when']}" if "when" in tags else f".行动 第{tags.get('days') or tags['day']}天"
        self.guessed |= bool(spans)
        count = spans[0].tags["span"].removesuffix("天") if spans else ""
        return f".行动 第{state.day}-{state.day + int(count) - 1}天" if count.isdigit() and int(count) > 1 else ".行动"

    def subject(self, head: Sequence[Token]) -> str:
        """Empty for the master, whom the others follow unless they are sent elsewhere."""
        # In 怕哪吒吃亏，我去码头 only the last clause that names anyone counts.
        clauses = [one for one in stretches(head) if any(token.has("own", "me") for token in one)]
        if clauses[1:] and clauses[-1][0].has("me") and clauses[-1][0].gap is Gap.STOP:
            head = head[head.index(clauses[-1][0]) :]
        named = [token for token in head if token.has("own")]
        if named and (last := stretches(head)[-1][0]).has("them") and last is not head[0]:
            # As in 我和哪吒分开，他去码头.
            self.used += [*named, last]
            self.guessed = True
            return "" if named[-1].tags["own"] == MASTER else named[-1].tags["own"]
        others = [token for token in named if token.tags["own"] != MASTER]
        self.used += [token for token in named if token not in others] + others[:1]
        if not others:
            return "" if named or any(token.has("me") for token in head) else self._carried_over(head)
        before = self.clause.text[: others[0].start].rstrip()[-1:]
        with_me = any(token.has("me") for token in head) and (
            before in ("和", "跟", "与", "同") or self.clause.text[others[0].end :].lstrip()[:1] in ("和", "跟", "与")
        )
        return "" if with_me or "together" in self.clause.kinds else others[0].tags["own"]

    def _carried_over(self, head: Sequence[Token]) -> str:
        """In 从者别去机场了，去码头 it is still the servant who goes."""
        earlier = [token for token in self.clause.before if token.has("own", "me")]
        if pronouns := self.take("them", among=head[:1] if earlier else ()):
            earlier = [token for token in earlier if token.has("own")]
        subject = earlier[-1].tags.get("own", MASTER) if earlier else MASTER
        self.guessed |= subject != MASTER or bool(pronouns)
        return "" if subject == MASTER else subject

    def is_rumoured(self, spot: str) -> bool:
        """Only an interaction follows up the rumour in the side's report."""
        tip = self.turn.state.sides[self.turn.actor].tip
        return tip is not None and tip.place == spot

    def standing_order(self, subject: str) -> Order | None:
        side = self.turn.state.sides[self.turn.actor]
        units = [unit for unit in self.roster if own_word(unit) == (subject or MASTER)]
        return side.orders.get(units[0].id) if units else None

    def rejoining(self, command: str, subject: str) -> list[str]:
        """Those who are to come along, but have an errand of their own."""
        side = self.turn.state.sides[self.turn.actor]
        if subject or not self.clause.kinds & {"together", "own"} or command != ".行动":
            return []
        named = set(self.clause.values("own")) - {MASTER} or ({"从者"} if "together" in self.clause.kinds else set())
        apart = [unit for unit in self.roster if side.orders.get(unit.id, side.presets.get(unit.id))]
        return [self.following(command, own_word(unit)) for unit in apart if own_word(unit) in named]

    def following(self, command: str, subject: str) -> str:
        """With no preset to fall back on, withdrawing its own order is all that it takes."""
        side = self.turn.state.sides[self.turn.actor]
        preset = any(side.presets.get(unit.id) for unit in self.roster if own_word(unit) == subject)
        withdrawn = command == ".行动" and self.standing_order(subject) and not preset
        # With an ally, it must be said whom.
        whom = f" {MASTER}" * bool(side.allies)
        return f".撤回 {subject}" if withdrawn else f"{command} {subject} 跟随{whom}"
