"""The controls with which the ST writes the script."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.forms import Field, Form, Option, button, fixed, options
from rules.core.text.typed import excerpt
from rules.vof.model.pack import MOST_RIDDLES, Riddle
from rules.vof.model.state import FateTurn
from rules.vof.model.voice import fingerprint
from rules.vof.setup.draft import clock_of, describe, drawn_count, open_places, riddle_bank, written_riddles


def _setting(title: str, field: Field, saved: str, place: int) -> Form:
    return Form(title, [field], "保存", "folded", place=place, section="setup", saved=saved)


def scenario(turn: FateTurn) -> Iterator[Form]:
    draft, bank = turn.state.draft, riddle_bank(turn)
    yield button("看剧本全文", "详细", place=10, section="setup")
    if turn.state.stage != "lobby":
        return
    present = fingerprint(draft.scenario.model_dump_json()) if draft.scenario else ""
    uploaded = bool(present) and present not in draft.offered.values()
    name = bank.name if bank else "无"
    stories = options(*draft.offered or [turn.pack.name]) + [Option("无", "只用我写的谜题")] * bool(draft.riddles)
    yield Form(
        "选用自带的剧本",
        [Field("剧本", "chips", stories, "" if uploaded else name)],
        "选用",
        note=describe(turn, listing=False),
        confirm=f"这会换掉你导入的《{name}》，想换回来得重新上传。继续？" if uploaded else "",
        place=10,
        section="setup",
        acts_on=present if uploaded else "",
    )


def draw(turn: FateTurn) -> list[Form]:
    wanted, bank = turn.state.draft.draw, riddle_bank(turn)
    if turn.state.stage != "lobby" or bank is None:
        return []
    most = max(wanted or 0, min(len(bank.riddles), MOST_RIDDLES))
    counts = [Option("自动", "照剧本的建议"), *options(*map(str, range(1, most + 1)))]
    field = Field("从题库抽几道", "menu", counts, str(wanted or "自动"), note="你自己写的排在抽到的后面。")
    return [_setting("题数", field, f"抽 {drawn_count(turn)} 道", 11)]


def clock(turn: FateTurn) -> list[Form]:
    state = turn.state
    look = clock_of(turn) if state.stage == "lobby" else state.script.clock
    field = Field("DT 在故事里的样子", "text", value=look, hint="一块倒着走的怀表")
    return [_setting("时钟", field, excerpt(look), 31)]


def target(turn: FateTurn) -> list[Form]:
    state, bank = turn.state, riddle_bank(turn)
    if state.phase == "battle":
        return []
    seat = state.draft.target if state.stage == "lobby" else state.script.target
    saved = state.sheets[seat].name if seat else bank.target if seat is None and bank and bank.target else "随机"
    field = Field("谁是目标", "chips", options("随机", *(sheet.name for sheet in state.pcs)), saved)
    form = _setting("目标", field, saved, 12)
    if state.stage == "lobby":
        return [form]
    return [replace(form, confirm="全团会知道你换过目标，此前的线索和猜测不再算数。继续？")]


def _riddle_fields(riddle: Riddle | None) -> list[Field]:
    question, answers, clue = (riddle.question, riddle.answers, riddle.clue) if riddle else ("", [], "")
    return [
        Field("题面", "text", value=question),
        Field("答案", "text", value="\n".join(answers), prefix="|", note="有几种说法，就一行写一种。"),
        Field("线索", "text", value=clue, prefix="|", hint="不写就按目标的角色卡生成", required=False),
    ]


def riddles(turn: FateTurn) -> Iterator[Form]:
    state, written = turn.state, written_riddles(turn.state)
    if state.phase == "battle":
        return
    confirm = "" if state.stage == "lobby" else "剧本已封存，全团会知道你改过谜题。继续？"
    blank = Form("写一道谜题", _riddle_fields(None), "加进剧本", "folded", confirm=confirm, place=21, section="setup")
    for place in open_places(state):
        riddle = written[place - 1]
        fields, saved = [fixed(f"替换 {place}"), *_riddle_fields(riddle)], excerpt(riddle.question)
        title = f"改第{place}题"
        yield replace(blank, title=title, fields=fields, button="保存", place=20, saved=saved, acts_on=riddle.question)
    if len(written) < MOST_RIDDLES:
        yield blank
    if places := open_places(state, removing=True):
        listed = [Option(str(place), f"第{place}题 {excerpt(written[place - 1].question)}") for place in places]
        yield replace(
            blank,
            title="删除谜题",
            fields=[Field("哪一道", "chips", listed, prefix="删除")],
            button="删除",
            confirm=confirm or "删除这道题？",
            place=22,
            acts_on=str([one.question for one in written]),
            tone="danger",
        )
