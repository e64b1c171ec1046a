"""A battle and an ending on the first screen, played with the forms alone."""

import pytest

from rules.core import ruleset
from rules.core.dice import throw
from tests.support.desk import gm, rolls
from tests.support.grail import GM, IDLE, NAMES, choose, war
from tests.support.said import said, says
from tests.support.screen import Seated
from tests.support.site import words_in

GUARD = {"第一轮": "防御", "第二轮": "防御", "第三轮": "防御"}
BASICS = {"第一轮": "迅击", "第二轮": "技击", "第三轮": "力击"}


def battle(players="甲乙", fighting=None):
    chat = war(players, course=False)
    names = " ".join(NAMES[one] for one in fighting or players)
    assert says(chat.ask(GM, f".gm 开战 {names}"), "grail.desk.battle_started")
    return chat, *(Seated(chat, one) for one in players)


def pair(chat, player):
    state = chat.state
    master = next(unit for unit in state.units.values() if unit.name == NAMES[player])
    return master, state.servant_of(master.id)


def scenes(page):
    with page.reader() as reader:
        return reader.screen.scenes(reader.turn)


def field(page, title, label):
    return next(one for one in page.forms()[title].form.fields if one.label == label)


@pytest.fixture
def loaded(monkeypatch):
    """By a part of a roll's key: what it comes up as."""
    faces = {"/confirm/": 100}

    def thrown(seed, key, sides, chance, forced, count=1):
        return throw(seed, key, sides, chance, next((faces[part] for part in faces if part in key), forced), count)

    monkeypatch.setattr(ruleset, "throw", thrown)
    return faces


def test_three_cards_leave_the_retreat_to_the_saved_tactics(loaded):
    chat, lin, su = battle()
    chat.ask("甲", ".战术 撤退 30")
    _, servant = pair(chat, "甲")
    chat.ask(GM, f".gm 改 {servant.name} 生命 {servant.max_life // 5}")
    assert "生命低于30%时撤退" in lin.read()
    assert says(lin.submit("自己出招", **BASICS), "grail.declare.recorded", tactic=None)
    su.submit("自己出招", **GUARD)
    assert says(chat.ask("甲", ".战报"), "grail.battle.retreats", who=f"林秋、{servant.name}")


def test_the_view_stays_with_what_was_chosen_which_can_be_changed_until_the_round_is_played(loaded):
    _, lin, su = battle()
    unanswered = scenes(su)
    lin.submit("自己出招", **BASICS, 这一回合之后="求援")
    assert says(lin.read(), "grail.scene.chosen", plays="迅击 技击 力击", tactic="求援")
    assert says(lin.read(), "grail.scene.waiting") and scenes(su) == unanswered
    kept = lin.forms()["改招"]
    assert says(lin.submit(kept, 第二轮="防御"), "grail.declare.recorded", plays="迅击 防御 力击", tactic="求援")
    su.submit("自己出招", **GUARD)
    assert "第2回合" in scenes(lin)[0].title and not says(lin.read(), "grail.scene.waiting")
    assert [one["card"] for one in said(lin.read(), "grail.battle.blow")] == ["迅击", "力击"]
    assert says(lin.submit(kept, **GUARD), "web.stale")
    hand = {card.label: card.value for card in lin.forms()["自己出招"].form.cards}
    assert (hand["迅击"], hand["技击"], hand["力击"]) == ("", "技击", "")


def test_an_enemy_is_shown_by_look_and_condition_alone(loaded):
    chat, lin, _ = battle()
    _, theirs = pair(chat, "乙")
    enemy, own = scenes(lin)[0].camps
    assert [(one.badge, one.gauges) for one in enemy.figures] == [("无伤", ())] * 2
    assert own.figures[0].gauges[0].now == pair(chat, "甲")[1].life
    assert not any(secret in lin.read() for secret in ("苏白", theirs.name, theirs.phantasm))
    (overseen,) = scenes(Seated(chat, GM))
    assert theirs.life in [one.gauges[0].now for camp in overseen.camps for one in camp.figures]


def test_a_side_that_is_not_in_a_battle_sees_none():
    _, _, _, shen = battle("甲乙丙", fighting="甲乙")
    assert not scenes(shen) and shen.forms()["令咒"].form.section == "now"


def test_cards_say_what_they_do():
    _, lin, _ = battle()
    # The book's 技击.
    assert says(lin.read(), "glossary.grail.card", speed=2, hits=1, share=120, guard=30)


def test_a_seal_in_mid_round_shows_at_once_and_a_second_tap_spends_no_other():
    chat, lin, _ = battle()
    _, servant = pair(chat, "甲")
    chat.ask(GM, f".gm 改 {servant.name} 魔力 0")
    assert servant.phantasm not in [card.value for card in lin.forms()["自己出招"].form.cards]
    assert [one.value for one in field(lin, "令咒", "用途").options] == ["强化", "回魔", "强制"]
    kept = lin.forms()["令咒"]
    lin.submit(kept, 用途="回魔")
    shown, master = scenes(lin)[0].camps[-1].figures
    assert (shown.gauges[1].now, master.badge) == (servant.max_mana, "令咒 2")
    assert servant.phantasm in [card.value for card in lin.forms()["自己出招"].form.cards]
    assert not says(words_in(lin.html().partition('class="scene"')[2].partition('id="news"')[0]), "grail.told.vitals")
    assert says(lin.submit(kept, 用途="强化"), "web.stale") and pair(chat, "甲")[0].seals == 2


@pytest.mark.parametrize("words", ["· 从者，退下；别回头|走", "强化\n.gm 结束 确认"])
def test_a_seals_command_arrives_word_for_word(words):
    chat = war()
    Seated(chat, "甲").submit("令咒", 用途="强制", 命令=words)
    assert [case.summary.facts["text"] for case in chat.state.cases] == [words]


def test_in_a_melee_each_beat_can_have_its_own_target(loaded):
    chat, lin, _, _ = battle("甲乙丙")
    assert says(lin.submit("自己出招", **BASICS), "web.left_empty")
    known = chat.state.sides[pair(chat, "甲")[0].id].known
    (_, first), (_, second) = pair(chat, "乙"), pair(chat, "丙")
    lin.submit("自己出招", **BASICS, 目标=f"{known[first.id].number}号", 第二轮打=f"{known[second.id].number}号")
    assert field(lin, "改招", "第二轮打").value == f"{known[second.id].number}号"
    for player in "乙丙":
        chat.ask(player, f".出招 {IDLE}")
    blows = said(chat.ask("丙", ".战报 详细"), "grail.battle.blow", whom=second.name)
    assert [one["card"] for one in blows] == ["技击"]


def test_two_who_pick_on_a_third_are_shown_to_stand_together_for_that_alone():
    chat = war("甲乙丙", course=False)
    for player in "甲乙丙":
        chat.ask(player, ".行动 公园 区域互动")
    chat.ask(GM, ".gm 截止")
    for player, stance in zip("甲乙丙", ("战斗", "战斗", "离开"), strict=True):
        choose(chat, player, "grail.meeting.stance", stance=stance)
    assert [camp.name for camp in scenes(Seated(chat, "甲"))[0].camps] == ["对手", "暂时联手（对手相同）", "你方"]


def test_a_round_that_a_forced_roll_changes_is_marked_before_it_is_told_again():
    chat = war("甲乙丙", course=False)
    chat.ask("丙", ".行动 机场 部署")
    for player in "甲乙":
        chat.ask(player, ".行动 公园 区域互动")
    chat.ask(GM, ".gm 截止")
    for player in "甲乙":
        choose(chat, player, "grail.meeting.stance", stance="战斗")
    chat.ask("甲", ".出招 待机 待机 待机 继续"), chat.ask("乙", ".出招 待机 待机 待机 撤退")
    retreat = rolls(chat, 1)[-1]["number"]
    gm(chat, f"改判 {retreat} 成功")
    heard = gm(chat, f"改判 {retreat} 失败")
    assert says(heard["乙"], "gm.retold") and "丙" not in heard.chats


def test_an_ally_stands_apart_and_can_be_guarded(loaded):
    chat = war("甲乙丙", course=False)
    chat.ask(GM, ".gm 情报 林秋 沈岚 联络\n.gm 情报 林秋 沈岚\n.gm 情报 沈岚 林秋")
    chat.ask("甲", ".结盟 沈岚")
    chat.ask("丙", ".选 1")
    chat.ask(GM, ".gm 开战 林秋 苏白 沈岚")
    lin = Seated(chat, "甲")
    assert [camp.name for camp in scenes(lin)[0].camps] == ["对手", "同伴", "你方"]
    ward = next(card.value for card in lin.forms()["自己出招"].form.cards if card.label == "护卫沈岚")
    reply = lin.submit("自己出招", 第一轮=ward, 第二轮="护卫:御主", 第三轮="迅击")
    assert says(reply, "grail.declare.recorded", plays="护卫:沈岚 护卫:林秋 迅击")


def test_an_ambush_is_on_the_ambushers_page_alone_until_it_is_played(loaded):
    loaded |= {"/scout/": 1, "/ambush/": 1}
    chat = war(course=False)
    chat.ask(GM, ".gm 情报 林秋 苏白")
    chat.ask("甲", ".行动 码头 侦察")
    chat.ask("乙", ".行动 码头 部署")
    chat.ask(GM, ".gm 截止\n.gm 裁定 全部")
    choose(chat, "甲", "grail.approach.option", manner="突袭")
    lin, su = Seated(chat, "甲"), Seated(chat, "乙")
    assert "突袭轮" in scenes(lin)[0].title and not scenes(su) and su.forms()["令咒"].form.section == "now"
    assert says(lin.submit("自己出招", 突袭="力击"), "grail.declare.recorded", round=0)
    assert says(su.read(), "grail.battle.blow", card="力击")


def test_a_master_alone_has_one_action_and_is_reminded_of_the_recall(loaded):
    chat = war(course=False)
    chat.ask("甲", ".行动 御主 码头 互动\n.行动 从者 教堂 互动")
    chat.ask("乙", ".行动 码头 互动")
    chat.ask(GM, ".gm 截止")
    for player in "甲乙":
        choose(chat, player, "grail.meeting.stance", stance="战斗")
    lin = Seated(chat, "甲")
    assert says(lin.read(), "grail.scene.recall") and field(lin, "自己出招", "林秋的行动").value == "防御"
    lin.submit("令咒", 用途="召回")
    assert says(lin.submit("自己出招", **BASICS), "grail.declare.recorded", plays="迅击 技击 力击")


def test_an_ended_game_opens_with_its_result_for_everyone():
    chat = war(course=False)
    chat.group("路人", ".旁观")
    chat.ask("甲", ".许愿 再见一面")
    (_, winner), (_, loser) = pair(chat, "甲"), pair(chat, "乙")
    chat.ask(GM, f".gm 改 {loser.name} 生命 0\n.gm 截止\n.gm 继续\n.gm 发布")
    assert chat.state.stage == "ended"
    for user in ("甲", "乙", "路人", GM):
        first = Seated(chat, user).html().partition("</template>")[2].split("<section")[1:4]
        headline, wish, cast = map(words_in, first)
        assert says(headline, "grail.reveal.winner", name="林秋", servants=[winner.name])
        assert says(wish, "grail.reveal.wish", wish="再见一面")
        assert says(cast, "grail.reveal.side", name="苏白", nickname="乙") and loser.name in cast


def test_a_probe_is_one_tap_and_opens_no_battle(loaded):
    loaded["/scout/"] = 1
    chat = war(course=False)
    chat.ask(GM, ".gm 情报 林秋 苏白")
    chat.ask("甲", ".行动 码头 侦察")
    chat.ask("乙", ".行动 码头 部署")
    chat.ask(GM, ".gm 截止\n.gm 裁定 全部")
    lin, (_, victim) = Seated(chat, "甲"), pair(chat, "乙")
    lin.submit(next(title for title in lin.forms() if says(title, "grail.approach.option", manner="试探", card="迅击")))
    assert pair(chat, "乙")[1].life < victim.life and not scenes(lin) and not scenes(Seated(chat, "乙"))
