"""Generated maps, as a GM would type them."""

from random import Random

from bot.sandbox.simulation import OPENING
from plugins.grail import RULESET
from rules.core import engine
from rules.core.model.state import Input
from rules.core.text.notices import GM
from rules.grail.model.state import GrailState

_HEADS = "青松白沙红枫金桥石门柳林云台望江临川长乐永宁安平东华西陵南屏北辰"
_KINDS = ("大桥", "公园", "码头", "中学", "教堂", "山寺", "车站", "医院", "商场", "墓园", "旅馆", "体育场")


def city_commands(regions, places, seed, *, ring=True):
    """Each is a verb and its text. Every region has a place, and the first 教堂 forbids battle."""
    whim = Random(f"{regions}/{places}/{seed}")
    heads = [_HEADS[at : at + 2] for at in range(0, len(_HEADS), 2)]
    names = whim.sample([head + kind for head in heads for kind in _KINDS], places)
    church = next((name for name in names if name.endswith("教堂")), None)
    homes = [*range(regions), *(whim.randrange(regions) for _ in range(places - regions))]
    districts = [f"{head}区" for head in whim.sample(heads, regions)]
    listed = [
        "、".join(
            name + "（禁止战斗）" * (name == church) for name, home in zip(names, homes, strict=True) if home == at
        )
        for at in range(regions)
    ]
    commands = [("draw_map", "；".join(map("：".join, zip(districts, listed, strict=True))))]
    for district in () if ring or regions < 3 else whim.sample(districts, 1 + regions // 3):
        others = whim.sample([one for one in districts if one != district], min(regions - 1, whim.randint(1, 4)))
        commands.append(("lay_roads", " ".join([district, *others])))
    return commands


def city_pack(starter, regions, places, seed, *, ring=True):
    """A pack with that map, as if a file had held it."""
    state = GrailState(seed="")
    for verb, text in city_commands(regions, places, seed, ring=ring):
        engine.apply(RULESET, state, starter, Input(verb=verb, actor=GM, text=text, at=OPENING))
    return type(starter).model_validate_json(RULESET.pack_in_force(state, starter).model_dump_json())
