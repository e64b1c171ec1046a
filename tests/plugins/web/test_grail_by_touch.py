"""A browser-only Grail war on phones, from the hall to its ending, with no command typed."""

from playwright.sync_api import expect

from bot.messages import render
from rules.core.text.notices import say
from tests.support.said import said, says
from tests.support.touch import FIRST, fill, look, open_game, pick, sit_down


def order_to_the_docks(players):
    for player in players:
        look(player)
        pick(player, "今天的行动", "提交行动", "区域互动", "码头")
        assert says(player.reply, "grail.order", spot="港区·码头", action="区域互动")


def close_the_day(gm):
    gm.tab("桌面")
    gm.press("现在截止")


def meet(players, stance):
    for player in players:
        assert says(look(player, ".question"), "grail.meeting.question", spot="码头")
        player.press(stance)


def publish(gm, day):
    gm.tab("报告")
    gm.press(f"发布第{day}天")
    assert says(gm.reply, "grail.desk.published", day=day)


def write_and_reply(lin, su):
    lin.tab("人物")
    lin.follow("可传信")
    fill(lin, "写信", "寄出", 写信="明晚码头见。")
    assert "明晚码头见。" in look(su, "#news")
    su.follow("回信")
    fill(su, "写信", "寄出", 写信="不见不散。")
    look(lin)
    expect(lin.page.locator(".thread .prose")).to_have_text(["明晚码头见。", "不见不散。"])
    for player in (lin, su):
        player.tab("现在")


def play_cards(player, *cards):
    look(player)
    for card in cards:
        player.press(card, player.form("自己出招"))
    player.press("出招")
    assert says(player.reply, "grail.declare.recorded", round=1) and " ".join(cards) in player.reply


def test_two_players_and_the_gm_play_from_the_invitations_to_the_ending(site, touch):
    gm = open_game(site, touch, "圣杯小游戏", "冬木")
    gm.tab("设置")
    lin, su = players = sit_down(touch, gm, "阿青", "林秋"), sit_down(touch, gm, "小满", "苏白")
    for player in players:
        pick(player, "设好预设", "保存预设", "部署", "教堂")
    gm.tab("桌面")
    gm.press("开始游戏")
    ((group,),) = site.sql("SELECT group_id FROM games")
    state = site.game_in(group).state
    servants = {state.units[servant.side].name: servant.name for servant in state.servants()}

    order_to_the_docks(players)
    lin.choose(lin.unfold("从者的行动"), "干涉", "机场")
    fill(lin, "从者的行动", "提交行动", 描述="让全城的钟倒着走")
    close_the_day(gm)
    expect(gm.form("裁定 #1")).to_contain_text("让全城的钟倒着走")
    fill(gm, "裁定 #1", "裁定", 结果="钟倒着走了一刻。")
    meet(players, "交谈")
    assert says(look(lin, ".question"), "grail.change.question")
    lin.press(render(say("grail.change.keep")))
    publish(gm, 1)
    assert says(look(lin, "#news"), "grail.report", day=1) and "钟倒着走了一刻。" in lin.text
    assert says(look(su, "#news"), "grail.public_report", day=1) and "林秋" not in look(su)
    write_and_reply(lin, su)

    order_to_the_docks(players)
    close_the_day(gm)
    meet(players, "战斗")
    look(gm)
    gm.follow(servants["林秋"], gm.page.locator(".scene"))
    fill(gm, "生命", "保存", 生命="1")
    assert says(gm.reply, "grail.desk.change", who=servants["林秋"], field="生命", after="1")
    play_cards(su, "迅击", "技击", "力击")
    assert "迅击 技击 力击" in look(su, ".settled") and not su.form("自己出招").count()
    play_cards(lin, "待机", "待机", "待机")
    assert said(look(su), "grail.told.blow", card="迅击")
    publish(gm, 2)

    look(lin)
    assert not lin.form("许愿").count()
    assert says(look(su, ".question"), "grail.wish.question")
    fill(su, "许愿", "许愿", 内容="愿钟不再倒走")

    gm.tab("桌面")
    for person in (gm, su, lin):
        assert says(look(person, FIRST), "grail.reveal.winner", name="苏白", servants=[servants["苏白"]])
        expect(person.page.locator(FIRST).first).to_be_in_viewport()
        assert says(look(person), "grail.reveal.wish", wish="愿钟不再倒走")
