"""What ranks become."""

from itertools import pairwise, product

import pytest

from bot.packs.loading import starter_pack
from plugins.grail import RULESET
from rules.grail.content.abilities import Ability
from rules.grail.content.classes import ServantClass
from rules.grail.content.pack import Servant
from rules.grail.content.ranks import LETTERS, PARAMETERS, height, worth
from rules.grail.content.written import servant_entry, skill_entry

TABLE = starter_pack(RULESET).ranks
RANKS = sorted((letter + signs for letter in LETTERS for signs in ("--", "-", "", "+", "++", "+++")), key=height)
LESS_IS_MORE = ("受到伤害", "维持", "魔力消耗", "被发现", "被确认")


def servant(servant_class="Saber", **written):
    return Servant.model_validate(servant_entry({"name": "甲某", "servant_class": servant_class} | written, TABLE))


def test_a_sign_is_a_quarter_of_the_way_to_the_next_letter():
    ladder = [100, 200, 300, 400, 500, 900]
    ranks = ("E-", "E", "C-", "C+", "C++", "A+++", "EX", "EX+")
    assert [worth(ladder, rank) for rank in ranks] == [100, 100, 275, 325, 350, 800, 900, 900]


@pytest.mark.parametrize("servant_class", ServantClass)
def test_a_higher_parameter_lowers_no_number_and_raises_no_cost(servant_class):
    def merits(one):
        card = one.phantasm.card
        gains = [one.attack, one.life, one.agility, one.mana, one.perception, card.hits * card.share, card.speed]
        return [*gains, -one.upkeep, -one.phantasm.mana, -card.destruction]

    for parameter, kind in product(PARAMETERS, TABLE.kinds):
        rising = [
            merits(servant(servant_class, ranks={parameter: rank}, phantasm={"kind": kind.name})) for rank in RANKS
        ]
        assert all(low <= high for pair in pairwise(rising) for low, high in zip(*pair, strict=True))
        assert rising[0] != rising[-1]


@pytest.mark.parametrize("name", [skill.name for skill in TABLE.skills])
def test_a_higher_skill_does_more_of_the_same(name):
    def merits(rank):
        ability = Ability.model_validate(skill_entry({"name": name, "rank": rank}, TABLE, "C"))
        assert "N" not in ability.text and ability.card is None
        return [-one.value if one.stat in LESS_IS_MORE else one.value for one in ability.modifiers]

    rising = list(map(merits, RANKS))
    assert all(0 < low <= high for pair in pairwise(rising) for low, high in zip(*pair, strict=True))
    assert rising[0] != rising[-1]


def test_about_thirty_skills_are_known():
    assert len(TABLE.skills) >= 30
    assert all(map(TABLE.skill, ("直感", "心眼（伪）", "戰鬥續行", "魔力放出", "千里眼", "军略")))


def test_a_caster_strikes_with_the_better_of_strength_and_mana():
    assert servant("Caster", ranks={"筋力": "E", "魔力": "A"}).attack == 94
    assert servant("Saber", ranks={"筋力": "E", "魔力": "A"}).attack == 78


def test_a_kind_that_the_table_lacks_fights_as_the_first_and_goes_to_the_gm():
    card = servant(ranks={}, phantasm={"name": "开天", "rank": "EX", "kind": "对界"}).phantasm.card
    assert (card.hits, card.share) == (1, 280) and "对界" in card.ruling
