"""The four uses of a command seal. Each is instant, and takes no action."""

from dataclasses import replace
from typing import NamedTuple

from rules.core.forms import Field, Form, Option
from rules.core.syntax import for_player
from rules.core.text.notices import GM, Refusal, Unsure, say
from rules.core.text.typed import Cursor, excerpt, limited
from rules.core.verbs import reads, verb
from rules.grail.battle import accounts, commands, field
from rules.grail.battle.words import own_words
from rules.grail.effects import life
from rules.grail.intel.knowledge import Trigger
from rules.grail.model.scenes import Battle, Team
from rules.grail.model.seats import is_playing, living_side
from rules.grail.model.state import GrailState, GrailTurn
from rules.grail.model.story import about, narrate, take_digest
from rules.grail.model.units import Unit

RECALL, BOOST, REFILL, COMPEL = USES = ("召回", "强化", "回魔", "强制")
_WORDS = {use: use for use in USES} | {"召唤": RECALL, "补魔": REFILL, "命令": COMPEL}
_DOES = {
    RECALL: "把从者叫到你身边",
    BOOST: "从者变强，持续一场战斗",
    REFILL: "补满从者的魔力",
    COMPEL: "逼从者做一件事，由 GM 裁定",
}


def _together(state: GrailState, master: Unit, servant: Unit) -> bool:
    here = state.battle_of(master.id)
    if here or state.battle_of(servant.id):
        return bool(here and here.team_of(servant.id))
    return state.party_of(master.id) is state.party_of(servant.id)


def is_called_away(team: Team) -> bool:
    """Its servant has been recalled by a master who is elsewhere, and leaves when the 回合 is played."""
    return RECALL in team.seals_used and team.side not in team.units


def _join_master(state: GrailState, servant: Unit) -> None:
    if errand := state.party_of(servant.id):
        errand.units.remove(servant.id)
    if party := state.party_of(servant.master):
        party.units.append(servant.id)


def _recall(turn: GrailTurn, master: Unit, servant: Unit) -> None:
    state = turn.state
    left = state.battle_of(servant.id)
    if left and (team := left.team_of(servant.id)):
        team.seals_used.append(RECALL)
    else:
        _join_master(state, servant)
    if (battle := state.battle_of(master.id)) and (team := battle.team_of(master.id)):
        team.arriving.append(servant.id)


def release_recalled(turn: GrailTurn, battle: Battle) -> None:
    state = turn.state
    for team in filter(is_called_away, battle.teams):
        team.seals_used.remove(RECALL)
        for servant in [unit for unit in state.living(team.units) if unit.master == team.side]:
            field.introduce(turn, battle)
            field.announce(turn, battle, about(state, "grail.seal.vanishes", [servant]))
            team.units.remove(servant.id)
            _join_master(state, servant)


def spend(turn: GrailTurn, master: Unit, use: str, servant: Unit) -> None:
    master.seals -= 1
    turn.state.reach(master.side)
    turn.log(say("grail.log.seal", who=master.name, use=use, left=master.seals))
    if use == RECALL:
        _recall(turn, master, servant)
    elif use == BOOST:
        life.give_status(turn, servant, turn.pack.numbers.seal_boost)
    elif use == REFILL:
        servant.mana = servant.max_mana
    if (battle := turn.state.battle_of(master.id)) and (team := battle.team_of(master.id)):
        team.seals_used.append(use)


def rescue(turn: GrailTurn, battle: Battle, master: Unit, servant: Unit) -> None:
    """A recall in the middle of a 轮, which takes effect at once."""
    left = turn.state.battle_of(servant.id)
    spend(turn, master, RECALL, servant)
    if left:
        release_recalled(turn, left)
    reveal_uses(turn, battle)


def reveal_uses(turn: GrailTurn, battle: Battle) -> None:
    """A seal used while declaring is seen at step ③①, so nobody can answer it in the same 回合."""
    state = turn.state
    for team in battle.teams:
        master = state.units[team.side]
        while team.seals_used:
            use = team.seals_used.pop(0)
            field.show(battle, master, Trigger.SEALS)
            narrate(turn, [master.side], about(state, "grail.seal.own", [master], use=use))
            for other in battle.teams:
                if other is not team:
                    state.sides[other.side].report.append(about(state, "grail.seal.seen", [master])(other.side))
                accounts.note(state, battle, other.side, state.sides[other.side].report[-1])
        if team.arriving:
            battle.entered += [one for one in team.arriving if one not in battle.entered]
            team.units, team.arriving = team.units + team.arriving, []
            field.introduce(turn, battle)


def _objection(turn: GrailTurn, master: Unit, servant: Unit, use: str, command: str) -> str | None:
    if use == RECALL and _together(turn.state, master, servant):
        return "together"
    teams = [team for battle in turn.state.battles for team in battle.teams if team.side == master.id]
    if use == RECALL and any(map(is_called_away, teams)):
        return "coming"
    if use == BOOST and any(one.name == turn.pack.numbers.seal_boost for one in servant.conditions):
        return "boosted"
    if use == REFILL and servant.mana >= servant.max_mana:
        return "full"
    return "no_command" if use == COMPEL and not command else None


class SealUse(NamedTuple):
    use: str
    command: str


def _read_use(turn: GrailTurn, text: str) -> SealUse:
    cursor = Cursor(text)
    use = cursor.take(_WORDS)
    if use is None:
        raise Refusal("grail.seal.which", typed=excerpt(text), left=turn.state.units[turn.actor].seals)
    if use != COMPEL:
        cursor.take(own_words(turn.state.roster(turn.actor)[1:2]))
        if not cursor.done:
            raise Unsure("grail.seal.idle_words", [f".令咒 {use}"], typed=excerpt(cursor.rest()))
    return SealUse(use, limited(cursor.rest()))


def _form(turn: GrailTurn) -> list[Form]:
    """Only the uses that would do something now."""
    state = turn.state
    if not is_playing(turn) or not (servant := state.servant_of(turn.actor)) or not state.units[turn.actor].seals:
        return []
    master, battles = state.units[turn.actor], field.known_battles(state, turn.actor)
    uses = [Option(use, use, _DOES[use]) for use in USES if not _objection(turn, master, servant, use, "…")]
    fields = [Field("用途", "chips", uses), Field("命令", "text", hint="要从者做的事", only_with=[COMPEL])]
    form = Form("令咒", fields, "使用令咒", "folded", confirm="用掉一划令咒？立即生效，不能收回。", place=20)
    acts_on = f"{master.seals}/{servant.id}/{[battle.scene for battle, _ in battles]}"
    return [replace(form, section="scene" if battles else "now", saved=f"还剩 {master.seals} 划", acts_on=acts_on)]


@verb(
    "seal",
    for_player(
        "令咒",
        usage="召回|强化|回魔|强制 [内容]",
        help="用掉一划令咒，立即生效",
        example=".令咒 强化",
        grave=True,
        topic="战斗",
        place=150,
    ),
    rewind="scene",
    form=_form,
)
@reads(_read_use, needs=living_side)
def use_seal(turn: GrailTurn, meant: SealUse) -> None:
    state, (use, command) = turn.state, meant
    master, servant = state.units[turn.actor], state.servant_of(turn.actor)
    if servant is None or not master.seals:
        raise Refusal("grail.seal.refused", why="none_left" if servant else "no_servant")
    if why := _objection(turn, master, servant, use, command):
        raise Refusal("grail.seal.refused", why=why)
    delayed = use == RECALL and state.battle_of(servant.id) is not None
    spend(turn, master, use, servant)
    if use == COMPEL and not commands.hold(turn, servant, command):
        commands.put_on_list(turn, master.side, servant, command)
        turn.tell(GM, say("grail.digest.alone", day=state.day, lines=take_digest(state)))
    turn.reply(say("grail.seal.used", use=use, servant=servant.name, left=master.seals, delayed=delayed))
