"""Properties over random play. Set ZISHI_PROPERTY_SEEDS to try more games than the usual few."""

import os
from random import Random

import pytest

from bot.messages import render, texts_among
from rules.core.text.notices import GM, GROUP, SENDER
from rules.grail.content.board import BOOK
from rules.grail.day.closures import closed
from tests.support.random_war import PACK, SEATS, Table
from tests.support.said import says

SEEDS = [f"property-{number}" for number in range(int(os.environ.get("ZISHI_PROPERTY_SEEDS", "2")))]
DAYS = 8
pytestmark = pytest.mark.parametrize("seed", SEEDS)


def test_storing_and_reloading_at_every_step_changes_nothing(seed):
    kept, reloaded = Table(seed).play(DAYS), Table(seed, reloading=True).play(DAYS)
    assert reloaded.heard == kept.heard
    assert reloaded.state.model_dump_json() == kept.state.model_dump_json()


def test_the_order_in_which_players_submit_and_answer_changes_nothing(seed):
    first, second = (Table(seed, shuffle=Random(order).shuffle).play(DAYS) for order in "ab")
    assert first.actors != second.actors
    for audience in (*SEATS, GROUP):
        assert first.heard[audience] == second.heard[audience]
    assert first.state.units == second.state.units


def test_nobody_reads_a_secret_of_another_side_before_its_time(seed):
    table = Table(seed)

    def check(turn):
        state = turn.state
        for notice in turn.notices:
            reader = turn.actor if notice.to == SENDER else notice.to
            if reader == GM or notice.text.key == "core.reveal":
                continue
            text, known = render(notice.text), state.sides[reader].known if reader in state.sides else {}
            for unit in state.units.values():
                if reader not in (unit.side, unit.id.partition(":")[0]) and not (
                    unit.id in known and known[unit.id].confirmed
                ):
                    assert unit.name not in text
            for seat in set(SEATS) - {reader}:
                assert not any(secret + seat in text for secret in ("账号", "身世", "密谋"))
            assert state.seed not in text

    table.after_each = check
    while table.state.stage == "running" and table.state.day <= DAYS:
        table.play_day()
        for seat in SEATS:
            table.look_around(seat)
    assert any(says("\n".join(table.heard[seat]), "grail.confirmed") for seat in SEATS)


def _another_world(world, observer, neighbours, elsewhere, whim):
    """Changes all that the observer cannot see today."""
    for seat in SEATS:
        if seat != observer:
            name = world.state.units[seat].name
            world.give(GM, "edit", f"{name} 背景 另一段身世{whim.random()}")
            world.give(GM, "edit", f"{name} 额外胜利条件 另一个愿望{whim.random()}")
            world.give(seat, "preset", f"{whim.choice(BOOK.places)} 挑衅")
            world.give(seat, "disclose", f"私下的话{whim.random()}")
        if seat not in neighbours and world.state.in_play(seat):
            world.give(GM, "edit", f"{name} 生命 {whim.randint(1, 100)}")
            world.give(GM, "edit", f"{name}的从者 攻击 {whim.randint(50, 300)}")
            world.give(GM, "grant_knowledge", f"{name} {world.state.units[observer].name}")
            world.give_orders(seat, elsewhere, whim)


def note_bulletins(noted):
    def note(turn):
        public = texts_among(notice.text for notice in turn.notices if notice.to == GROUP)
        noted.extend(text for text in public if text.key.startswith("grail.course."))

    return note


def test_changing_what_a_player_cannot_observe_leaves_their_transcript_the_same(seed):
    # An ally, a tail or a familiar would be a way of observing, so only the strangers scheme.
    table, compared = Table(seed, scheming=()), 0
    while table.state.stage == "running" and table.state.day <= DAYS:
        whim = table.whim("worlds")
        armed = [seat for seat in SEATS if table.state.in_play(seat) and table.state.servant_of(seat)]
        neighbours, region = whim.sample(armed, min(3, len(armed))), whim.choice(list(BOOK.regions))
        observer, worlds = neighbours[0] if armed else None, [table.fork(), table.fork()]
        # Nor could they keep away from the observer once places are closed.
        observer = None if closed(table.state, PACK, table.state.day) else observer
        bulletins = [], []
        for number, world in enumerate(worlds if observer else ()):
            # A changed action could bring a stranger into view, which is then no longer unobservable.
            world.may_change, world.scheming = False, [seat for seat in SEATS if seat not in neighbours]
            world.after_each = note_bulletins(bulletins[number])
            elsewhere = [place for place in BOOK.places if BOOK.region_of(place) != region]
            _another_world(world, observer, neighbours, elsewhere, Random(number))
            for seat in neighbours:
                world.give_orders(seat, BOOK.regions[region])
            world.resolve_day()
            world.look_around(observer)
        # The war's course and its end are public, and a master who has lost a servant feels the masterless ones.
        going_on = all(world.state.day > table.state.day and world.state.servant_of(observer) for world in worlds)
        # A side also learns that a mark of its own is gone, wherever it stood.
        marked = [[mark.spot for mark in world.state.marks if mark.side == observer] for world in worlds]
        if observer and going_on and bulletins[0] == bulletins[1] and marked[0] == marked[1]:
            assert worlds[0].heard["journal"] != worlds[1].heard["journal"]
            assert worlds[0].heard[observer] == worlds[1].heard[observer]
            compared += 1
        table.play_day()
    assert compared
