"""A battle in a few lines. The dice stay in the journal, for `.战报`."""

from collections import Counter
from dataclasses import dataclass, field

from rules.core.text.notices import Fact, Text, say

# When more rounds than this pass at once, all but the first are summed up.
MOST_TOLD_WHOLE = 2
# What changes the course of a battle, and so has a line of its own even in a summary.
_TURNING_POINTS = ("death", "lifted", "restored")


@dataclass
class Deed:
    round: int
    # As the journal's line for it has them.
    facts: dict[str, Fact]
    owner: Fact = None
    target: Fact = None
    dealt: int = 0
    fell: bool = False
    effect: Text | None = None

    @property
    def by_st(self) -> bool:
        return self.facts["name"] == "ST"

    @property
    def is_miss(self) -> bool:
        return not (self.dealt or "ability" in self.facts or self.facts["how"] == "directed")

    @property
    def clause(self) -> Text:
        return say(
            "vof.tale.deed",
            name=self.facts["name"],
            own=self.facts["own"],
            directed=self.facts["how"] == "directed",
            ability=self.facts.get("ability"),
            success=self.facts.get("success"),
            effect=None if self.dealt else self.effect,
            owner=self.owner,
            target=self.target,
            dealt=self.dealt,
            fell=self.fell,
        )


@dataclass
class Telling:
    round: int
    # A melee's last.
    last: int | None
    deeds: list[Deed] = field(default_factory=list)
    # By round, with their keys: the other lines that are worth telling.
    asides: list[tuple[int, str, Text]] = field(default_factory=list)

    def hear(self, key: str, line: Text) -> None:
        facts = line.facts
        if key == "round":
            self.round += 1
        elif key in ("attack", "ability"):
            self.deeds.append(Deed(self.round, facts, facts.get("enemy"), facts.get("target")))
        elif key.startswith("effect."):
            deed = self.deeds[-1]
            deed.effect, deed.owner, deed.target = line, facts["owner"], facts["target"]
        elif key == "wound":
            assert isinstance(facts["dealt"], int)
            self.deeds[-1].dealt, self.deeds[-1].fell = facts["dealt"], not facts["hp"]
        elif key != "regenerated":
            self.asides.append((self.round, key, line))

    def _whole(self, round: int) -> list[Text]:
        lines = [say("vof.tale.heading", first=round, until=round, last=self.last)]
        for by_st in (False, True):
            deeds = [one for one in self.deeds if (one.round, one.by_st) == (round, by_st)]
            missed = [one.facts["own" if by_st else "name"] for one in deeds if one.is_miss]
            told = [one.clause for one in deeds if not one.is_miss]
            lines += [say("vof.tale.side", st=by_st, deeds=told, missed=missed)] if deeds else []
        asides = [line for at, _, line in self.asides if at == round]
        return [*lines, say("vof.tale.asides", lines=asides)] if asides else lines

    def _summed_up(self, first: int, until: int) -> Text:
        deeds = [one for one in self.deeds if one.round >= first]
        dealt, fallen = Counter[str](), dict[str, list[Fact]]()
        for deed in deeds:
            dealt[str(deed.facts["name"])] += deed.dealt
            if deed.fell:
                fallen.setdefault(str(deed.owner), []).append(deed.target)
        directed = [one for one in deeds if one.facts["how"] == "directed"]
        blows = [one for one in deeds if one.fell] or [one for one in deeds if one.dealt]
        return say(
            "vof.tale.summary",
            heading=say("vof.tale.heading", first=first, until=until, last=self.last),
            dealt=[[name, amount] for name, amount in dealt.most_common() if amount],
            abilities=[[one.facts["name"], one.facts["ability"]] for one in deeds if one.facts.get("success")],
            directed=len(directed),
            aims=list(dict.fromkeys(str(one.owner) for one in directed)),
            fallen=[[owner, henchmen] for owner, henchmen in fallen.items()],
            asides=list(
                {line.gist: line for at, key, line in self.asides if at >= first and key in _TURNING_POINTS}.values()
            ),
            blow=[blows[-1].round, blows[-1].facts["name"], blows[-1].clause] if blows else None,
        )

    @property
    def _rounds(self) -> list[int]:
        return sorted({one.round for one in self.deeds} | {at for at, key, _ in self.asides if key != "lifted"})

    def round_by_round(self) -> list[Text]:
        return [line for round in self._rounds for line in self._whole(round)]

    def lines(self) -> list[Text]:
        rounds = self._rounds
        lines = [line for round in rounds[:MOST_TOLD_WHOLE] for line in self._whole(round)]
        if rounds[MOST_TOLD_WHOLE:]:
            return [*self._whole(rounds[0]), self._summed_up(rounds[1], rounds[-1])]
        # The triangle may lift before anyone has moved in a round.
        return [*lines, *(line for at, _, line in self.asides if at not in rounds)]
