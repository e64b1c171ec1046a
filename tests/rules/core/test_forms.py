"""A form's fields reach a reader as fields."""

import pytest

from rules.core.forms import Field, Form, fixed, options, plain_form
from rules.core.syntax import for_player
from rules.core.text.filled import Filled
from rules.core.text.typed import CANCEL, Cursor, whole

PROSE = ["· 第一条", "，然后", "取消", "3 个人", "　　缩进\n\n.gm 结束 确认", "甲 | 乙；丙", "。"]


@pytest.mark.parametrize("prose", PROSE)
def test_prose_has_no_keywords_and_is_handed_over_whole(prose):
    cursor = Cursor(Filled.of(["码头", "部署"], prose))
    assert (cursor.take_word(["码头"]), cursor.word()) == ("码头", "部署")
    assert (cursor.take(CANCEL), cursor.number(), cursor.match("."), cursor.done) == (None, None, None, False)
    assert cursor.rest() == prose and whole(cursor.rest(), CANCEL) is None
    assert cursor.word() == prose and cursor.done


def test_a_name_does_not_span_two_fields():
    names = ["林 秋", "林"]
    assert Cursor("林 秋 生命").take_word(names) == "林 秋"
    assert Cursor(Filled.of(["林", "秋", "生命"])).take_word(names) == "林"
    assert Cursor(Cursor(Filled.of(["林 秋", "生命"])).rest()).take_word(names) == "林 秋"


def test_empty_fields_spell_nothing():
    days = Field("几天", "number", prefix="持续", suffix="天")
    form = Form("效果", [fixed("林秋"), days, Field("说明", "text", prefix="说明")])
    assert form.argument(["林秋", "", ""]) == "林秋"
    filled = form.argument(["林秋", "3", "冷"])
    assert (filled, filled.prose_at, filled.values["几天"]) == ("林秋 持续 3天 说明 冷", 12, "3")


def test_a_plain_form_has_the_fields_of_its_usage():
    syntax = for_player("悬赏", usage="<对象> 生|死 [理由]", help="", topic="")
    assert plain_form(syntax).fields == [
        Field("对象", "line"),
        Field("选一项", "chips", options("生", "死")),
        Field("理由", "text", required=False),
    ]
