"""Writing, loading, sealing and revealing the script; the starter scenario and its clues."""

import hashlib
import re
from itertools import permutations

import pytest

from bot.packs.faults import PackError
from bot.packs.loading import load_pack, starter_pack
from bot.sandbox.simulation import OPENING
from plugins.vof import RULESET
from rules.core import engine
from rules.core.model.state import Input
from rules.core.ruleset import Turn
from rules.core.text.notices import GM
from rules.vof.model.state import FateState
from rules.vof.riddles.grading import grade
from rules.vof.setup.draft import describe
from tests.support.chat import GROUP
from tests.support.fate import ST, Table, clue_holds
from tests.support.rule_numbers import covers
from tests.support.said import Like, said, says

STARTER = starter_pack(RULESET)
SCRIPT = """
name = "雨夜"
clock = "一支蜡烛"
target = "苏晚"

[[riddles]]
question = "六乘七"
answers = 42
clue = "目标带着伞"
mode = "繪本"
"""


def revealed(text):
    """Each sealed document in a reveal, by its hash."""
    documents = [one["document"] for one in said(text, "vof.script.revealed")]
    return {hashlib.sha256("".join(one.split()).encode()).hexdigest(): one for one in documents}


def seals_in(text):
    return [one["seal"] for key in ("vof.script.opening", "vof.script.resealed") for one in said(text, key)]


@covers("V23 F6")
def test_v23_the_script_is_sealed_at_the_start_and_the_reveal_matches_the_seal():
    table = Table().start()
    (seal,) = seals_in(table.heard[GROUP])
    documents = revealed(table.gm("结束 确认")[GROUP] + table.wait(minutes=5)[GROUP])
    assert list(documents) == [seal]
    for part in ("目标：陆沉", "第2题：后有谁", "答案：鸡蛋/Egg", "线索：目标怕水", "失败扣时：5", "盐："):
        assert part in documents[seal]
    assert seal not in Table(seed="other").start().heard[GROUP]


@covers("V3 F6")
def test_v3_a_change_after_sealing_is_announced_without_its_content():
    table = Table().start(pose="小说")
    assert says(table.gm("谜题 替换 1 先有谁 | 别的")[ST], "vof.script.no_such_riddle", number=1, sealed=True)
    for change in ("目标 林秋", "谜题 替换 2 新题 | 新答案", "谜题 删除 3"):
        heard = table.gm(change)[GROUP]
        assert says(heard, "vof.script.resealed")
        assert not re.search("林秋|新题|新答案", heard)
    edit = Like("vof.edit.changed", name="苏晚", field="DT", old=12, new=10, reason="受惊")
    assert says(table.gm("改 苏晚 DT -2 受惊")[GROUP], "vof.edit.announced", change=edit)
    assert says(table.gm("房规 失败扣时 9")[GROUP], "core.house_changed", name="失败扣时", value="9")
    seals = seals_in(table.heard[GROUP])
    table.gm("结束 确认")
    table.wait(minutes=5)
    assert list(revealed(table.heard[GROUP])) == seals
    assert len(seals) == 4


def test_the_st_looks_up_and_edits_the_books_fields():
    table = Table()
    henchmen = Like("vof.edit.list", items=["力量（Im HP10）", "月（De HP10）", "愚者（iL HP10）"])
    for field, value in [("阵营", "宝剑"), ("行动顺序", 1), ("DT", 20), ("使魔", henchmen)]:
        assert says(table.gm(f"查 林秋 {field}")[ST], "vof.edit.field", field=field, value=value)
    for change in ("DT 很多", "阵营 红心", "行动顺序 14", "使魔 +塔", "魔力 3", "力量 1.5"):
        reply = table.gm(f"改 林秋 {change}")[ST]
        (refusal,) = said(reply, "vof.edit.no_such_field" if change == "魔力 3" else "vof.edit.bad_value")
        assert refusal["example"].startswith(".gm 改")
    table.start(pose="小说")
    assert says(table.gm("改 陆沉 DT 0")[GROUP], "vof.view.verdict", pcs_won=False, ending="target_out_of_time")


@covers("V22")
def test_v22_the_st_says_what_dt_looks_like():
    table = Table()
    table.gm("时钟 一块倒着走的怀表")
    assert says(table.start().heard[GROUP], "vof.script.opening", clock="一块倒着走的怀表")


@covers("V24")
@pytest.mark.parametrize(("rule", "shown"), [("关", False), ("开", True)])
def test_v24_the_number_of_riddles_is_public_only_if_the_st_says_so(rule, shown):
    table = Table().start(f"公开谜题数 {rule}", pose="小说")
    table.aloud("林秋", ".进度")
    heard, total = table.heard[GROUP], 3 if shown else None
    assert says(heard, "vof.script.opening", riddles=total)
    assert [one["total"] for one in said(heard, "vof.riddle.posed")] == [total, total]


@pytest.mark.parametrize("typed", ["只有题面", " | 答案", "题面 | /", "题面 | 答案 | 线索 | 多余"])
def test_a_malformed_riddle_gets_an_example(typed):
    table = Table()
    assert says(table.gm(f"谜题 {typed}")[ST], "vof.script.bad_riddle")
    assert not table.state.draft.riddles


@covers("F13")
def test_a_riddle_may_span_lines_and_too_few_or_cheap_guesses_bring_a_warning():
    table = Table()
    assert says(table.gm("谜题 第一行\n第二行｜甲／乙")[ST], "vof.script.warning", riddles=1, cheap=False)
    table.gm("谜题 再来 | 丙")
    assert not says(table.gm("谜题 又来 | 丁")[ST], "vof.script.warning")
    table.gm("房规 猜错扣时 1")
    assert says(table.gm("剧本")[ST], "vof.script.warning", cheap=True)
    first = table.state.draft.riddles[0]
    assert (first.question, first.answers, first.clue) == ("第一行\n第二行", ["甲", "乙"], "")


def test_a_hosts_script_is_loaded_from_its_file(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "雨夜.toml").write_bytes(SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"))
    table = Table()
    table.host.home, table.host.superusers = tmp_path, [ST]
    assert says(
        table.gm("剧本 ../雨夜")[ST], "vof.script.unknown", names=["子夜图书馆", "零号末班车", "槐荫宅喜宴", "雨夜"]
    )
    assert says(table.gm("剧本 《雨夜》")[ST], "vof.script.draft", target="苏晚")
    assert "重击" in table.ask("林秋", ".申请能力")
    assert "一支蜡烛" in table.gm("开始")[GROUP]
    assert says(table.wait(hours=2)[GROUP], "vof.riddle.posed", mode="绘本", names=["林秋"])
    assert "目标带着伞" in table.aloud("林秋", ".答 ４２")
    assert says(table.vote("苏晚")[GROUP], "vof.guess.right", name="苏晚")


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ("answers = 42", 'answers = [" "]', "answers"),
        ("answers = 42", "", "answers"),
        ("繪本", "漫画", "mode"),
        ("clue", "clew", "clew"),
        ('clock = "一支蜡烛"', "draw = 2", "draw"),
        ('clock = "一支蜡烛"', "st_hp = 18", "st_hp"),
    ],
)
def test_a_faulty_script_names_its_file_and_field(tmp_path, old, new, field):
    path = tmp_path / "雨夜.toml"
    path.write_text(SCRIPT.replace(old, new), "utf-8")
    with pytest.raises(PackError, match=f"雨夜.toml.*{field}"):
        load_pack(RULESET, path)


def test_the_starters_melee_yields_to_the_sts_house_rules():
    table = Table()
    table.gm("房规 混战回合 5")
    assert says(table.gm("剧本 内置")[ST], "vof.script.draft", harmless=True)
    assert says(table.gm("开始")[GROUP], "vof.script.melee", rounds=5, directed=True)
    assert says(Table().gm("开始")[GROUP], "vof.script.melee", rounds=10)


def test_the_lobbys_house_rules_say_that_a_script_may_bring_its_own_melee():
    table = Table()
    listed = table.ask("林秋", ".房规")
    (house,) = said(listed, "core.house", remark=Like("vof.script.house_remark"))
    assert house["rules"][-2:] == [["混战回合", "10"], ["混战操纵", "开"]]
    table.gm("谜题 甲 | 乙")
    assert table.ask("林秋", ".房规") == listed
    table.gm("剧本 内置")
    table.gm("开始")
    (house,) = said(table.ask("林秋", ".房规"), "core.house", remark=None)
    assert house["rules"][-2:] == [["混战回合", "10"], ["混战操纵", "开"]]


def test_no_starter_answer_is_given_away_by_other_text():
    assert len(STARTER.riddles) >= 12
    public = [STARTER.intro, STARTER.clock]
    public += [text for riddle in STARTER.riddles for text in (riddle.question, *riddle.decoys)]
    assert [answer for riddle in STARTER.riddles for answer in riddle.answers if answer in "\n".join(public)] == []


def test_the_candle_riddle_has_one_solution():
    orders = ["".join(order) for order in permutations("红黄蓝白黑")]
    (solution,) = [
        one for one in orders if "红蓝" in one and one.index("黄") - one.index("黑") == 3 and one[-1] != "白"
    ]
    assert grade(solution, next(riddle for riddle in STARTER.riddles if "蜡烛" in riddle.question)) == "exact"


@covers("V25")
@pytest.mark.parametrize("pcs", [3, 4, 5, 7, 13])
@pytest.mark.parametrize("extra", [0, 3])
def test_v25_generated_clues_are_true_and_narrow_the_field_step_by_step(pcs, extra):
    for seed in range(6):
        state, seats = FateState(seed=str(seed)), [f"p{number}x" for number in range(pcs)]

        def give(actor, verb, text="", state=state):
            engine.apply(RULESET, state, STARTER, Input(verb=verb, actor=actor, text=text, at=OPENING))

        for seat in seats:
            give(seat, "join")
            give(seat, "create", seat)
        give("gm", "draw", str(pcs - 2 + extra) if extra else "自动")
        give("gm", "start")
        field = state.pcs
        while state.phase != "battle":
            give("gm", "pose", "小说")
            give(seats[0], "answer", state.current.answers[-1])
            left = [sheet for sheet in field if clue_holds(state.clues[-1].text, sheet)]
            assert state.sheets[state.script.target] in left
            assert len(left) < len(field) or len(field) == 1
            field = left
            give("gm", "close")
        assert (len(state.clues), len(field)) == (max(3, pcs - 2 + extra), 1 if extra or pcs < 5 else 2)


def test_a_script_of_the_sts_own_has_ten_directed_rounds_and_no_warning():
    table = Table()
    table.gm("谜题 甲 | 乙")
    assert says(table.gm("剧本")[ST], "vof.script.draft", harmless=False)
    assert says(table.gm("开始")[GROUP], "vof.script.melee", rounds=10, directed=True)


def test_a_script_may_choose_a_weak_melee_and_is_warned_of(tmp_path):
    (path := tmp_path / "雨夜.toml").write_text(f"melee_rounds = 5\nmelee_directed = false\n{SCRIPT}", "utf-8")
    state = FateState(seed="s")
    state.draft.scenario = load_pack(RULESET, path)
    draft = describe(Turn(RULESET, state, STARTER, OPENING, GM))
    assert draft == Like("vof.script.draft", harmless=True, melee=Like("vof.script.melee", rounds=5, directed=False))
