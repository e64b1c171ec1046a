"""The GM's reports tab."""

import pytest

from rules.core.model.state import Input
from rules.core.text import pictures
from tests.support.chat import GROUP
from tests.support.grail import GM, war
from tests.support.said import says
from tests.support.screen import Seated


@pytest.fixture
def chat():
    return war()


@pytest.fixture
def gm(chat):
    return Seated(chat, GM)


def box(gm, to="群"):
    return gm.forms("reports")[f"给 {to} 的报告"]


def words(shown):
    return shown.form.fields[-1].value


def save(gm, text, shown=None):
    shown = shown or box(gm)
    return gm.submit(shown, **{shown.form.fields[-1].label: text})


def publish(chat, gm):
    chat.ask(GM, ".gm 截止")
    gm.submit("发布第1天")
    assert chat.state.day == 2


@pytest.mark.parametrize("text", ["· 码头起了雾。\n· 钟响了。", "还原", "无", "，然后\n.gm 结束 确认", "林秋 来过"])
def test_a_draft_is_saved_word_for_word(chat, gm, text):
    save(gm, text)
    assert chat.state.drafts["group"].rewritten == text and chat.state.stage == "running"


def test_a_saved_draft_goes_out_and_shows_in_its_box(chat, gm):
    save(gm, "· 码头起了雾。\n· 钟响了。")
    assert words(box(gm)) == "· 码头起了雾。\n· 钟响了。"
    publish(chat, gm)
    assert "\n· 码头起了雾。\n· 钟响了。" in chat.heard[GROUP]


def test_saving_a_draft_unchanged_does_not_freeze_it(chat, gm):
    assert says(gm.submit(box(gm)), "controls.unchanged")
    assert not chat.state.drafts


def test_pictures_in_a_draft_survive_a_save_and_only_the_one_deleted_goes(chat, gm):
    first, second = (pictures.reference(digit * pictures.TOKEN_DIGITS) for digit in "12")
    with chat.host.session(chat.now) as session:
        game = session.game(gm.game_id)
        session.apply(game, Input(verb="append", actor="gm", text=f"群 码头{first}教堂{second}", at=chat.now))
    assert words(box(gm)).endswith("码头[图片1]教堂[图片2]")
    save(gm, "只剩教堂[图片2]")
    assert chat.state.drafts["group"].rewritten == f"只剩教堂{second}"


def test_an_added_paragraph_leaves_the_rest_following_the_day(chat, gm):
    gm.submit("给 林秋 追加一段", "reports", 加在正文后面="· 你做了一个梦。")
    before = words(box(gm, "林秋"))
    chat.ask("甲", ".行动 码头 侦察")
    after = words(box(gm, "林秋"))
    assert "码头" in after and "码头" not in before and after.endswith("· 你做了一个梦。")
    gm.submit("还原给 林秋 的报告", "reports")
    assert "码头" in words(box(gm, "林秋")) and "梦" not in words(box(gm, "林秋"))


def test_an_edit_of_words_that_have_since_changed_overwrites_nothing(chat, gm):
    old = box(gm, "林秋")
    chat.ask("甲", ".行动 码头 侦察")
    assert says(save(gm, "旧的改动", old), "web.stale") and not chat.state.drafts
    # Under another key, the page shows the edit beside the new words and not in their place.
    assert box(gm, "林秋").key != old.key


def test_publishing_is_offered_only_once_there_is_something_to_publish(chat, gm):
    assert "发布第1天" not in gm.forms()
    chat.ask(GM, ".gm 截止")
    button = gm.forms()["发布第1天"]
    gm.submit(button)
    chat.ask(GM, ".gm 截止")
    assert says(gm.submit(button), "web.stale") and chat.state.day == 2
