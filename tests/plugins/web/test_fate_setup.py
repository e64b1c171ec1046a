"""Making a character, writing the script and changing a sheet, on the pages of Variation of Fate."""

import pytest

from rules.core.model.state import Input
from rules.core.text.notices import GM
from rules.vof.model.pack import Riddle, Scenario
from tests.support.chat import GROUP
from tests.support.fate import ST, Table
from tests.support.said import says
from tests.support.screen import Seated

AWKWARD = ["· 删除 1", "无", "替换 1 甲 | 乙；\n.gm 结束", "自动"]


def upload(table, **riddle):
    script = Scenario(name="雨夜", riddles=[Riddle(question="何物", answers=["雨"]), Riddle(**riddle)])
    game_id = table.game_in(GROUP).id
    with table.host.session(table.now) as session:
        game = session.game(game_id)
        session.apply(game, Input(verb="load_scenario", actor=GM, text=script.model_dump_json(), at=table.now))


def test_a_newcomer_names_a_character_keeps_some_henchmen_and_asks_for_abilities():
    table = Table()
    table.group("新人", ".报名")
    new, st = Seated(table, "新人"), Seated(table, ST)
    new.submit("建立角色", 角色名="白 医生")
    first, second, _ = [one.name for one in table.sheet("白 医生").henchmen]
    dt = table.sheet("白 医生").dt
    new.submit("保留使魔", 带哪几名=[first, second])
    new.submit("保留使魔")
    assert table.sheet("白 医生").dt == dt + 1
    new.submit("申请能力", 给哪名使魔=first, 能力="重击", 另起个名字="狮子 吼")
    new.submit("申请能力", 给哪名使魔=first, 能力="（自创）", 名字="治疗", 时机="被动", 效果="主动 重击")
    new.submit("申请能力", 给哪名使魔=second, 能力="变形")
    st.submit("白 医生 申请「狮子 吼」", 判定值="33", 强度="7")
    assert says(st.submit("驳回申请", 哪一项="3", 理由="· 太强"), "vof.ability.rejected", reason="· 太强")
    roar, own = table.sheet("白 医生").henchmen[0].abilities
    assert (roar.effect, roar.threshold, roar.power, roar.request) == ("damage", 33, 7, None)
    assert (own.name, own.effect, own.passive, own.text) == ("治疗", "free", True, "主动 重击")
    new.submit("撤销能力", 哪一项="狮子 吼")
    assert table.sheet("白 医生").henchmen[0].abilities == [own]


def test_approving_all_approves_none_that_the_page_did_not_show():
    table = Table()
    table.private("林秋", ".申请能力 1 重击\n.申请能力 2 变形")
    st = Seated(table, ST)
    assert not says(st.read(), "vof.ability.requests"), "each is listed once, with its form"
    kept = st.forms()["批准全部能力"]
    table.private("苏晚", ".申请能力 1 重击")
    assert says(st.submit(kept), "web.stale")


@pytest.mark.parametrize("words", AWKWARD)
def test_the_script_is_taken_word_for_word(words):
    table = Table()
    st = Seated(table, ST)
    st.submit("写一道谜题", 题面=words, 答案="甲|乙\n丙", 线索=words)
    st.submit("写一道谜题", 题面=words, 答案="丁")
    for title in ("开场白", "PC 获胜的结局", "ST 获胜的结局"):
        st.submit(title, 内容=words)
    st.submit("时钟", **{"DT 在故事里的样子": words})
    draft = table.state.draft
    assert draft.riddles == [
        Riddle(question=words, answers=["甲|乙", "丙"], clue=words),
        Riddle(question=words, answers=["丁"]),
    ]
    assert [draft.clock, *table.state.own_words.values()] == [words] * 4


def test_a_riddle_is_rewritten_or_deleted_but_not_from_a_page_whose_numbers_have_shifted():
    table = Table()
    st = Seated(table, ST)
    for question in "甲乙丙":
        st.submit("写一道谜题", 题面=question, 答案="一")
    kept = st.forms()
    st.submit("删除谜题", 哪一道="1")
    assert says(st.submit(kept["删除谜题"], 哪一道="1"), "web.stale")
    assert says(st.submit(kept["改第1题"], 答案="二"), "web.stale")
    st.submit("改第2题", 答案="二")
    assert [(one.question, one.answers) for one in table.state.draft.riddles] == [("乙", ["一"]), ("丙", ["二"])]


def test_a_sealed_riddle_that_is_saved_unchanged_stays_as_its_file_had_it():
    table = Table()
    upload(table, question="多快", answers=["km/h"], passage="风停了")
    table.gm("开始")
    table.gm("出题 小说")
    st, script = Seated(table, ST), table.state.script
    assert "改第1题" not in st.forms()
    st.submit("改第2题")
    assert table.state.script == script
    st.submit("改第2题", 线索="目标怕风")
    assert table.state.script.riddles[1] == script.riddles[1].model_copy(update={"clue": "目标怕风"})


def test_a_story_that_comes_with_the_game_replaces_an_upload_only_once_confirmed():
    table = Table()
    st = Seated(table, ST)
    st.submit("选用自带的剧本")
    earlier, name = st.forms()["选用自带的剧本"], table.state.draft.scenario.name
    assert not earlier.form.confirm
    upload(table, question="多快", answers=["km/h"])
    assert says(st.submit(earlier), "web.stale") and table.state.draft.scenario.name == "雨夜"
    assert "雨夜" in st.forms()["选用自带的剧本"].form.confirm
    st.submit("选用自带的剧本", 剧本=name)
    assert table.state.draft.scenario.name == name


def test_the_st_sets_the_draw_the_target_and_the_henchmen_and_takes_an_ending_back():
    table = Table()
    st = Seated(table, ST)
    st.submit("题数", 从题库抽几道="2")
    st.submit("目标", 谁是目标="苏晚")
    st.submit("你的使魔", 几名="2", **{"每名的 HP": "9"})
    st.submit("给你的使魔加能力", 给哪名使魔="2", 能力="（自创）", 名字="雾", 判定值="20", 效果="遮住 30")
    st.submit("ST 获胜的结局", 内容="完")
    st.submit("ST 获胜的结局", 内容="")
    for title in ("题数", "目标", "你的使魔"):
        st.submit(title)
    st.submit("开始游戏")
    state = table.state
    assert (len(state.script.riddles), state.script.target, state.own_words) == (2, table.sheet("苏晚").seat, {})
    assert [[(one.text, one.threshold) for one in own.abilities] for own in state.st.henchmen] == [
        [],
        [("遮住 30", 20)],
    ]
    assert [one.hp for one in state.st.henchmen] == [9, 9]


def test_the_st_taps_a_character_to_read_and_change_them():
    table = Table()
    table.private("林秋", ".申请能力 1 重击")
    table.gm("批准 全部")
    table.start()
    st, before = Seated(table, ST), table.sheet("林秋")
    who = f"person/{before.seat}"
    assert f"of={who}" in st.html("overview") and says(st.read("overview", of=who), "vof.sheet.whole", name="林秋")
    edits = [title for title, shown in st.forms(who).items() if shown.command == "gm 改"]
    for title in edits:
        st.submit(title, who)
        assert st.accepted, title
    assert len(edits) == 9 and table.sheet("林秋") == before
    assert says(st.submit("DT", who, 改为="7", 理由="3 次犯规"), "vof.edit.changed", new=7, reason="3 次犯规")
    st.submit("使魔的 HP", who, 哪名使魔="月", **{"月的 HP": "4"})
    st.submit("使魔的种类", who, 力量的种类="幻")
    st.submit("换使魔", who, 带哪几名=["力量", "月"], 理由="塔")
    st.submit("能力「重击」", who, 怎么改="已用")
    st.submit("名字", who, 改为="林 小秋")
    sheet = table.sheet("林 小秋")
    assert [(one.name, one.kind, one.hp) for one in sheet.henchmen] == [("力量", "iL", 10), ("月", "De", 4)]
    assert (sheet.dt, sheet.henchmen[0].abilities[0].uses) == (7, 1)
    st.submit("使魔的 HP", f"person/{GM}", 哪名使魔="HP", **{"每一名的 HP": "3"})
    assert [one.hp for one in table.state.st.henchmen] == [3, 3, 3]


def test_a_pc_cannot_open_the_sts_page():
    table = Table().start()
    assert not says(Seated(table, "林秋").read("board", of=f"person/{GM}"), "vof.sheet.henchman")
