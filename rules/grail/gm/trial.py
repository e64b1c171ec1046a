"""`.gm 试算`: duels between the servants that a war would have, to find one that is far too strong or too weak."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import cycle, islice

from rules.core.forms import Form
from rules.core.long_work import give_way, long_work
from rules.core.ruleset import AnyRuleset, Turn
from rules.core.syntax import for_gm
from rules.core.text.notices import GM, Fact, Refusal, say
from rules.core.verbs import looks, verb
from rules.grail.battle import flow, pace
from rules.grail.content.classes import STANDARD_CLASSES
from rules.grail.content.pack import GrailPack, Servant
from rules.grail.effects import modifiers
from rules.grail.gm.controls import WORLD
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.setup import creation, summoning

DUELS_EACH = 48
MOST_TRIED = 16
# In percent of the duels won. The starter's servants are all within these.
FAR_TOO_STRONG, FAR_TOO_WEAK = 85, 15


def duel(
    ruleset: AnyRuleset, pack: GrailPack, world_of: GrailState, rivals: Sequence[Servant], seed: str, now: datetime
) -> int | None:
    """Which of the two is left standing, if one alone is. Their masters do nothing, and neither retreats."""
    house = world_of.house.model_copy(update={"reply_limit": timedelta(), "review": False})
    state = GrailState(
        seed=seed,
        house=house,
        world=world_of.world,
        custom=world_of.custom,
        stage="running",
        day=pack.numbers.early_days + 1,
    )
    turn, servants = Turn(ruleset, state, pack, now, GM), []
    for seat, servant in zip("ab", rivals, strict=True):
        master = creation.seat_side(turn, seat, seat, npc=True)
        state.sides[seat].tactics.retreat_below = 0
        servants.append(summoning.summon(turn, master, servant))
    flow.start(turn, servants, None)
    pace.advance(turn)
    shares = [one.life / modifiers.max_life(turn, one) for one in servants]
    return None if shares[0] == shares[1] else shares.index(max(shares))


def _field(pack: GrailPack, tried: Sequence[Servant]) -> list[list[Servant]]:
    """By class: those who could be in the war."""
    classes = dict.fromkeys([*(one.servant_class for one in tried), *STANDARD_CLASSES])
    by_class = [
        [one for one in tried if one.servant_class is kind]
        or [one for one in pack.servants if one.servant_class is kind]
        for kind in classes
    ]
    return list(filter(None, by_class))


def strengths(turn: GrailTurn, tried: Sequence[Servant]) -> dict[str, int]:
    """By name: the percentage of its duels that it won, a draw counting half."""
    points, field = Counter[str](), _field(turn.pack, tried)
    for servant in tried:
        others = [cycle(group) for group in field if servant not in group]
        for number, group in enumerate(islice(cycle(others), DUELS_EACH)):
            give_way()
            winner = duel(turn.ruleset, turn.pack, turn.state, [servant, next(group)], f"trial/{number}", turn.now)
            points[servant.name] += {0: 2, None: 1, 1: 0}[winner]
    return {servant.name: round(50 * points[servant.name] / DUELS_EACH) for servant in tried}


def _own(turn: GrailTurn) -> list[Servant]:
    state = turn.state
    chosen = {side.assigned for side in state.sides.values()} | {one.name for one in state.world.servants}
    return [one for one in turn.pack.servants if one.own or one.name in chosen]


def _trial_form(turn: GrailTurn) -> list[Form]:
    note = say("grail.screen.trial")
    form = Form("试算强弱", button="开始试算", shape="folded", note=note, place=22, section="setup", heading=WORLD)
    return [form] if _own(turn) else []


@verb(
    "try_servants",
    for_gm("试算", "模拟", "平衡", help="让你的从者模拟对打，指出谁过强或过弱", topic="世界", place=288),
    form=_trial_form,
)
@looks
def try_servants(turn: GrailTurn, text: str) -> None:
    state, pack, own = turn.state, turn.pack, _own(turn)
    if not own:
        raise Refusal("grail.card.nothing_to_try")
    tried = own[:MOST_TRIED]
    apart = Turn(turn.ruleset, state.model_copy(deep=True), pack, turn.now, GM)
    key = ("trial", id(pack.chosen), state.model_dump_json(include={"world", "custom"}), *(one.name for one in tried))
    won = long_work(key, lambda: strengths(apart, tried))
    rows: list[Fact] = [
        [
            one.name,
            one.servant_class,
            won[one.name],
            (won[one.name] >= FAR_TOO_STRONG) - (won[one.name] <= FAR_TOO_WEAK),
        ]
        for one in sorted(tried, key=lambda one: -won[one.name])
    ]
    turn.reply(
        say(
            "grail.card.trial",
            rows=rows,
            duels=DUELS_EACH,
            bounds=[FAR_TOO_WEAK, FAR_TOO_STRONG],
            untried=len(own) - len(tried),
            lobby=state.stage == "lobby",
        )
    )
