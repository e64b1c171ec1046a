"""A new GM's own war, by chat alone, against the real process."""

from tests.support.own_world import CITY, THREE
from tests.support.qq_table import Table, play_out
from tests.support.said import says


def test_a_city_three_servants_and_a_sanctuary_take_five_messages_and_the_war_ends(qq):
    table = Table(qq, seats=3).open()
    assert says(qq.ask(table.gm, f".gm 地图 {CITY}"), "grail.world.city")
    assert says(qq.ask(table.gm, ".gm 改 冬木教会 禁止战斗"), "grail.world.place_edited", value=True)
    table.type_and_wait(table.gm, THREE)
    play_out(qq.bot, [table])
    state = table.game.state
    assert state.ended_by_rules
    assert {unit.name for unit in state.units.values() if unit.is_servant} == {"岳飞", "李白", "狄仁杰"}
    visited = {place for side in state.sides.values() for place in side.visited}
    assert visited and all(place in CITY for place in visited)
