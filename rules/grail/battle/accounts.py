"""`.战报`. An account is made of the lines that its side was told, so it can hold nothing that they did not."""

from collections.abc import Sequence
from typing import Any

from rules.core.syntax import for_player
from rules.core.text.notices import Fact, Refusal, Text, say
from rules.core.text.typed import Cursor, excerpt, whole
from rules.core.verbs import looks, verb
from rules.grail.effects import life
from rules.grail.model.accounts import Account, SeenBlow, SeenRound
from rules.grail.model.scenes import Battle
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import label
from rules.grail.model.units import Unit

# Only a battle that the GM lets run on has more.
MOST_ROUNDS = 12
_IN_FULL = dict.fromkeys(("详细", "详情", "完整", "全部"), True) | dict.fromkeys(("简要", "简短"), False)


def _account(state: GrailState, battle: Battle, seat: str) -> Account:
    """Opening one drops those of the side's battles that are over."""
    kept = state.accounts.get(seat, [])
    account = next((one for one in kept if one.scene == battle.scene and not one.ending), None)
    if account is None:
        account = Account(scene=battle.scene, day=state.day, spot=battle.spot)
        state.accounts[seat] = [*(one for one in kept if not one.ending), account]
    return account


def begin(state: GrailState, battle: Battle) -> None:
    """For all who know that they are in it, which those about to be ambushed do not."""
    for team in battle.teams:
        if battle.round or team.ambushing:
            _account(state, battle, team.side)


def _play_in(line: Text) -> str | None:
    """What a line shows a character to have played, if it is the line that does."""
    facts, card = line.facts, line.facts.get("card")
    counter = f"反击:{card}" if card else ""
    return {
        "grail.battle.blow": str(card),
        "grail.battle.plays": str(card),
        "grail.free_text.fails": f"{card}(失败)",
        "grail.battle.braces": "护卫" if facts.get("whom") else "防御",
        "grail.battle.waits": f"{counter}(落空)" if card else "待机",
        "grail.battle.wasted": f"{card or '？'}({'被打断' if facts.get('interrupted') else '落空'})",
        "grail.battle.counters": None if facts.get("success") else f"{counter or '反击'}(失败)",
        "grail.battle.recovers": "恢复",
        "grail.seal.own": f"令咒{facts.get('use')}",
        "grail.seal.seen": "令咒",
    }.get(line.key)


def blow_in(line: Text, beat: int = 0) -> SeenBlow:
    facts: dict[str, Any] = line.facts
    return SeenBlow(beat, *(facts[name] for name in SeenBlow._fields[1:]))


def note(state: GrailState, battle: Battle, seat: str, line: Text) -> None:
    account = _account(state, battle, seat)
    facts: dict[str, Any] = line.facts
    if line.key == "grail.battle.round":
        account.rounds = [*account.rounds, SeenRound(number=battle.round)][-MOST_ROUNDS:]
    if not account.rounds:
        return
    seen, play = account.rounds[-1], _play_in(line)
    if line.key == "grail.battle.beat":
        seen.beat = facts["number"]
    elif line.key == "grail.battle.retreats":
        seen.retreats.append((facts["who"], facts["success"]))
    elif line.key == "grail.battle.blow":
        blow = blow_in(line, seen.beat)
        # An area card is one play, however many it strikes.
        again = any((one.beat, one.who, one.card) == (blow.beat, blow.who, blow.card) for one in seen.blows)
        play = None if again else play
        seen.blows.append(blow)
    if play:
        seen.plays.setdefault(facts["who"], []).append(play)


def close_round(turn: GrailTurn, battle: Battle, units: Sequence[Unit]) -> None:
    """`units` are all who stood at some time in it."""
    state = turn.state
    for seat in (team.side for team in battle.teams):
        _account(state, battle, seat).rounds[-1].left = [
            (
                label(state, seat, unit),
                life.condition_word(turn, unit) if unit.alive and unit.side != seat else unit.life,
            )
            for unit in sorted(units, key=lambda unit: unit.side != seat)
        ]


def end(state: GrailState, battle: Battle, seat: str, ending: str) -> None:
    _account(state, battle, seat).ending = ending


def _describe_round(seen: SeenRound, *, in_full: bool) -> Text:
    blows: list[Fact] = [
        say("grail.battle.blow", **{name: fact for name, fact in blow._asdict().items() if name != "beat"})
        for blow in (seen.blows if in_full else ())
    ]
    return say(
        "grail.account.round",
        round=seen.number,
        plays=[[who, list(plays)] for who, plays in seen.plays.items()],
        blows=blows,
        left=[list(one) for one in seen.left],
        retreats=[say("grail.battle.retreats", who=who, success=success) for who, success in seen.retreats],
    )


def describe(turn: GrailTurn, *, in_full: bool) -> Text | None:
    battles: list[Fact] = [
        say(
            "grail.account.battle",
            day=account.day,
            spot=turn.pack.board.show(account.spot) if account.spot else "",
            rounds=[_describe_round(seen, in_full=in_full) for seen in account.rounds],
            ending=account.ending,
        )
        for account in turn.state.accounts.get(turn.actor, ())
    ]
    return say("grail.account.shown", battles=battles, in_full=in_full) if battles else None


@verb(
    "account",
    for_player(
        "战报",
        usage="[详细]",
        help="回看你正在打的或上一场战斗；加 详细 列出每一击的算式",
        topic="战斗",
        place=135,
        after_end=True,
    ),
    form=None,
)
@looks
def show_account(turn: GrailTurn, text: str) -> None:
    in_full = False if Cursor(text).done else whole(text, _IN_FULL)
    if in_full is None:
        raise Refusal("grail.account.bad", typed=excerpt(text))
    turn.reply(describe(turn, in_full=in_full) or say("grail.account.none"))
