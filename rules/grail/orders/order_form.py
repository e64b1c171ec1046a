"""The fields that spell an order or a preset."""

from rules.core.forms import Field, Form, Option, fixed
from rules.grail.content.board import REGION_WIDE, Action
from rules.grail.intel.contacts import menu
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Order
from rules.grail.orders.pursuit_words import pursuable
from rules.grail.orders.reactions import LONE_MASTER, answers_for, spell_reaction

_PURPOSES = {
    Action.SCOUT: "暗中观察",
    Action.INTERACT: "在当地做点事",
    Action.DEPLOY: "布置、制作",
    Action.INTERFERE: "闹出动静",
    Action.PROVOKE: "公开邀战",
}


def _reaction_field(standing: Order | None, *, scouting: bool) -> Field:
    face_to_face = [one for one in Action if one is not Action.SCOUT]
    answers = [Option(word, word, only_with=face_to_face) for word in answers_for(Action.INTERACT)]
    if scouting:
        answers += [Option(word, word, only_with=[Action.SCOUT]) for word in answers_for(Action.SCOUT)]
    chosen = spell_reaction(standing) if standing else ""
    if standing and standing.lone_master:
        answers.append(Option(chosen, standing.reaction, f"只对{LONE_MASTER}", only_with=[Action.SCOUT]))
    return Field("遇到人", "chips", [Option("", "到时问我"), *answers], chosen, prefix="遇到", required=False)


def pursuit_forms(turn: GrailTurn) -> list[Form]:
    forms = []
    for pursuit, title in (("跟踪", "跟踪某人"), ("跟随", "跟随盟友")):
        if people := pursuable(turn, turn.actor, pursuit):
            fields = [fixed(pursuit), menu(turn, "谁", people)]
            if pursuit == "跟随":
                fields.append(Field("见面时", "chips", [Option("", "同行"), Option("背叛", "背叛")], required=False))
            forms.append(Form(title, fields, "提交行动", "folded", place=11))
    return forms


def order_fields(turn: GrailTurn, standing: Order | None, *, scouting: bool = True) -> list[Field]:
    roster = turn.state.roster(turn.actor)
    # A servant can have a preset before it is summoned.
    others = ["从者"] if turn.state.stage == "lobby" else [unit.name for unit in roster[1:]]
    who = [Option("", "御主", "其余人随行"), *(Option(name, name, "单独行动") for name in others)]
    actions = [Option(one, one, _PURPOSES[one]) for one in Action if scouting or one is not Action.SCOUT]
    spots = [
        Option(spot, spot, group=region)
        if spot in places
        else Option(spot, "全区", group=region, only_with=REGION_WIDE)
        for region, places in turn.pack.board.regions.items()
        for spot in dict.fromkeys((*places, region))
    ]
    pastimes = [
        Option(one.name, one.name, only_with=[place])
        for place in turn.pack.board.places
        for one in turn.pack.place(place).interactions
    ]
    hint = (
        f"部署和干涉可以写：{'、'.join(kind.name for kind in turn.pack.kinds)}"
        if turn.pack.kinds
        else "写给 GM 看，可以不写"
    )
    standing = None if standing and standing.pursuit else standing
    action, spot, text = (standing.action, standing.spot, standing.text) if standing else ("", "", "")
    pastime = standing.option if standing and not standing.craft and text.startswith(standing.option) else ""
    return [
        *([Field("谁去", "chips", who, required=False)] if others else []),
        Field("做什么", "chips", actions, action),
        Field("去哪里", "chips", spots, spot),
        Field("互动", "chips", [Option("", "闲逛"), *pastimes], pastime, required=False, only_with=[Action.INTERACT]),
        _reaction_field(standing, scouting=scouting),
        Field("描述", "text", value=text.removeprefix(pastime).strip(), hint=hint, required=False),
    ]
