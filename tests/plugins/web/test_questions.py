"""A question on a page: its buttons answer it alone, and reading it counts as it does in chat."""

import re

from tests.support.browser import PHONE
from tests.support.process import eventually
from tests.support.said import says


def duel(site, name):
    gm, first, second = site.start_game(name=name)
    gm.type(".gm 改 林秋的从者 生命 9000\n.gm 改 苏白的从者 生命 9000\n.gm 开战 林秋 苏白")
    return gm, first, second


def first_choice(page):
    return {"command": "选", "form": re.search(r'value="选"><input[^>]* value="(\w+)"', page.get().text)[1]}


def state_of(site, name):
    [(group,)] = site.sql("SELECT group_id FROM games WHERE name = :name", name=name)
    return site.game_in(group).state


def misses(site, name):
    state = state_of(site, name)
    return {state.units[seat].name: one.misses for seat, one in state.attendance.items() if seat in state.units}


def test_a_button_left_over_from_the_last_question_does_not_answer_the_next(site):
    _, first, second = duel(site, "旧按钮")
    button = first_choice(first)
    assert says(first.reply(first.post(**button)), "core.chosen")
    second.type(".选 1")
    assert says(first.reply(first.post(**button)), "web.stale")
    assert says(first.reply(first.post(**first_choice(first))), "core.chosen")


def test_opening_the_page_shows_that_its_reader_is_there_and_a_previewer_does_not(site, visit):
    _, first, _ = duel(site, "露面")
    # A delivery that is noted after the clock has jumped would start its wait from then.
    eventually(lambda: all(prompt.delivered for prompt in state_of(site, "露面").prompts))
    site.pass_time(site.now.timestamp() + 5 * 3600)
    first.read()
    assert misses(site, "露面") == {"林秋": 1, "苏白": 1}
    visit(first.address, PHONE)
    eventually(lambda: misses(site, "露面") == {"林秋": 0, "苏白": 1})
