"""Variation of Fate on a screen. The ST is an opponent, so everyone sees the same table."""

from collections.abc import Sequence

from rules.core.forms import Field, Form, Option, button, note_form, options
from rules.core.text.notices import GM
from rules.core.ui.screen import Figure, Gauge, Screen, Status
from rules.vof.battle import turns
from rules.vof.model.pack import Scenario
from rules.vof.model.state import FateState, FateTurn, Side
from rules.vof.model.tables import CAMP_NAMES, KIND_NAMES
from rules.vof.riddles import replies
from rules.vof.setup import abilities
from rules.vof.ui.workbook import WORKBOOK

_PHASES = {"pose": "等 ST 出题", "riddle": "解谜中", "guess": "猜目标", "penalty": "等 ST 决定", "battle": "里世界"}


def _henchmen(side: Side) -> list[Gauge]:
    return [Gauge(f"{one.name} {KIND_NAMES[one.kind]}", one.hp, one.max_hp) for one in side.henchmen]


def _sheet_forms(turn: FateTurn) -> list[Form]:
    sheet = turn.state.sheets.get(turn.actor)
    name = [Field("角色名", "line", value=sheet.name if sheet else "", hint="林秋")]
    if sheet is None:
        return [Form("建立角色", "create", name, "建卡")]
    henchmen = [Option(str(place), one.name) for place, one in enumerate(sheet.henchmen, 1)]
    templates = dict.fromkeys(one.name for one in abilities.templates(turn).values())
    wish = [Field("使魔", "chips", henchmen), Field("能力", "chips", options(*templates))]
    return [
        Form("申请能力", "request_ability", wish, "申请", "folded", abilities.catalogue(turn)),
        Form("只保留部分使魔", "keep", [Field("留下哪几名，每少一名 DT 多 1", "line", hint="1 2")], shape="folded"),
        Form("改名", "create", name, shape="folded"),
    ]


def _script_forms(turn: FateTurn) -> list[Form]:
    riddle = [
        Field("题面", "text"),
        Field("答案，有几个就用 / 隔开", "line", prefix="|"),
        Field("线索", "line", prefix="|", hint="不写就按目标的角色卡生成", required=False),
    ]
    targets = options("随机", *(sheet.name for sheet in turn.state.pcs))
    return [
        *([button("批准全部能力", "approve", "全部")] if abilities.pending(turn.state) else []),
        Form("选用自带的剧本", "scenario", [Field("", "fixed", value=turn.pack.name)], shape="button"),
        Form("指定目标", "target", [Field("目标", "chips", targets)], shape="folded"),
        Form("写一道谜题", "riddle", riddle, shape="folded"),
    ]


def _riddle_forms(turn: FateTurn) -> list[Form]:
    state = turn.state
    if state.phase == "guess":
        names = [sheet.name for sheet in state.pcs if sheet.seat not in state.wrong_guesses]
        return [Form("猜目标", "guess", [Field("你投给", "chips", options(*names, "跳过"))], "投票")]
    if state.phase != "riddle":
        return []
    return [
        Form("回答谜题", "answer", [Field("答案，所有人都看得到", "line")], "回答"),
        note_form("讨论", "discuss", "所有人都看得到，算一次回应"),
        *([button("协助", "assist")] if replies.may_assist(state, turn.actor) else []),
        *([button("放弃", "give_up", confirm="放弃这道题？")] if turn.actor in replies.answerers(state) else []),
    ]


def _battle_forms(turn: FateTurn) -> list[Form]:
    state, st = turn.state, "st_" * (turn.actor == GM)
    styles = [Field("轮到你时自动行动", "chips", options("强攻", "集火", "压制", "留手", "关"))]
    forms = [Form("战术", f"{st}tactic", styles, "保存战术", "folded")]
    purpose = turns.turn_purpose(state)
    if state.phase == "battle" and any(prompt.purpose == purpose for prompt in state.prompts_for(turn.actor)):
        arena, side = turns.view(state), state.side(turn.actor)
        attacks = [
            Option(f"{own.name} {enemy.name} {target.name}", f"{enemy.name}的{target.name}", group=own.name)
            for own, enemy, target in arena.attacks(side, arena.ready(side))
        ]
        if attacks:
            forms.append(
                Form("自己选攻击", f"{st}attack", [Field("攻击", "chips", attacks)], "攻击", "folded", answers=purpose)
            )
    return forms


class FateScreen(Screen[FateState, Scenario]):
    blurb = "你们当中有一人被命运选中。解谜换线索，在时间耗尽前找出是谁。"
    day_name = "幕"
    pack_verb = "load_scenario"
    workbook = WORKBOOK

    def status(self, turn: FateTurn) -> Status:
        state = turn.state
        heading = f"第{state.battle.round}回合" if state.phase == "battle" else f"第{state.riddle}题"
        return Status(heading, _PHASES[state.phase], state.deadline)

    def forms(self, turn: FateTurn) -> list[Form]:
        in_lobby = turn.state.stage == "lobby"
        if turn.actor == GM:
            own = _script_forms(turn) if in_lobby else [button("催一催", "nudge"), *_battle_forms(turn)]
            return [*own, *super().forms(turn)]
        if turn.actor not in turn.state.nicknames:
            return []
        own = _sheet_forms(turn) if in_lobby else [*_riddle_forms(turn), *_battle_forms(turn)]
        return [*own, note_form("问 ST", "ask_gm")]

    def race(self, turn: FateTurn) -> str:
        state = turn.state
        answering = state.stage == "running" and state.phase == "riddle" and turn.actor in replies.answerers(state)
        return f"riddle/{state.riddle}" if answering else ""

    def figures(self, turn: FateTurn) -> Sequence[Figure]:
        state = turn.state
        figures = [
            Figure(
                sheet.name,
                f"{CAMP_NAMES[sheet.camp]}阵营",
                [Gauge("DT", sheet.dt, max(sheet.dt, sheet.starting_dt), "reserve"), *_henchmen(sheet)],
                f"顺序 {sheet.order}",
            )
            for sheet in state.pcs
        ]
        return [*figures, Figure("ST", gauges=_henchmen(state.st))] if state.in_siege else figures
