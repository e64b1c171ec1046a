"""The GM's setup tab."""

from tests.support.said import says

REMARK = "vof.script.house_remark"


def test_house_rules_say_that_a_script_may_set_the_melee_only_in_fates_lobby(site):
    assert says(site.open("vof", "钟楼").read("setup"), REMARK)
    assert not says(site.open("grail").read("setup"), REMARK)
    gm, *_ = site.start_game("vof", name="夜馆")
    assert not says(gm.read("setup"), REMARK)
