"""When a battle plays its next 回合. Each goes at its own pace, unless it could touch another."""

from rules.core.text.notices import GM, say
from rules.grail.battle import asking, before_round, between_rounds, field, flow, helping, later_rounds, narrator, seals
from rules.grail.battle.rounds import Round
from rules.grail.model import card_cases
from rules.grail.model.parties import purpose
from rules.grail.model.scenes import Battle, Plan, Team
from rules.grail.model.state import GrailTurn, in_region_of
from rules.grail.model.story import brief_gm, labels, take_digest

# Tallies for `zishi simulate`. An ambush's victim has had no say either.
FELL, FELL_UNPLAYED = "倒下", "未出招而倒下"


def _stakes(turn: GrailTurn, battle: Battle) -> set[str]:
    """The sides that are in a battle, or near enough to watch it or be called to it."""
    return {team.side for team in battle.teams} | {party.side for party in in_region_of(turn, battle.spot)}


def _in_lockstep(turn: GrailTurn) -> list[list[Battle]]:
    """Battles that concern one side keep step, so that who answers first decides no rescue and no call for help."""
    groups: list[set[str]] = []
    for battle in turn.state.battles:
        stakes = _stakes(turn, battle)
        groups = [group for group in groups if group.isdisjoint(stakes)] + [
            stakes.union(*(group for group in groups if not group.isdisjoint(stakes)))
        ]
    return [[battle for battle in turn.state.battles if _stakes(turn, battle) <= group] for group in groups]


def _acting(battle: Battle) -> list[Team]:
    return [team for team in battle.teams if battle.round or team.ambushing]


def _ending(turn: GrailTurn, battle: Battle) -> str | None:
    if not field.contested(turn.state, battle):
        return "decided"
    return "weary" if battle.round > field.most_rounds(turn) and not battle.unlimited else None


def _warn_gm(turn: GrailTurn, battle: Battle) -> None:
    """While there is still time to let it run."""
    state = turn.state
    if battle.round == turn.pack.numbers.most_rounds and not battle.unlimited and battle.first_time("long"):
        brief_gm(turn, say("grail.digest.long_battle", who=labels(state, GM, field.fighters(state, battle))))
        if state.house.review:
            turn.tell(GM, say("grail.digest.alone", day=state.day, lines=take_digest(state)))


def _gather(turn: GrailTurn, battle: Battle) -> bool:
    """Asks whoever has not been asked. True once every answer is in."""
    state = turn.state
    for team in [team for team in battle.teams if not state.living(team.units + team.arriving)]:
        flow.leave(turn, battle, team, fled=True)
    if not helping.allies_are_in(turn, battle):
        return False
    for team in _acting(battle):
        if not asking.own_units(state, team):
            flow.withdraw_question(turn, asking.purpose(battle, team.side))
        elif team.asked != battle.round:
            team.asked = battle.round
            if not later_rounds.answer_ahead(turn, battle, team):
                asking.ask(turn, battle, team)
    awaited = [asking.purpose(battle, team.side) for team in _acting(battle)]
    awaited += [purpose(state, flow.HELP, state.party(party)) for party in battle.summoned]
    waiting = any(prompt.purpose in awaited for prompt in state.prompts)
    if waiting:
        _warn_gm(turn, battle)
    return not waiting


def _is_ruled(turn: GrailTurn, battle: Battle) -> bool:
    answers = {team.side: turn.state.answers.get(asking.purpose(battle, team.side), "{}") for team in _acting(battle)}
    return before_round.is_ruled(turn, battle, answers)


def _play(turn: GrailTurn, battle: Battle) -> None:
    state = turn.state
    answers = {team.side: state.answers.pop(asking.purpose(battle, team.side), "{}") for team in _acting(battle)}
    plans = {seat: Plan.model_validate_json(answer) for seat, answer in answers.items()}
    later_rounds.mark_played(turn, battle)
    standing = field.fighters(state, battle)
    with narrator.telling(turn, battle):
        Round(turn, battle, plans).play()
    card_cases.drop(turn, battle.scene)
    for unit in (unit for unit in standing if not unit.alive and unit.kind != "helper"):
        state.sides[unit.side].score(FELL)
        state.sides[unit.side].score(FELL_UNPLAYED, plans.get(unit.side, Plan()).unattended)
    if battle.round:
        field.roll_confirmations(turn, battle)
        had_enough = field.contested(state, battle) and not between_rounds.carry_out(turn, battle, plans)
        if had_enough and field.contested(state, battle):
            flow.finish(turn, battle, "truce")
    battle.round += 1


def advance(turn: GrailTurn) -> None:
    state = turn.state
    card_cases.tidy(state)
    while True:
        for battle in list(state.battles):
            if why := _ending(turn, battle):
                flow.finish(turn, battle, why)
        gathered = {battle.scene for battle in state.battles if _gather(turn, battle)}
        ready = [group for group in _in_lockstep(turn) if gathered.issuperset(battle.scene for battle in group)]
        # The GM is asked about all of them at once.
        ruled = {battle.scene for group in ready for battle in group if _is_ruled(turn, battle)}
        ready = [group for group in ready if ruled.issuperset(battle.scene for battle in group)]
        if not ready:
            return
        playing = [battle for group in ready for battle in group]
        for battle in playing:
            seals.release_recalled(turn, battle)
        for battle in playing:
            # A recall, or a rescue in the battle before, may have left nobody to fight.
            if field.contested(state, battle):
                _play(turn, battle)
