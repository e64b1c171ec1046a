"""The GM's sentences."""

from collections.abc import Iterator

from rules.core.sentences.grammar import Opening, Phrasebook, Rule
from rules.core.sentences.words import Entry, names
from rules.grail.content.board import ACTION_WORDS
from rules.grail.gm.fields import FIELDS
from rules.grail.gm.ruling_form import PLAIN
from rules.grail.model.cases import is_deed
from rules.grail.model.state import GrailTurn

_CASE = "pick|裁定|判|判定|那条|那个|这条|行动|问题|提问|条|题|算|按建议|照建议|了|them|其|案|干涉|部署|让?"
_ITS = "的? 那条|那个|这条|案? 行动|干涉|部署? 判|算|裁定? them|其?"
_AS = "当作|当做|当成|当|算作|算成|算|按|视为|归为|判为|判成|处理|类型|set"
_ADDS = "里|后面|最后|末尾|结尾|文末? 加|追加|加上|补|补上|添|添上|附|附上|补充|加多 一句|一段|句|一笔?"
_ANSWERS = "回答|答|回复|答案是|答复|回|告诉|答曰"
# Words after a verdict that are the GM's opinion, and not a result for the player to read.
_NO_RESULT = ("verdict", "reach", "opinion", "particle", "me")

DESK = Phrasebook(
    {
        "field": {"生命": "血 血量 滴血 伤害 点血 血条", "魔力": "蓝"},
        "verdict": {
            "同意": (
                "同意 通过 批准 准了 准 批了 过 过了 可以 行 没问题 成功 照准 允许 接受 ok 按建议 照建议 按默认 "
                "照默认 给过 放行 准奏 照办 批 依议 照常"
            ),
            "失败": "失败 不通过 不同意 不批 不准 不行 驳回 否决 不成功 没成功 不允许 不给过 没成 不成 打回 未遂 告吹",
        },
        "reach": {"全城": "全城 整座城 整个城市 全市 全图 满城", "邻区": "邻区 相邻区域 隔壁区 相邻区 临区 周边"},
        "opinion": "太 真 挺 有点 建议 默认 离谱 夸张 懒得",
        "rules": "裁定 回答 回复 答复 答 回 关于",
        "sign": {"-": "受到 受"},
    },
    rules=[
        Rule(".gm 裁定 全部", f"全部|全都|都|所有|统统|一律|全|剩下的 verdict=同意 {_CASE}"),
        Rule(
            ".gm 裁定 {deed} {reach}", f"deed reach verdict=同意? 影响|范围|波及|传遍|扩大|动静|set? {_CASE}", each=True
        ),
        Rule(".gm 裁定 {deed} 当作 {kind}", f"deed kind {_AS} verdict=同意? {_CASE}", each=True),
        Rule(".gm 裁定 {deed} 失败", f"deed verdict=失败 {_CASE}", each=True),
        Rule(".gm 裁定 {deed}", f"deed verdict=同意 {_CASE}", each=True),
        Opening(".gm 裁定 {deed} 失败 {text}", f"裁定? deed {_ITS} verdict=失败 了?", unless=_NO_RESULT),
        Opening(
            ".gm 裁定 {deed} {reach} {text}",
            f"裁定? deed {_ITS} verdict=同意? 了? 影响|范围|波及? reach",
            unless=_NO_RESULT,
        ),
        Opening(".gm 裁定 {deed} {text}", f"裁定? deed {_ITS} verdict=同意 了?", unless=_NO_RESULT),
        Opening(".gm 裁定 {deed} {text}", "rules? deed 结果?", guessed=True, unless=["verdict"]),
        Opening(".gm 裁定 {query} {text}", f"rules? 问题? query 的? 那个? 问题|提问? {_ANSWERS}? them? 说?"),
        Opening(".gm 裁定 {author} {text}", "回答|回复|答复|回|裁定 author 的? 那个? 问题|提问? 说?"),
        Opening(".gm 裁定 {author} {text}", f"author 那个|那条? 问题|提问|问的|所问 {_ANSWERS}? them?"),
        Opening(".gm 裁定 {asker} {text}", "告诉 asker 说?"),
        Opening(".gm 裁定 {asker} {text}", "asker 说"),
        Rule(".gm 代 {who} 行动 {spot} {action}", "who spot action|errand 替|代|交|行动|一条|提交|让|安排?"),
        Rule(".gm 补交 {who} {spot} {action}", "补交|补 who spot action 替|行动|一条?"),
        Rule(".gm 补交 {who}", "补交|迟交|晚交|采纳 who 行动|采纳|verdict=同意|收|了?", each=True),
        Rule(".gm 续战 {who}", "续战|接着打|继续打 who? 让|them?"),
        Rule(".gm 情报 {who}", "who+ 确认|认出|认识|知道|得知 让|身份|情报?", guessed=True),
        Rule(".gm 房规 截止时刻 {clock}", "每天|每次|以后|固定 clock 截止 时间|set?", guessed=True),
        Opening(".gm 加人 {text}", "加|添加|新增|来|加入 NPC|路人 叫|名叫|名字叫", is_name=bool),
        Rule(".gm 房规 周期 {span}", "span 游戏日|算一天|一结|一轮|一回合 算|set|现实|每?", guessed=True),
        Rule(".gm 房规 最终日 {span}", "span|day 最多|最终日|只打|打到 打|为止|结束|set?", guessed=True),
        Rule(".gm 改 {who} 状态 +{status}", "who status 状态|加|挂|上|获得|陷入|了?", guessed=True),
        Rule(".gm 发布", "发|推|放", guessed=True, last_resort=True),
        Rule(".gm 发布", "报告|日报 verdict=同意", guessed=True),
        Opening(".gm 改稿 {who} {text}", "who 报告 正文? changes|改写|重写|改写成|改稿"),
        Opening(".gm 改稿 群 {text}", "群|公开? 日报|群报告 正文? changes"),
        Rule(
            ".gm 发布",
            "发布|推送|发出去|发出|放出|公布|发了|发下去|下发|照发|发掉|刊发|放出去 报告|日报|战报|结果|可以|了|"
            "看完了|就这样?",
        ),
        Rule(".gm 发布", "发|出 报告|日报|战报|结果|可以|没问题|就这样|吧|OK|好|行|直接 可以|了|看完了|就这样?"),
        Rule(
            ".gm 补位",
            "补位|补|补几个|补人|补满|补齐|凑满|凑齐|补上|凑够|填上|填|填满|补足|塞满|凑数|凑人|顶上 NPC|拿|塞|人|"
            "七人|七个|七个人|空位|位置|剩下的|不够|人不够?",
        ),
        Rule(".gm 开战 {who} {spot}", "who+ 开战|打起来|打一架|开打|交战|战斗|对战|打一场 spot? 让|安排|开始|开|一场?"),
        Rule(".gm 停战 {who}", "停战|别打了|停止战斗|结束战斗|休战|停手 who? 让|them?"),
        Rule(".gm 休息 {date} 取消", "date 休息|放假|停更 cancel"),
        Rule(".gm 休息 {date}", "date 休息|放假|停更|歇|休|休团|请假|不跑|停团|不开团|假|停|不算 放|一天|大家|了?"),
        Rule(".gm 改 {who} {field} {sign}{times}", "who field sign times 让?", each=True),
        Rule(".gm 改 {who} 令咒 {sign}1", "who field=令咒 sign 一划|一道|一枚|一画"),
        Rule(".gm 改 {who} 生命 {sign}{number}", "who sign number", guessed=True, each=True),
        Rule(
            ".gm 改 {who} 物品 +{item}",
            "who item 发|送|获得|得到|加|一件|一份|一张|物品|道具|塞|发放|赐|奖励?",
            each=True,
        ),
        Opening(".gm 追加 {who} {text}", f"who 报告 {_ADDS}"),
        Opening(".gm 追加 群 {text}", f"群|公开? 日报|群报告 {_ADDS}"),
        Opening(".gm 追加 {who} {text}", "who 追加 一句|一段|句?"),
    ],
    looks=[
        Rule(".gm 预览 {who}", "预览|报告|草稿 see|预览|ask who? 报告|大家|写|了|那份|收到?"),
        Rule(".gm 预览 {who}", "预览 who?"),
        Rule(".gm 预览 {who}", "who 收到|看到 ask|see 会|将?"),
        Rule(".gm 预览 群", "群|群里|公开|日报 预览|报告|草稿|日报 see|预览? 日报?"),
    ],
)


def desk_names(turn: GrailTurn) -> Iterator[Entry]:
    """A case goes by its number, and by its character's name if they have just one."""
    state = turn.state
    yield from names("field", {word: one.names[0] for one in FIELDS for word in one.names})
    yield from ((word, "action", action) for word, action in ACTION_WORDS.items())
    yield from names("item", [item.name for item in turn.pack.items])
    yield from names("status", [status.name for status in turn.pack.statuses])
    yield from names("kind", [*(kind.name for kind in turn.pack.kinds), PLAIN])
    for case in state.cases:
        number, kind = str(case.number), "deed" if is_deed(case) else "asker"
        numerals = [number, *("一二三四五六七八九十"[case.number - 1 : case.number])]
        words = [form.format(one) for one in numerals for form in ("#{}", "{}号", "第{}个", "第{}条", "第{}")]
        yield from ((word, one, number) for word in (number, *words) for one in ("besides", kind))
        if not is_deed(case):
            yield from ((word, "query", number) for word in (number, *words))
        if case.side in state.units and sum(one.side == case.side for one in state.cases) == 1:
            yield from ((state.units[case.side].name, one, number) for one in ("author", kind))


def rules_for_now(turn: GrailTurn) -> Iterator[Rule | Opening]:
    """With only one case of its kind waiting, a verdict or an answer need not say which it is for."""
    deeds, queries = ([case.number for case in turn.state.cases if is_deed(case) is kind] for kind in (True, False))
    for number in deeds if len(deeds) == 1 else ():
        for words, said in (("", "verdict=同意"), (" 失败", "verdict=失败"), (" {reach}", "reach 影响|范围|波及?")):
            yield Rule(f".gm 裁定 {number}{words}", f"{said} {_CASE}", guessed=True, last_resort=True)
        yield Rule(f".gm 裁定 {number} 当作 {{kind}}", f"kind {_AS} {_CASE}", guessed=True)
        yield Opening(f".gm 裁定 {number} 失败 {{text}}", "失败 了?", unless=_NO_RESULT)
    for number in queries if len(queries) == 1 else ():
        yield Opening(f".gm 裁定 {number} {{text}}", f"问题|提问 {_ANSWERS} them?")


# While the reports wait, 日报 is the one that has yet to go out.
REVIEW = Phrasebook(looks=[Rule(".gm 预览 群", "日报 see|ask 群|群里|公开?")])
