"""The GM's sentences about alliances, the church's bounty and the Grail's gathering."""

from rules.core.sentences.grammar import Phrasebook, Rule
from rules.grail.sentences.dealings import ALLIES, ENDS, PARTS

_OFF = "cancel|ends|不要了|不用了|免了|关掉"

STEERING = Phrasebook(
    {
        "allies": ALLIES,
        "parts": PARTS,
        "ends": ENDS,
        "bounty": "悬赏 通缉 讨伐 悬赏令 通缉令 讨伐令",
        "gathers": "显现 降临 现身 出现 现世",
    },
    rules=[
        Rule(".gm 盟约 {who}", "who+ allies 让|安排|建立|缔结|达成|set?"),
        Rule(".gm 盟约 {who} 解除", "who+ allies ends|parts 让|之间|关系|了?"),
        Rule(".gm 盟约 {who} 解除", "who+ parts 让|安排|了?"),
        Rule(".gm 悬赏 {who}", "bounty who 让|教会|教堂|发|发布|发出|下令|挂|set?"),
        Rule(".gm 悬赏 无", f"bounty {_OFF} who? 教会|教堂|了?"),
        Rule(".gm 显现 {spot}", "gathers spot 圣杯 让|set|地点?"),
        Rule(".gm 显现 {spot}", "显现|圣杯 spot 让|set|地点|放|放在|放到|挪到|移到?", guessed=True),
        Rule(".gm 显现 无", f"显现|圣杯 {_OFF} gathers|圣杯|了?"),
        Rule(".gm 显现 无", "不|不要|不用|别|不让|别让 gathers 圣杯 这局|本局|这一局|让|了?", guessed=True),
    ],
    looks=[
        Rule(".gm 盟约", "allies|bounty|盟友|瞩目 谁|是谁|哪些|see ask|有|了|被|情况?"),
        Rule(".gm 盟约", "allies who+ mark|whether 了?"),
        Rule(".gm 盟约", "圣杯 在哪|哪里|哪儿 gathers?"),
    ],
)
