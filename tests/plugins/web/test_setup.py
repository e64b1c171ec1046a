"""The GM's setup tab."""


def test_house_rules_say_that_a_script_may_set_the_melee_only_in_fates_lobby(site):
    assert "剧本可以自带混战回合" in site.open("vof", "钟楼").read("setup")
    assert "剧本可以自带" not in site.open("grail").read("setup")
    gm, *_ = site.start_game("vof", name="夜馆")
    assert "剧本可以自带" not in gm.read("setup")
