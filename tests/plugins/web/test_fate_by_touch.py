"""A browser-only game of Variation of Fate on phones, from the hall to its ending, with no command typed."""

from tests.support.browser import PHONE
from tests.support.said import says
from tests.support.site import words_in

RIDDLES = [("夹在书里，却不是字。", "书签", "目标怕黑"), ("你笑它也笑，却从不出声。", "镜子\n倒影", "目标姓苏")]


def look(person, part=".scene"):
    """As the page is now. Others have moved since it was drawn."""
    person.page.reload()
    return words_in(person.page.locator(part).first.inner_html())


def fill(person, title, button, **fields):
    form = person.unfold(title)
    for label, value in fields.items():
        form.locator(f"[name='_{label}']").fill(value)
    person.press(button, form)


def pick(person, title, button, *chips):
    form = person.unfold(title)
    person.choose(form, *chips)
    person.press(button, form)


def open_game(site, visit):
    host = visit(site.hall.address, PHONE)
    host.choose(host.page, "Variation of Fate")
    host.page.get_by_label("团名").fill("子夜")
    host.press("开团")
    host.press("复制链接", host.page.locator("#reply"))
    return visit(host.clipboard, PHONE)


def sit_down(visit, st, nickname, character):
    st.press("邀请玩家")
    st.press("复制链接", st.page.locator(".invitation").last)
    player = visit(st.clipboard, PHONE)
    player.page.get_by_label("你的昵称").fill(nickname)
    player.page.get_by_role("button", name="入座").click()
    player.page.get_by_label("角色名").fill(character)
    player.press("建卡")
    return player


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
        assert says(look(player), "vof.clue.recap")
        pick(player, "猜目标", "投票", name)


def test_two_players_and_the_st_play_from_the_invitations_to_the_ending(site, visit):
    st = open_game(site, visit)
    st.tab("设置")
    lin, su = players = sit_down(visit, st, "阿青", "林秋"), sit_down(visit, st, "小满", "苏晚")
    prepare(st, lin)

    pick(st, "出题", "发出这道题", "所有人")
    assert RIDDLES[0][0] in look(lin)
    fill(lin, "回答谜题", "回答", 答案="石头")
    fill(lin, "和大家商量", "记在题目下面", 想法="也许是纸做的")
    riddle = look(su)
    assert says(riddle, "vof.page.attempt", text="石头", right=False) and "也许是纸做的" in riddle
    assert RIDDLES[0][0] in riddle and "书签" not in su.text
    fill(su, "回答谜题", "回答", 答案="夹页的卡片")
    assert "夹页的卡片" in look(st)
    st.press("判对 #2")
    assert "目标怕黑" in look(lin)
    vote(players, "林秋")
    look(st)
    st.press("不扣")

    pick(st, "出题", "发出这道题", "所有人")
    assert "目标怕黑" in look(su)
    fill(su, "回答谜题", "回答", 答案="倒影")
    vote(players, "苏晚")

    # With one die against at least seven, it falls to the first blow.
    look(st)
    st.page.get_by_role("link", name="ST", exact=True).first.click()
    st.page.locator(".back").wait_for()
    lives = st.unfold("使魔的 HP")
    lives.get_by_role("spinbutton").fill("1")
    st.press("修改", lives)
    st.tab("桌面")
    for player in players:
        assert says(look(player), "vof.page.battle_rules", siege=True)
        # One of them may have no henchman of the type that can reach it.
        if player.form("攻击").count():
            player.press("就这样打")
            assert says(look(player), "vof.page.chosen") and says(look(player), "vof.page.waiting")
    look(st)
    st.press("就这样打")

    for person in (st, lin, su):
        assert says(look(person, ".result"), "vof.page.result", won=person is not st)
        ending = look(person, "main")
        assert says(ending, "vof.view.verdict", ending="st_beaten", target="苏晚")
        assert says(ending, "vof.tale.deed", fell=True)
