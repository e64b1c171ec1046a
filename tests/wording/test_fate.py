"""Variation of Fate, where the words themselves matter."""

import hashlib
import re

import pytest

from bot.messages import render, sources
from bot.packs.loading import starter_packs
from plugins.vof import RULESET
from rules.core.text.notices import say
from rules.vof.model.tables import CAMP_NAMES
from tests.support.chat import GROUP
from tests.support.fate import ST, Table, attacked, clue_holds, siege_with_abilities
from tests.support.rule_numbers import covers
from tests.support.said import says


def test_v29_the_opening_says_how_the_st_wins():
    assert "目标的 DT 归零，ST 就赢了" in Table().start().heard[GROUP]


@pytest.mark.parametrize(
    ("ending", "pcs_won", "words"),
    [
        ("target_out_of_time", False, "ST 胜利！目标的 DT 归零"),
        ("st_beaten", True, "PC 胜利！ST 的使魔全部倒下"),
        ("pcs_beaten", False, "ST 胜利！PC 全员阵亡"),
        ("stalemate", False, "ST 胜利！围攻久久没有造成伤害"),
        ("target_survived", True, "PC 胜利！回合用尽"),
        ("target_died", False, "ST 胜利！目标在混战中阵亡"),
    ],
)
def test_a_verdict_says_who_won_and_why(ending, pcs_won, words):
    assert words in render(say("vof.view.verdict", ending=ending, pcs_won=pcs_won, target="陆沉", epilogue=""))


def test_a_sheets_dice_show_the_last_order_die_and_count_the_ties():
    order = {"order_dice": [9, 9, 11], "card": "Queen", "order": 2}
    rest = {"camp_die": 3, "camp": "宝剑", "dt_dice": [1, 2, 3, 4], "raw": 20, "arcana": [5], "names": ["皇帝"]}
    shown = render(say("vof.sheet.dice", **order, **rest))
    for words in ("1D13=11 → Queen，", "重掷过 2 次", "4D6+10=1+2+3+4+10=20"):
        assert words in shown


def test_a_roll_shows_its_dice_its_bonus_if_any_and_its_total():
    who = {"name": "林秋", "own": "力量", "how": "chosen", "roll": [7, 2, 25]}
    attack = say("vof.fight.attack", enemy="ST", target="塔", defence=[5, 0, 18], **who)
    assert "攻 7D6+2=25，防 5D6=18" in render(attack)
    use = say("vof.fight.ability", ability="重击", threshold=21, success=True, **who)
    assert "7D6+2=25，判定值 21：成功" in render(use)


def test_the_triangle_is_explained_from_the_attackers_side():
    refusal = say("vof.battle.triangle", own="力量", target="恋人", kinds=["攻", "防", "幻"])
    assert "力量是「攻」，只能打「防」" in render(refusal)


def test_a_choice_and_a_queues_receipt_can_be_copied_into_a_command():
    table = siege_with_abilities()
    lines = table.ask("苏晚", ".排队 太阳 塔，重击 恋人，变形 攻").splitlines()[1:-1]
    queue = table.sheet("苏晚").queue
    table.private("苏晚", ".排队 清空")
    table.private("苏晚", ".排队 " + "\n".join(lines))
    assert (len(queue), table.sheet("苏晚").queue) == (3, queue)
    choice = re.search(r"^1\. (.*)", table.ask("林秋", ".待办"), re.M)[1]
    table.aloud("林秋", f".攻击 {choice}")
    table.others_pass()
    assert attacked(table.dice(), "林秋 力量 ST 塔")


@pytest.mark.parametrize(
    ("user", "typed", "receipt"),
    [(ST, ".gm 谜题 只有题面", "vof.script.riddle_written"), ("林秋", ".保留 0", "vof.sheet.kept")],
)
def test_the_example_in_a_refusal_can_be_typed_as_shown(user, typed, receipt):
    table = Table()
    example = re.search("例：(.*)", table.ask(user, typed))[1]
    assert says(table.ask(user, example), receipt)


def test_a_hint_spells_out_the_sts_command():
    table = Table().start(pose="小说")
    table.group("苏晚", ".答 生鸡蛋")
    assert ".gm 判对 1" in table.ask(ST, ".gm 判对")
    assert ".gm 战术" in table.ask(ST, ".战术 集火")
    assert ".gm 攻击" in table.aloud(ST, ".攻击 塔 林秋 月")
    assert ".gm" not in table.aloud(ST, ".猜 林秋")


@covers("V23 F6")
def test_v23_a_reveal_cut_out_as_the_guide_says_matches_its_seals():
    table = Table().start(pose="小说")
    for change in ("目标 林秋", "谜题 替换 2 新题 | 新答案", "谜题 删除 3", "结束 确认"):
        table.gm(change)
    table.wait(minutes=5)
    text = re.sub(r"（续 \d+/\d+）", "", table.heard[GROUP])
    documents = re.findall(r"—— 封存的剧本.*? ——(.*?)—— 以上", text, re.S)
    hashes = [hashlib.sha256("".join(one.split()).encode()).hexdigest() for one in documents]
    assert (len(hashes), hashes) == (4, re.findall(r"剧本封印：(\w+)", text))


def test_no_message_gives_away_a_starter_answer():
    words = "\n".join(text for key, text in sources().items() if key.startswith("vof."))
    riddles = [riddle for story in starter_packs(RULESET) for riddle in story.riddles]
    # A single character turns up in other words, as 超 does in 超时.
    assert [one.answers[0] for one in riddles if one.answers[0][1:] and one.answers[0] in words] == []


def as_read(clue, sheet):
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


@covers("V25")
def test_v25_a_clues_words_say_what_it_means():
    table = Table()
    table.gm("改 苏晚 使魔 太阳 皇帝 节制")
    table.gm("改 陆沉 使魔 祭司")
    values = {"camp": "宝剑", "order": 2, "order_within": 2, "order_odd": "", "dt_within": 17, "dt_odd": ""}
    values |= {"arcanum": "月", "kind": "攻", "pair": "攻"}
    sheets = table.state.pcs
    for key, value in values.items():
        for truth in (True, False):
            clue = say(f"vof.clue.{key}", who="", value=value, truth=truth)
            read = [as_read(render(clue), sheet) for sheet in sheets]
            assert read == [clue_holds(clue, sheet) for sheet in sheets], clue
            assert set(read) == {True, False}, clue
