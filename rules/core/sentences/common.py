"""The sentences that every game has."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from rules.core.ruleset import AnyTurn
from rules.core.sentences.grammar import Opening, Phrasebook, Rule
from rules.core.sentences.hosting import GMS
from rules.core.sentences.small_words import SMALL_WORDS
from rules.core.sentences.words import Entry, names
from rules.core.text.notices import GM, GROUP

_ONLINE = (
    "在线|有空|有时间|上线|能上|能看|看手机|看消息|在线时间|方便|能玩|能回|能上线|得空|空闲|在|得闲|看得到|回消息|"
    "看QQ|碰手机|摸手机|找我|有闲|上得了线"
)
_USUALLY = (
    "一般|通常|平时|平常|每天|每晚|基本|大概|大约|只|只有|只能|才|能|可以|会|时间|时段|这段时间|左右|之间|从|"
    "比较|工作日|每日|看|手机|消息|set?"
)
EVERYONE = Phrasebook(
    {
        **SMALL_WORDS,
        "daytime": {"12:00-13:00": "中午 午休", "20:00-23:00": "晚上 下班后 下班", "全天": "全天 随时 整天 一整天"},
    },
    rules=[
        Rule(".在线 {hours}", f"hours+ {_ONLINE} daytime? {_USUALLY}"),
        Rule(".在线 {hours}", f"hours|daytime+ {_ONLINE} {_USUALLY}", guessed=True),
        Rule(".链接", "链接|网页|网址|网页版 see|发|来? 一份|新的?"),
        Rule(".提醒 关", "关闭提醒|关掉提醒|取消提醒|停止提醒|停用提醒", alone=True),
        Rule(".提醒 关", "别提醒|别再提醒|不要提醒|不要再提醒|不用提醒|不用再提醒 me? 了?", alone=True),
    ],
    looks=[
        Rule(".r {dice}", "dice 掷|骰|投|扔|丢|摇|ROLL|R|掷骰|骰子 骰|骰子|色子|see?"),
        Rule(".r", "掷|投|扔|丢|摇|ROLL 骰|骰子|色子 times?"),
        Rule(
            ".进度",
            "截止|结算|进度|截止时间|第几天|到哪了|几个人|多少人|几人|DDL|出结果|出报告|开团|开始 ask|see 交|"
            "提交|了|时间|还剩|剩?",
        ),
        Rule(".进度", "几点|什么时候|啥时候|何时|多久|几时 交|提交|要交 前|之前|以前|行动?"),
        Rule(".进度", "大家|其他人|别人|所有人 交|交了|提交|提交了|交齐 ask 了?"),
        Rule(".进度", "几个人|多少人|几人 交|提交|了?"),
        Rule(".待办", "要做|要干|要处理 ask 有?"),
        Rule(".待办", "还差|还缺|还要|等我|等着我|没做|没答|没回 ask 有|处理|事?"),
        Rule(".进度", "进度|第几天|到哪了|到哪一步|还有多久|还剩多久|什么阶段|哪个阶段 ask|see? 了|游戏|进行?"),
        Rule(
            ".待办",
            "该|应该|需要|要|能|可以|接下来|下一步|现在 干嘛|干啥|做什么|干什么|做啥|怎么办|咋办|怎么做|"
            "做些什么|做点什么 ask? 该|应该|需要|能|可以|接下来?",
        ),
        Rule(
            ".待办",
            "待办|下一步|轮到|该我|到我了|在等我|等谁|然后呢|接下来呢|怎么办|咋办|哪些选项|什么选项|选什么 "
            "ask|see? 了?",
        ),
        Rule(".日报 {day}", "日报|新闻|公开报告 day? ask|see? 昨天?"),
        Rule(".收件箱", "收件箱|消息|邮件|报告|来信|私信|信箱 ask|see 新|有|上一条|刚才|昨天|漏|之前?"),
        Rule(".提醒", "开启提醒|打开提醒|设置提醒|开通提醒"),
        Rule(".提醒", "提醒我|通知我 邮箱|邮件|微信 有事|用|发?"),
        Rule(".房规", "房规 ask|see? 本团|这个团|有?"),
        Rule(".帮助", "指令|命令|帮助|菜单|说明书|指令表|HELP ask|see? 有|所有|全部|列表|一览|能用|可以|能|用?"),
    ],
    at_once=["在线"],
)

_CAN_DO = "能做什么|能干什么|能干嘛|能干啥|能做啥|可以做什么|可以干什么|可以干嘛"
PLAYERS = Phrasebook(
    rules=[
        Opening(
            ".问 {text}",
            "问|问问|问下|请问|请教|转告|告诉|咨询|提问|问个问题|转给|转达|转问|询问|敢问|想问 gm 一下|一声|下|"
            "个问题|一个问题|个事|一句? 说?",
        ),
        Opening(
            ".问 {text}",
            "跟|和|对|向|给|同|找 gm 说|讲|问|提问|留言|确认|请教|请示|咨询|带句话 一下|一声|下|个问题|个事?",
        ),
        Opening(".问 {text}", "gm 在吗|你好|好? 我想问|想问|问一下|问下|请问|请教|问个问题|问个事 一下|下?"),
        Opening(".问 {text}", "gm 在吗|你好|好?", guessed=True),
        Opening(".问 {text}", "toward gm", guessed=True, unless=["filler"]),
        Rule(".取消托管", "cancel|结束|停止|不用|解除|关掉 托管 了|回来?"),
    ],
    looks=[
        Rule(".角色", "角色卡|人物卡|卡|角色|面板|状态|点数|属性|卡面|数值 ask|see|me see?"),
        Rule(".待办", _CAN_DO, alone=True),
        Rule(".待办", "什么|啥 情况|状况|处境 是?", alone=True),
        Rule(".待办", "怎么|咋|如何|怎样 玩|上手 这|游戏|该|应该?", alone=True),
        Rule(".待办", f"死|挂|退场|出局|淘汰|活着 me mark|whether {_CAN_DO}|怎么办|咋办|被?", alone=True),
    ],
)


def _weekdays(turn: AnyTurn) -> Iterator[Entry]:
    today = turn.clock.today(turn.now)
    for ahead in range(7):
        day = today + timedelta(days=ahead)
        for name in ("一", "二", "三", "四", "五", "六", "日天")[day.weekday()]:
            for word in (f"{prefix}{name}" for prefix in ("周", "星期", "礼拜", "这周", "本周")):
                yield from ((word, kind, f"{day.month}月{day.day}日") for kind in ("date", "dated"))


def common_books(turn: AnyTurn) -> Sequence[Phrasebook]:
    if turn.actor == GROUP:
        return [EVERYONE]
    if turn.actor != GM:
        return [PLAYERS, EVERYONE]
    characters = names("who", turn.ruleset.characters(turn.state).keys())
    house = names("house", [rule.name for rule in turn.ruleset.house_rules])
    return [Phrasebook(names=[*characters, *house, *_weekdays(turn)]), GMS, EVERYONE]
