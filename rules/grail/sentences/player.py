"""A player's sentences about seals, letters and the rest, and their questions about themselves."""

from itertools import pairwise

from rules.core.sentences.grammar import Clause, Match, Opening, Phrasebook, Rule
from rules.core.sentences.understood import Certainty, Understood
from rules.grail.battle.seals import BOOST, RECALL, REFILL
from rules.grail.sentences.order_words import MASTER

_SPEND = (
    "用|使用|消耗|花|发动|开|交|烧|一划|一画|一道|一枚|一条|一发|以|之名|之|own|them|sends|身边|这里|命令|砸|上|拍|吧?"
)
_SAY = (
    "说|讲|写信|写封信|写个信|传信|传话|传个话|带话|带个话|带句话|捎话|捎个话|捎句话|发消息|发个消息|发条消息|"
    "发信|发|留言|回信|回复|答复|回|修书|致信|去信|寄信|写|递话|递个话|带个信|捎个信|发私信|私信|传讯|发封信|回个信|话"
)
_ONCE = "一下|一声|一句|下|个|一封|句|封?"
_SETTLED = (
    "准备好了|不改了|不再改了|不用改了|就这样|就这么着|锁定|确认行动|就这么定了|定了|搞定|交完了|可以结算|确定了|"
    "我好了|完事|不动了|就酱|就这些|敲定|定稿|锁了|确认了|确认提交|不再更改|不换了|可以了|OK了"
)
SEALS = "令咒 咒令 令呪 灵咒"
_BID = "命之|令之|命令之|命汝|令汝"
_COMPEL = ".令咒 强制 "
_LEFT = "me|还剩|剩|还有|剩下|剩余|own|现在"


def _as_a_seals_use(whole: Clause, wish: Understood) -> Understood | None:
    """以令咒命之，全力一击 is worded as a command, and asks for what 强化 does."""
    compelling = wish.readings[0] if wish.readings else ""
    if not compelling.startswith(_COMPEL) or "\n" in compelling or wish.certainty is Certainty.DOUBTFUL:
        return None
    start = whole.text.rfind(compelling.removeprefix(_COMPEL))
    said = [token for token in whole.tokens if token.start >= start]
    uses = [token.tags["use"] for token in said if token.has("use")]
    if not uses or "强制" in whole.text[:start] or any(token.has("neg") for token in said):
        return None
    plain = all(token.has("use", "own", "you", "filler") for token in said)
    return Understood([f".令咒 {uses[0]}", compelling], Certainty.LIKELY if plain else Certainty.EVEN, "guess")


PLAYING = Phrasebook(
    {
        "seal": SEALS,
        "notable": SEALS,
        "feature": {name: name for name in ("预设", "就绪", "承伤", "报备")},
        "tells": (
            "告诉 告知 透露 公开 坦白 交底 表明 分享 共享 同步 卖 透 亮明 报给 发给 说给 交代 话俾 自爆 自曝 摊牌 亮 "
            "泄露 爆料 捅给"
        ),
        "secret": "情报 真名 身份 名字 是谁 我是谁 真实身份 底细 信息 资料 底",
        "use": {
            RECALL: (
                "召回 叫回 叫回来 召回来 拉回 拉回来 喊回来 回来 召唤 叫过来 拉过来 传送 传送回来 回到我身边 过来 救我"
            ),
            BOOST: "强化 加强 增强 增幅 加持 buff 加buff 上buff 加攻 加攻击 变强 加成 全力 全力一击 全力以赴 全力攻击",
            REFILL: "回魔 补魔 回蓝 补蓝 充能 充魔 回满 补满 加满 恢复魔力 回复魔力 补充魔力",
        },
        "stat": (
            "血 血量 生命 生命值 hp 魔力 蓝 mp 令咒 牌 手牌 物品 道具 东西 背包 技能 魔术 宝具 状态 属性 "
            "从者 真名 职阶 "
            "目标 胜利条件"
        ),
    },
    rules=[
        Rule(".令咒 {use}", f"seal use 魔力? {_SPEND}"),
        Opening(f"{_COMPEL}{{text}}", f"以|用|使用? 一划|一道? seal 之名? 命令|强制|强迫|逼|要求|命|下令|{_BID} own?"),
        Opening(f"{_COMPEL}{{text}}", "以 seal 之名 own?", guessed=True),
        Rule(".令咒 {use}", f"use own {_SPEND}", guessed=True, last_resort=True),
        Rule(".令咒", f"seal 用|使用|消耗|发动 {_SPEND}", guessed=True, last_resort=True),
        Opening(".传信 {other} {text}", f"toward|那个|这个|那位 other|numbered {_SAY} {_ONCE} 说|告诉他|告诉她?"),
        Opening(".传信 {other} {text}", "other|numbered 传信|写信|回信", guessed=True),
        Opening(".传信 {other} {text}", f"{_SAY} {_ONCE} 给 other|numbered {_ONCE} 说?"),
        Opening(".传信 {other} {text}", "toward|致|TO other", guessed=True, unless=["tells", "secret"]),
        Opening(
            ".传信 {other} {text}",
            f"告诉|转告|通知|私信|私聊|联系|问|问问|问下|{_SAY} {_ONCE} other|numbered {_ONCE} 说?",
        ),
        Opening(
            ".回信 {text}",
            f"回信|回复|回|答复|回个信|回封信|回一句|回话|回函|覆|复信 them? {_ONCE} 说|就说|告诉他|告诉她?",
        ),
        Opening(".报备 {text}", f"gm? 报备|备案|备个案|报个备 gm? {_ONCE}"),
        Rule(
            ".使用 {remedy}",
            "remedy 用|使用|放|施放|施展|发动|吃|喝|来|own|sends|治疗|回血|疗伤|治|伤|拿|一口|血|施?",
            each=True,
        ),
        Rule(".就绪 取消", "cancel|还没|没 就绪|准备|准备好", guessed=True),
        Rule(".就绪", "就绪|准备就绪|准备完毕|READY 了|order|已|标|标记|点?"),
        Rule(".就绪", f"{_SETTLED} {_SETTLED}|了|order?", guessed=True, last_resort=True),
        Rule(".承伤 {switch}", "承伤 switch own|set?"),
        Rule(
            ".承伤 关",
            "不要|不用|别|不|不让|别让|不需要|不必|无需|唔使|唔好 承伤|挡|挡刀|挡伤害|扛|扛伤害|承受|抗|挡枪 own|"
            "them sends|伤害|攻击|了?",
        ),
        Rule(".承伤 关", "不要|不用|不 承伤 了?", guessed=True),
        Rule(".承伤 关", "自己|我自己 扛|扛伤害|挡|承受 伤害|攻击?", guessed=True),
        Rule(".承伤 开", "own 承伤|挡|挡刀|挡伤害|扛|扛伤害|承受 sends|伤害|攻击?", guessed=True),
    ],
    looks=[
        Rule(".角色", f"stat {_LEFT} ask|see {_LEFT}|划|点|有|带|身上|会?"),
        Rule(".角色", "stat 几|多少 划|点|有?"),
        Rule(".角色", "own=从者 see|是谁|怎么样|咋样 ask?"),
        Rule(".行动", "order|交了|交过|提交了|交上 me|今天|交了|交过|提交了|交上|see ask|see 今天|交了|了|own|成功?"),
        Rule(".行动", "order see 今天?"),
        Rule(".预设", "预设 see"),
        Rule(".进度", "own=从者 几|多少 活着|存活|剩余 还剩|还有|剩?"),
        Rule(".角色", "stat me stat|own?"),
        Rule(".日报", "发生 ask 昨天|了?"),
        Rule(".预设", "预设 me|see ask|see"),
        Rule(".情报", "情报|见过|认识|知道|遇到过|确认了|已知|掌握 ask|see 人|了|有|目前|手上|情报?"),
        Rule(".情报 {other}", "other see|是谁|情报|资料|信息|什么人|什么来头|真名|职阶 ask? 情报|资料|信息?"),
        Rule(".情报 {other}", "other 啥|什么 来头|来路|底细|情况|背景"),
        Rule(".战报", "them|foe 血|血量|伤|状态 ask 还剩|剩|还有?"),
        Rule(".战报", "打成|打得|打到|怎么打|挨了 ask 刚才|上回合|了|样?"),
        Rule(".战报", "战报|战况|战斗记录|战斗过程 ask|see? 刚才|上回合?"),
        Rule(".战报", "谁 choice=fight|choice=ambush|伤 me 是|被|刚才|昨天?", alone=True),
        Rule(".规则 胜利", "赢|获胜|胜利|取胜 怎么|咋|如何|怎样|怎么样 才|算|能|可以|游戏?", alone=True),
        Rule(".帮助 {feature}", "feature 什么意思|啥意思|是什么|是啥|什么|啥|干嘛的|干嘛用|有什么用 是?", alone=True),
        Rule(".角色", "kind me 在|有效|没了 mark|whether deed|spot?", alone=True),
        Rule(".情报", "kind me meets|动静|消息 ask 有|anyone?", alone=True),
        Rule(
            ".收件箱",
            "回信|回复|回我|回话|来信|写信 mark|whether|什么|啥 other|them? 了|有|收到|说|信|消息?",
            alone=True,
        ),
    ],
    revisers=[_as_a_seals_use],
    at_once=["就绪", "承伤"],
)
# With a question open, 他 is whoever that is about.
REPLIES = Phrasebook(
    rules=[
        Opening(".回信 {text}", f"告诉|问|问问|回 them {_ONCE} 说?"),
        Opening(".回信 {text}", "答应|拒绝|婉拒|回绝|同意 them? 就说|说"),
        Opening(".回信 {text}", f"toward them {_SAY} {_ONCE} 说?"),
    ]
)


def read_telling(clause: Clause) -> Match | None:
    """Whose secret it is comes before 的身份, or after 把. The other is told it."""
    if not clause.kinds >= {"tells", "other"}:
        return None
    tokens = [token for token in clause.tokens if token.has("other", "own", "me", "secret", "tells")]
    people = [token for token in tokens if token.has("other", "own")]
    owners = [one for one, following in pairwise(tokens) if following.has("secret") and not one.has("tells", "secret")]
    owners += [one for one in people if clause.text[: one.start].endswith(("把", "将")) or one.has("own")]
    told = [one for one in people if one.has("other") and one not in owners[:1]] or clause.all("other")
    if not (owners or "secret" in clause.kinds):
        return None
    about = next((one.tags.get("other") or one.tags.get("own") for one in owners if one is not told[0]), None)
    reading = f".告知 {told[0].tags['other']} {'自己' if about in (None, MASTER) else about}"
    return Match([reading], [told[0], *owners[:1], *clause.all("tells", "secret")])


MAP = Phrasebook(
    looks=[
        Rule(".地图", "地图|地点|地方|能去哪|可以去哪|去哪 ask|see 有|能|可以|去?"),
        Rule(".地图", "能去哪|可以去哪 地方|地点?"),
        Rule(
            ".地图 {spot}",
            "spot 能|可以|有|互动|项目 做啥|干啥|干嘛|做什么|干什么|哪些|啥|什么 能|可以|有|互动|项目|做|玩?",
        ),
        Rule(
            ".地图 {spot}",
            "spot 有什么|有啥|能干什么|能做什么|能干嘛|能干啥|可以做什么|可以干嘛|在哪|介绍|地图 ask|see?",
        ),
    ],
    words={
        "ask": "有什么 有啥 能干什么 能做什么 能干嘛 能干啥 可以做什么 可以干嘛 能去哪 可以去哪 是谁 什么人 什么来头"
    },
)
