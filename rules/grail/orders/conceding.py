"""`.认输`: a side leaves the war."""

from dataclasses import replace

from rules.core import prompts
from rules.core.forms import Form, fixed
from rules.core.syntax import for_player
from rules.core.text.notices import Refusal, say
from rules.core.text.typed import Cursor, excerpt
from rules.core.verbs import reads, verb
from rules.grail.battle import field
from rules.grail.effects import life
from rules.grail.model import tale
from rules.grail.model.seats import is_playing, living_side
from rules.grail.model.state import GrailTurn
from rules.grail.model.story import about, brief_gm


def _read_nothing(turn: GrailTurn, text: str) -> bool:
    cursor = Cursor(text)
    cursor.take_word(["确认", "了"])
    if not cursor.done:
        raise Refusal("grail.concede.idle_words", typed=excerpt(text))
    return True


def _form(turn: GrailTurn) -> list[Form]:
    """Folded away, where no thumb will find it by accident."""
    confirm = "退出这场圣杯战争？从者会消失，不能反悔。"
    form = Form("认输", [fixed("")], "退出战争", "folded", say("grail.own.concede"), confirm, place=100)
    return [replace(form, section="sheet", tone="danger")] * is_playing(turn)


@verb(
    "concede",
    for_player("认输", help="退出战争，从者随之消失；盟友若获胜，你仍算协力者", grave=True, topic="终局", place=204),
    form=_form,
)
@reads(_read_nothing, needs=living_side)
def concede(turn: GrailTurn, meant: bool) -> None:
    """Only those who are fighting it see it go. The rest find one servant fewer in the next report."""
    state, side = turn.state, turn.state.sides[turn.actor]
    for battle in state.battles:
        for team in battle.teams:
            if team.side == side.seat and battle.round and (own := state.living(team.units)):
                field.announce(turn, battle, about(state, "grail.concede.seen", own))
    for prompt in state.prompts_for(side.seat):
        prompts.settle(turn, prompt, "" if prompt.aside else prompt.default.value)
    for unit in reversed(state.roster(side.seat)):
        life.fall(turn, unit, withdrawn=True)
    side.conceded = True
    conceded = say("grail.tale.concession", who=state.units[side.seat].name)
    tale.record(turn, conceded, tale.Weight.TURNING)
    brief_gm(turn, conceded)
    turn.reply(say("grail.concede.done"))
