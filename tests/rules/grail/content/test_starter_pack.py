"""What the Grail starter pack promises, beyond being valid."""

from collections import Counter

import pytest

from bot.commands.registry import load_registry
from bot.packs.loading import starter_pack
from rules.grail.content.board import BOOK, Action
from rules.grail.content.classes import STANDARD_CLASSES, ServantClass
from tests.support.plain_war import Lobby

PACK = starter_pack(load_registry().rulesets["grail"])


def test_there_is_enough_of_everything():
    classes = Counter(servant.servant_class for servant in PACK.servants)
    assert all(classes[one] >= 3 for one in STANDARD_CLASSES)
    assert classes[ServantClass.RULER] and classes[ServantClass.SHIELDER]
    assert len(PACK.spells) >= 15 and len(PACK.items) >= 12
    assert len(PACK.bystanders) >= 12 and len(PACK.goals) >= 8


def test_every_place_has_things_to_do_and_events_for_every_action():
    for place in map(PACK.place, BOOK.places):
        assert len(place.interactions) >= 2 and len(place.events) >= 6
        for action in (Action.INTERACT, Action.DEPLOY, Action.INTERFERE):
            assert sum(action in event.actions for event in place.events) >= 3


def test_servants_keep_to_the_scale():
    for servant in PACK.servants:
        assert 80 <= servant.attack <= 120 and 600 <= servant.life <= 800, servant.name
        assert 80 <= servant.mana <= 120 and 30 <= servant.upkeep <= 50, servant.name
        assert 1 <= servant.agility <= 6 and 1 <= servant.perception <= 6, servant.name


def test_every_servant_has_two_working_skills_and_can_afford_all_its_cards_in_one_battle():
    for servant in PACK.servants:
        assert [bool(skill.modifiers or skill.card or skill.triggers) for skill in servant.skills] == [True, True]
        assert servant.phantasm.card
        assert sum(ability.mana for ability in [*servant.skills, servant.phantasm]) <= servant.mana, servant.name


def test_no_two_phantasms_play_alike():
    assert len({servant.phantasm.card for servant in PACK.servants}) == len(PACK.servants)


def test_a_servant_outside_the_draw_has_a_relic():
    summonable = {item.relic_of for item in PACK.items}
    assert all(one.servant_class in STANDARD_CLASSES or one.name in summonable for one in PACK.servants)


def test_no_two_figures_look_the_same_but_servants_who_share_a_look():
    shared = {look for one in PACK.servants for look in (one.appearance, *one.looks)}
    looks = [*PACK.looks, *(one.appearance for one in PACK.bystanders), *shared]
    assert len(set(looks)) == len(looks)
    assert max(map(len, looks)) <= 25


@pytest.mark.parametrize("seed", "abcdef")
def test_no_two_figures_in_one_war_look_the_same(seed):
    lobby = Lobby(7, seed)
    lobby.pack = PACK
    lobby.gm("开始")
    assert len({unit.appearance for unit in lobby.state.units.values() if unit.kind in ("master", "servant")}) == 14
