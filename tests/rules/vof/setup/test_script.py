"""Writing, loading, sealing and revealing the script; the starter scenario and its clues."""

import hashlib
import re
from itertools import permutations

import pytest

from bot.messages import render, sources
from bot.packs.loading import PackError, load_pack, starter_pack
from bot.sandbox.simulation import OPENING
from plugins.vof import RULESET
from rules.core import engine
from rules.core.model.state import Input
from rules.vof.model.answers import matches
from rules.vof.model.state import FateState
from rules.vof.model.tables import CAMP_NAMES
from tests.support.chat import GROUP
from tests.support.fate import ST, Table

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
    """Each sealed document in a reveal, hashed as the guide says."""
    text = re.sub(r"（续 \d+/\d+）", "", text)
    documents = re.findall(r"—— 封存的剧本.*? ——(.*?)—— 以上", text, re.S)
    return {hashlib.sha256("".join(one.split()).encode()).hexdigest(): one for one in documents}


def test_v23_the_script_is_sealed_at_the_start_and_the_reveal_matches_the_seal():
    table = Table().start()
    (seal,) = re.findall(r"剧本封印：(\w+)", table.heard[GROUP])
    documents = revealed(table.gm("结束 确认")[GROUP] + table.wait(minutes=5)[GROUP])
    assert list(documents) == [seal]
    for part in ("目标：陆沉", "第2题：后有谁", "答案：鸡蛋/Egg", "线索：目标怕水", "失败扣时：5", "盐："):
        assert part in documents[seal]
    assert seal not in Table(seed="other").start().heard[GROUP]


def test_v3_a_change_after_sealing_is_announced_without_its_content():
    table = Table().start(pose="小说")
    assert "不能改" in table.gm("谜题 替换 1 先有谁 | 别的")[ST]
    for change in ("目标 林秋", "谜题 替换 2 新题 | 新答案", "谜题 删除 3"):
        heard = table.gm(change)[GROUP]
        assert "公告：ST 在封存后" in heard
        assert not re.search("林秋|新题|新答案", heard)
    assert "公告：ST 已修改 苏晚 的DT：12 → 10（受惊）" in table.gm("改 苏晚 DT -2 受惊")[GROUP]
    assert "失败扣时：9" in table.gm("房规 失败扣时 9")[GROUP]
    seals = re.findall(r"剧本封印：(\w+)", table.heard[GROUP])
    table.gm("结束 确认")
    table.wait(minutes=5)
    assert list(revealed(table.heard[GROUP])) == seals
    assert len(seals) == 4


def test_the_st_looks_up_and_edits_the_books_fields():
    table = Table()
    for field, value in [("阵营", "宝剑"), ("行动顺序", "1"), ("DT", "20"), ("使魔", "力量（Im HP10）、月")]:
        assert f"{field}：{value}" in table.gm(f"查 林秋 {field}")[ST]
    for change in ("DT 很多", "阵营 红心", "行动顺序 14", "使魔 +塔", "魔力 3", "力量 1.5"):
        assert "例：.gm 改" in table.gm(f"改 林秋 {change}")[ST]
    table.start(pose="小说")
    assert "ST 胜利" in table.gm("改 陆沉 DT 0")[GROUP]


def test_v22_the_st_says_what_dt_looks_like():
    table = Table()
    table.gm("时钟 一块倒着走的怀表")
    assert "DT：一块倒着走的怀表" in table.start().heard[GROUP]


@pytest.mark.parametrize(("rule", "shown"), [("关", False), ("开", True)])
def test_v24_the_number_of_riddles_is_public_only_if_the_st_says_so(rule, shown):
    table = Table().start(f"公开谜题数 {rule}", pose="小说")
    table.aloud("林秋", ".进度")
    assert ("共 3" in table.heard[GROUP]) is shown


@pytest.mark.parametrize("typed", ["只有题面", " | 答案", "题面 | ？", "题面 | 答案 | 线索 | 多余"])
def test_a_malformed_riddle_gets_an_example(typed):
    table = Table()
    assert "例：.gm 谜题" in table.gm(f"谜题 {typed}")[ST]
    assert not table.state.draft.riddles


def test_a_riddle_may_span_lines_and_too_many_bring_a_warning():
    table = Table()
    assert "排除" not in table.gm("谜题 第一行\n第二行｜甲／乙")[ST]
    assert "光靠排除" in table.gm("谜题 再来 | 丙")[ST]
    first = table.state.draft.riddles[0]
    assert (first.question, first.answers, first.clue) == ("第一行\n第二行", ["甲", "乙"], "")


def test_a_hosts_script_is_loaded_from_its_file(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "雨夜.toml").write_bytes(SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"))
    table = Table()
    table.host.home = tmp_path
    assert "可选：子夜图书馆、雨夜" in table.gm("剧本 ../雨夜")[ST]
    assert "目标：苏晚" in table.gm("剧本 《雨夜》")[ST]
    assert "重击" in table.ask("林秋", ".申请能力")
    assert "一支蜡烛" in table.gm("开始")[GROUP]
    assert "由 林秋 作答" in table.wait(hours=2)[GROUP]
    assert "目标带着伞" in table.aloud("林秋", ".答 ４２")
    assert "猜对了" in table.vote("苏晚")[GROUP]


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ("answers = 42", 'answers = ["？"]', "answers"),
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
    assert "一直不猜就能赢" in table.gm("剧本 内置")[ST]
    assert "混战 5 回合，ST 每回合可以操纵" in table.gm("开始")[GROUP]
    assert "混战 10 回合" in Table().gm("开始")[GROUP]


def test_the_lobbys_house_rules_say_that_a_script_may_bring_its_own_melee():
    table = Table()
    listed = table.ask("林秋", ".房规")
    assert "混战回合：5\n混战操纵：关\n剧本可以自带" in listed
    table.gm("谜题 甲 | 乙")
    assert table.ask("林秋", ".房规") == listed
    table.gm("剧本 内置")
    table.gm("开始")
    assert table.ask("林秋", ".房规").endswith("混战回合：10\n混战操纵：开")


def test_no_starter_answer_is_given_away_by_other_text():
    assert len(STARTER.riddles) >= 12
    public = [STARTER.intro, STARTER.clock, *(text for key, text in sources().items() if key.startswith("vof."))]
    public += [text for riddle in STARTER.riddles for text in (riddle.question, *riddle.decoys)]
    assert [answer for riddle in STARTER.riddles for answer in riddle.answers if answer in "\n".join(public)] == []


def test_the_candle_riddle_has_one_solution():
    orders = ["".join(order) for order in permutations("红黄蓝白黑")]
    (solution,) = [
        one for one in orders if "红蓝" in one and one.index("黄") - one.index("黑") == 3 and one[-1] != "白"
    ]
    assert matches(solution, next(riddle for riddle in STARTER.riddles if "蜡烛" in riddle.question).answers)


def holds(clue, sheet):
    """Reads a clue's words as a player would."""
    kinds = [{"Im": "攻", "De": "防", "iL": "幻"}[one.kind] for one in sheet.henchmen]
    readings = {
        r"(不?)属于(\w+)阵营": lambda value: CAMP_NAMES[sheet.camp] == value,
        r"行动顺序(不?)是 (\d+)": lambda value: sheet.order == int(value),
        r"行动顺序(不?)大于 (\d+)": lambda value: sheet.order > int(value),
        r"行动顺序()是(.)数": lambda value: "偶奇"[sheet.order % 2] == value,
        r"DT (不?)高于 (\d+)": lambda value: sheet.dt > int(value),
        r"DT ()是(.)数": lambda value: "偶奇"[sheet.dt % 2] == value,
        r"使魔里(没?)有「(\w+)」": lambda value: value in [one.name for one in sheet.henchmen],
        r"目标(没?)有「(.)」类": lambda value: value in kinds,
        r"()「(.)」类使魔至少有两名": lambda value: kinds.count(value) >= 2,
        r"()「(.)」类使魔不到两名": lambda value: kinds.count(value) < 2,
    }
    (truth,) = [read(found[2]) != bool(found[1]) for form, read in readings.items() if (found := re.search(form, clue))]
    return truth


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
            left = [sheet for sheet in field if holds(render(state.clues[-1].text), sheet)]
            assert state.sheets[state.script.target] in left
            assert len(left) < len(field) or len(field) == 1
            field = left
            give("gm", "close")
        assert (len(state.clues), len(field)) == (pcs - 2 + extra, 1 if extra else 2)
