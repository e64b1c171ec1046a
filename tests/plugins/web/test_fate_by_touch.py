"""A browser-only game of Variation of Fate on phones, from the hall to its ending, with no command typed."""

import re

from tests.support.said import says
from tests.support.touch import FIRST, fill, look, open_game, pick, sit_down

RIDDLES = [("夹在书里，却不是字。", "书签", "目标怕黑"), ("你笑它也笑，却从不出声。", "镜子\n倒影", "目标姓苏")]


def prepare(st, lin):
    pick(lin, "申请能力", "申请", lin.unfold("申请能力").get_by_role("radio").first.input_value(), "重击")
    st.page.reload()
    for question, answers, clue in RIDDLES:
        fill(st, "写一道谜题", "加进剧本", 题面=question, 答案=answers, 线索=clue)
    pick(st, "目标", "保存", "苏晚")
    henchmen = st.unfold("你的使魔")
    henchmen.get_by_label("几名").select_option("1")
    st.press("保存并看胜率", henchmen)
    st.tab("桌面")
    st.press("批准")
    st.press("开始游戏")


def vote(players, name):
    for player in players:
        assert says(look(player, ".scene"), "vof.clue.recap")
        pick(player, "猜目标", "投票", name)


def test_two_players_and_the_st_play_from_the_invitations_to_the_ending(site, touch):
    st = open_game(site, touch, "Variation of Fate", "子夜")
    st.tab("设置")
    lin, su = players = sit_down(touch, st, "阿青", "林秋"), sit_down(touch, st, "小满", "苏晚")
    prepare(st, lin)

    pick(st, "出题", "发出这道题", "所有人")
    assert RIDDLES[0][0] in look(lin, ".scene")
    fill(lin, "回答谜题", "回答", 答案="石头")
    fill(lin, "和大家商量", "记在题目下面", 想法="也许是纸做的")
    riddle = look(su, ".scene")
    assert says(riddle, "vof.page.attempt", text="石头", right=False) and "也许是纸做的" in riddle
    assert RIDDLES[0][0] in riddle and "书签" not in su.text
    fill(su, "回答谜题", "回答", 答案="夹页的卡片")
    assert "夹页的卡片" in look(st, ".scene")
    st.press("判对 #2")
    assert "目标怕黑" in look(lin, ".scene")
    vote(players, "林秋")
    look(st)
    st.press("不扣")

    pick(st, "出题", "发出这道题", "所有人")
    assert "目标怕黑" in look(su, ".scene")
    fill(su, "回答谜题", "回答", 答案="倒影")
    vote(players, "苏晚")

    # With one die against at least seven, it falls to the first blow.
    look(st)
    st.follow(re.compile("^ST$"))
    lives = st.unfold("使魔的 HP")
    lives.get_by_role("spinbutton").fill("1")
    st.press("修改", lives)
    st.tab("桌面")
    for player in players:
        assert says(look(player, ".scene"), "vof.page.battle_rules", siege=True)
        # One of them may have no henchman of the type that can reach it.
        if player.form("攻击").count():
            player.press("就这样打")
            assert says(look(player, ".scene"), "vof.page.chosen") and says(look(player, ".scene"), "vof.page.waiting")
    look(st)
    st.press("就这样打")

    for person in (st, lin, su):
        assert says(look(person, FIRST), "vof.page.result", won=person is not st)
        ending = look(person)
        assert says(ending, "vof.view.verdict", ending="st_beaten", target="苏晚")
        assert says(ending, "vof.tale.deed", fell=True)
