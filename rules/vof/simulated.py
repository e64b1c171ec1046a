"""Simulated PCs and a simulated ST, each judging by what its seat can see.

No program here solves riddles. A simulated PC is modelled as someone who has heard some of the
pack's riddles before: it looks the posed question up in the pack, never in the sealed script, and
knows it or not by a fixed chance.
"""

from collections import Counter
from collections.abc import Sequence

from rules.core.dice import derive, seed_hash
from rules.core.model.state import Move
from rules.core.text.notices import GM
from rules.vof.battle import asking, tactics
from rules.vof.battle.combat import ability_named
from rules.vof.battle.moves import view
from rules.vof.model import flow
from rules.vof.model.pack import Riddle, Scenario
from rules.vof.model.state import Action, FateState, Side
from rules.vof.model.tables import ARCANA, CAMP_NAMES
from rules.vof.riddles import guess, in_play
from rules.vof.setup import abilities

NAMES = ("林秋", "苏晚", "陆沉", "白露", "顾川", "沈星", "叶岚", "江临", "温言", "许照", "唐棠", "程墨", "夏至")
# By difficulty: the chance in 100 that one PC finds the answer.
INSIGHT = {1: 60, 2: 40, 3: 25}


def _whim(state: FateState, key: str, sides: int) -> int:
    """From 0. Drawn from the seed's hash, which is public."""
    return derive(seed_hash(state.seed), key, sides) - 1


def moves(state: FateState, pack: Scenario, seat: str) -> Sequence[Move]:
    if state.stage == "lobby":
        return _prepare_script(state, pack) if seat == GM else _prepare_sheet(state, pack, seat)
    if state.stage != "running" or state.paused_at:
        return []
    if state.phase == "battle":
        return _fight(state, seat)
    if seat == GM:
        return _tell_story(state)
    if state.deadline is None:
        return []
    return _puzzle(state, pack, seat) if state.phase == "riddle" else _vote(state, seat)


def _prepare_sheet(state: FateState, pack: Scenario, seat: str) -> list[Move]:
    if seat in state.sheets or seat not in state.nicknames:
        return []
    taken = {sheet.name for sheet in state.pcs}
    place = list(state.nicknames).index(seat)
    name = next(name for name in NAMES[place:] + NAMES[:place] if name not in taken)
    offered = (state.draft.scenario and state.draft.scenario.abilities) or pack.abilities
    wishes = [offered[_whim(state, f"ability/{seat}", len(offered))].name] if offered else []
    return [Move("create", name), *(Move("request_ability", f"1 {wish}") for wish in wishes)]


def _prepare_script(state: FateState, pack: Scenario) -> list[Move]:
    planned = [Move("approve", "全部")] if abilities.pending(state) else []
    if state.draft.target is None and state.sheets and len(state.sheets) == len(state.nicknames):
        planned += [Move("scenario", pack.name), Move("target", "随机")]
    return planned


def _tell_story(state: FateState) -> list[Move]:
    if not (asked := state.prompts_for(GM)):
        return []
    if state.phase == "penalty":
        return [Move("penalty", "是")]
    if state.phase != "pose":
        # It cannot judge a reply, so it lets the verdict stand.
        return [Move("choose", str(one.number)) for one in asked[0].choices if one.value == asked[0].default.value]
    # If failed riddles can still run someone's clock down, press them alone: the target first.
    within_reach = (len(state.script.riddles) - state.riddle + 1) * state.house.failure_penalty
    weak = [sheet for sheet in state.pcs if sheet.dt <= within_reach]
    if weak:
        return [Move("pose", f"绘本 {min(weak, key=lambda pc: (pc.seat != state.script.target, pc.dt)).name}")]
    someone = state.pcs[_whim(state, f"aim/{state.riddle}", len(state.sheets))]
    poses = [f"绘本 {someone.name}", f"诗篇 {CAMP_NAMES[someone.camp]}", "小说"]
    return [Move("pose", poses[_whim(state, f"mode/{state.riddle}", len(poses))])]


def _recall(state: FateState, pack: Scenario) -> Riddle | None:
    return next((riddle for riddle in pack.riddles if riddle.question == state.current.question), None)


def _solution(state: FateState, riddle: Riddle | None, seat: str) -> str | None:
    if riddle and _whim(state, f"insight/{state.riddle}/{seat}", 100) < INSIGHT[riddle.difficulty]:
        return riddle.answers[0]
    return None


def _puzzle(state: FateState, pack: Scenario, seat: str) -> list[Move]:
    posed, sheet, riddle = state.posed, state.sheets[seat], _recall(state, pack)
    if flow.is_closed(state):
        return []
    if state.prompts_for(seat):
        return [Move("agree")]
    solution = _solution(state, riddle, seat)
    # Where replies cost DT, the last point is never worth spending.
    left = in_play.replies_left(state, sheet) - state.house.replies_cost_dt
    trying = in_play.still_trying(state)
    if seat not in in_play.answerers(state):
        # Those who were named get a try first: their own success costs nothing.
        tried = {one.seat for one in posed.attempts} | set(posed.gave_up)
        if not solution or left <= 0 or not tried.intersection(posed.named):
            return []
        if posed.mode == "诗篇":
            return [Move("answer", solution)] if tried.issuperset(trying) else []
        return [Move("assist")] if in_play.may_assist(state, seat) else []
    if seat not in trying:
        return []
    if solution and left > 0:
        return [Move("answer", solution)]
    given = {one.text for one in posed.attempts}
    ideas = [decoy for decoy in riddle.decoys if decoy not in given] if riddle else []
    tried_already = any(one.seat == seat for one in posed.attempts)
    if ideas and left > 1 and not tried_already and seat != posed.assister:
        return [Move("answer", ideas[0])]
    # Someone who is waiting for a helper's answer does not walk away.
    return [] if posed.offer else [Move("give_up")]


def _vote(state: FateState, seat: str) -> list[Move]:
    """Follows the table if it has a favourite; otherwise names a suspect, unless a miss would stop a clock."""
    cast = Counter(vote for voter, vote in state.votes.items() if voter != seat)
    # A simulated PC in a person's seat leaves the first word to the people.
    people = set(state.sheets) - set(state.automated)
    if seat in state.automated and people:
        cast = Counter(vote for voter, vote in state.votes.items() if voter in people)
        if not cast:
            return []
    elif seat in state.votes:
        return []
    if cast:
        choice = cast.most_common(1)[0][0]
    elif state.suspects and _worth_guessing(state):
        choice = state.suspects[_whim(state, f"guess/{state.riddle}", len(state.suspects))]
    else:
        choice = guess.SKIP
    if state.votes.get(seat) == choice:
        return []
    return [Move("guess", state.sheets[choice].name if choice else "跳过")]


def _worth_guessing(state: FateState) -> bool:
    fatal = any(state.sheets[seat].dt <= state.house.wrong_guess_penalty for seat in state.suspects)
    return len(state.suspects) == 1 or not fatal


def _typed(state: FateState, side: Side, action: Action) -> str:
    own = side.henchman(action.own)
    assert own is not None
    aim = f"{state.side(action.seat).name} {ARCANA[action.target].name}" if action.seat else action.detail
    ability = ability_named(own, action.ability)
    return f"{own.name} {ability.name} {aim}".strip() if ability else f"{own.name} {aim}"


def _fight(state: FateState, seat: str) -> list[Move]:
    if not (asked := state.prompts_for(seat)):
        return []
    side, st = state.side(seat), "st_" * (seat == GM)
    if asked[0].purpose == asking.direction_purpose(state):
        return [Move("direct", "自动")]
    if asked[0].purpose != asking.move_purpose(state, seat):
        return [Move("choose", str(asked[0].choices[0].number))]
    if state.battle.round > 1 or seat == GM:
        # Having played a turn by hand, it does what a person would, and leaves a tactic.
        return [Move(f"{st}tactic", tactics.usual(side).style)]
    action = tactics.choose(view(state), side, tactics.usual(side), state.suspects)
    if action is None:
        return [Move("stand_by")]
    return [Move("ability" if action.ability else "attack", _typed(state, side, action))]
