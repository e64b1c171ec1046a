"""The forms of `.gm 改` on the page of a spot, and on that of a servant's card."""

from collections.abc import Iterator

from rules.core.forms import Field, Form, Option, options
from rules.grail.content.classes import ServantClass
from rules.grail.content.pack import Servant
from rules.grail.content.ranks import PARAMETERS
from rules.grail.gm.controls import Editor, Values, pick
from rules.grail.gm.place_edits import models_for
from rules.grail.gm.subjects import SpotName, word_for
from rules.grail.model.state import GrailTurn
from rules.grail.setup.card_view import NUMBER_NAMES, show_ranks
from rules.grail.setup.card_words import NUMBER_WORDS

_RANKS = ("EX", *(letter + sign for letter in "ABCDE" for sign in ("++", "+", "", "-")))


def of_spot(turn: GrailTurn, spot: str) -> Iterator[Form]:
    board, lobby = turn.pack.board, turn.state.stage == "lobby"
    if not board.has(spot):
        return
    editor = Editor(word_for(turn, SpotName(spot)))
    if lobby:
        yield editor.line("名字", spot)
    if board.is_region(spot):
        return
    place = turn.pack.place(spot)
    yield editor.prose("说明", place.text)
    yield editor.one_of("禁止战斗", "是" if place.no_battle else "否", ["是", "否"])
    yield editor.clearable(Field("别名", "line", value="、".join(place.aliases), note="几个别名用顿号隔开。"))
    if lobby and (models := models_for(turn, spot)):
        choices = [*options(*models), Option("无", "不借用")]
        like = place.like if place.like in models else ""
        field = pick("像哪里", choices)
        yield editor.form("借用别处的互动和事件", like or "", [field], lambda values: ["像", values["像哪里"]])


def card_named(turn: GrailTurn, name: str) -> Servant | None:
    return next((one for one in turn.pack.servants if one.name == name), None)


def _ranks(editor: Editor, servant: Servant) -> Form:
    which = Field("哪一项", "chips", [Option(one, one, servant.ranks.get(one, "")) for one in PARAMETERS])
    fields = [which, pick("等级", options(*_RANKS))]
    return editor.form("参数", show_ranks(servant), fields, lambda values: [values["哪一项"], values["等级"]])


def _skills(editor: Editor, servant: Servant) -> Form:
    def spell(values: Values) -> list[str]:
        return ["技能", values["拿走哪个"] and f"-{values['拿走哪个']}"]

    names = [one.name for one in servant.skills]
    fields = [
        Field("怎么改", "chips", options("加上", *["拿走"] * bool(names)), "加上"),
        pick("拿走哪个", options(*names), only_with=["拿走"]),
        Field("技能", "text", hint="照卡上的写法，如：战斗续行 A。同名的会被替换", only_with=["加上"]),
    ]
    return editor.form("技能", "、".join(names), fields, spell)


def of_card(turn: GrailTurn, name: str) -> Iterator[Form]:
    if turn.state.stage != "lobby" or (servant := card_named(turn, name)) is None:
        return
    editor = Editor(word_for(turn, servant))
    yield _ranks(editor, servant)
    numbers = {word: getattr(servant, field) for field, word in NUMBER_NAMES.items() if word in NUMBER_WORDS}
    yield editor.numbers("数值", numbers)
    yield _skills(editor, servant)
    yield editor.form("宝具", servant.phantasm.name, [Field("换成", "text", hint="照卡上的写法，如：撼山易 A 对军")])
    yield editor.one_of("职阶", servant.servant_class, ServantClass)
    yield editor.line("名字", servant.name)
    yield editor.form("外貌", servant.appearance, [Field("外貌", "text", value=servant.appearance)])
    yield editor.prose("故事", servant.story)
