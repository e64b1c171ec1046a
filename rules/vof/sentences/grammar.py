"""The sentences of Fate's players and ST."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.core.sentences.grammar import Opening, Phrasebook, Rule
from rules.core.sentences.naming import FIRST_NAME, NAMING
from rules.core.sentences.words import Entry, names
from rules.core.text.notices import GM, GROUP
from rules.vof.model.state import FateTurn
from rules.vof.model.tables import ARCANA, ARCANUM_WORDS, CAMP_NAMES, CAMP_WORDS
from rules.vof.riddles.grading import gist
from rules.vof.sentences.battle import BATTLE, fighting_rules, read_move
from rules.vof.sentences.lobby import read_dropping
from rules.vof.setup.abilities import pending, templates

TABLE = Phrasebook(
    looks=[
        Rule(".线索", "线索|提示 ask|see? 有|目前|已有|了|拿到?"),
        Rule(".地图", "局势|场上|战况|场面|大家|所有人 ask|see 情况|状态|血量|使魔|阵营|顺序?"),
        Rule(".地图", "henchman|pc 血|血量|HP|DT ask|see 还剩|剩|还有|有?"),
        Rule(".进度", "谜题|题目|题面|这题|这道题 是什么|是啥|see ask?"),
    ],
    labels={
        "vof.assist.yes": "同意",
        "vof.assist.no": "拒绝",
        "vof.guess.penalty_yes": "扣",
        "vof.guess.penalty_no": "不扣",
        "vof.verdict.yes": "算对",
        "vof.verdict.no": "不算",
        "vof.verdict.stand": "不算 维持",
        "vof.battle.auto": "自动",
        "vof.battle.always": "以后都自动",
        "vof.battle.direct_nobody": "跳过",
        "vof.battle.direct_always": "以后都自动",
        "vof.battle.resolved": "继续",
    },
    words={
        "choice": {
            "auto": "自动 自动行动 剩下的都自动 自动打 你来 你看着办 看着办 随便打 交给你 帮我打 替我打 随意",
            "always": "以后都自动 一直自动 全自动 都自动 后面都自动 以后自动 之后都自动 以后都交给你",
            "stand": "维持 维持原判 都不对 都不算 全错",
            "penalise": "扣 扣时 扣吧 扣掉",
            "waive": "不扣 别扣 不用扣 不扣了",
            "right": "算对 判对",
            "wrong": "不算 算错 不算对 判错",
            "skip": "跳过 不操纵",
            "resume": "继续 战斗继续",
        }
    },
)

LOBBY = Phrasebook(
    rules=[
        Rule(".撤销能力 {ability}", "cancel|不要|不要了|不申请 ability 能力|申请|henchman|了?", each=True),
        Rule(
            ".申请能力 {henchman} {template}",
            "henchman|numbered|ordinal template 申请|能力|技能|加|学|带|装|配|pick|使魔|让|上|会|整|搞|一项?",
            each=True,
        ),
        Rule(
            ".保留 {henchman}",
            "保留|留|留下|只留|只要|只带|只保留|就留|留着|净留|仅留|带 henchman|number|numbered+ 只|使魔|两个|就够了?",
        ),
        Rule(".保留 {henchman}", "要|pick henchman+", guessed=True),
        Rule(".保留 全部", "保留|留|留下|留着|都要|全要 全部|都|全|全都|都要|全要 三个|使魔?"),
        Rule(".保留 全部", "都要|全要 三个|使魔", guessed=True),
    ],
    looks=[Rule(".申请能力", "能力|模板|技能 哪些|有什么|有啥|see|列表 ask? 可以|能|申请|pick|有?")],
    words={
        "drops": (
            "不想要 不想带 不需要 不要 不要了 去掉 丢掉 扔掉 放弃 舍弃 删掉 删了 不带 不留 踢掉 踢了 扔了 丢了 砍掉 "
            "弃 舍去 唔要 弃掉 叉出去"
        ),
        "ask": "有什么 有啥",
        "partly": "会 带",
    },
    at_once=["保留", "申请能力", "撤销能力"],
)

# These count only in the group, and the reply says so.
RIDDLES = Phrasebook(
    rules=[
        Rule(".猜 {pc}", "猜|投|投票|怀疑|目标|pick pc 是|目标|一票?"),
        Opening(".猜 {text}", "我猜 目标 是|应该是|就是?"),
        Opening(".答 {text}", "答案|谜底|我答|回答|我猜 是|应该是|就是?"),
        Rule(".放弃", "放弃|弃权|答不出|猜不出 这题|这道题|了|来?"),
    ],
    looks=[Rule(".角色", "使魔|DT|能力|阵营|HP|血|血量 me|还剩|剩|还有 ask|see 有|还剩|剩|还有?")],
)
# Before RIDDLES while a vote is open, when 我猜 is no answer to a riddle.
VOTE = Phrasebook(rules=[Opening(".猜 {text}", "我猜 目标? 是|应该是|就是?")])

_REQUEST = "申请|能力|ability|template|请求|那个|了"
ST = Phrasebook(
    {
        "approves": "批准 同意 通过 准了 批了 批 可以 行 允许 过了 给过 认了 认可 过 准 放行 照准 没问题 ok",
        "rejects": "驳回 拒绝 不批 不同意 不通过 否决 不行 不准 打回 打回去 退回 不给过 毙了 否了 不予批准 不能过",
        "mode": {"绘本": "绘本", "诗篇": "诗篇", "小说": "小说"},
        "field": {"DT": "dt 思考时间"},
    },
    rules=[
        Rule(".gm 批准 全部", f"approves 全部|全都|都|所有|统统|全 {_REQUEST}?"),
        Rule(
            ".gm 批准 {request} {number}",
            f"approves request|numbered|ordinal 判定值|判定|难度 number set? {_REQUEST}?",
            each=True,
        ),
        Rule(".gm 批准 {request}", f"approves request|number|numbered|ordinal {_REQUEST}?", each=True),
        Rule(".gm 驳回 {request}", f"rejects request|number|numbered|ordinal {_REQUEST}?", each=True),
        Opening(
            ".gm 驳回 {request} {text}",
            "request|number|numbered|ordinal 的|那个? template? 申请|能力? rejects 了|吧? 理由|因为?",
        ),
        Opening(
            ".gm 驳回 {request} {text}", "rejects request|number|numbered|ordinal 的? template? 申请|能力? 理由|因为?"
        ),
        Rule(".gm 目标 随机", "目标 随机|随便|抽|随机抽 set|pick|指定|你?"),
        Rule(".gm 目标 {who}", "目标 who set|pick|指定|当|做|作为|让|就是?"),
        Rule(".gm 使魔 {number}", "使魔 number|times 只|名|带|set|数量?", guessed=True),
        Rule(".gm 剧本 {script}", "script 剧本|pick|set|跑|自带|自带的|本|本子|模组?"),
        Rule(".gm 题数 {number}", "题数|道题|道|题|道谜题|个谜题 number|times 抽|出|set|一共|总共|只|谜题?"),
        Opening(".gm 谜题 {text}", "加|添加|出|写|新增|来 一道|道? 题|谜题"),
        Rule(".gm 判对 {answer}", "answer approves 回答|答案|算?", guessed=True),
        Opening(".gm 时钟 {text}", "时钟 set"),
        Opening(".gm 提示 {text}", "给|加|发|来? 个|一个|一条|条? 提示 一下|大家|他们?"),
        Opening(".gm 开场 {text}", "开场|开场白 set?"),
        Opening(".gm 结局 PC {text}", "PC|玩家 赢|赢了|胜利|获胜? 的? 结局 set?"),
        Opening(".gm 结局 ST {text}", "gm|me 赢|赢了|胜利|获胜? 的? 结局 set?"),
        Rule(".gm 作废", "作废|废掉|废了 这题|这道题|题|谜题|本题|出错了|出坏了|有问题|了?"),
        Rule(".gm 判题 手动", "手动|人工|我自己判|我来判|自己判 判题|判|set|以后|答案|回答?"),
        Rule(".gm 判题 自动", "choice=auto 判题 set|以后?"),
        Rule(
            ".gm 判错 {answer}",
            "answer|number|numbered|ordinal 判错|算错|不算|不算对|不对|错了|答错了 回答|答案|答|条|那条|判|了?",
        ),
        Rule(".gm 出题 {mode} {who}", "mode=绘本 who 出题|出|模式|下一题|这题|指定|点名|让|答|来答|pick?"),
        Rule(".gm 出题 {mode} {camp}", "mode=诗篇 camp 出题|出|模式|下一题|这题|指定|阵营|让|答|来答|pick?"),
        Rule(".gm 出题 {mode}", "mode=小说 出题|出|模式|下一题|这题|pick?"),
        Rule(
            ".gm 判对 {answer}",
            "answer|number|numbered|ordinal 算对|判对|对|对了|答对了|也对|是对的|正确|算过|算她对|算他对|算答对|"
            "判为正确 回答|答案|答|条|那条|算|判|意思|了?",
        ),
    ],
    looks=[
        Rule(".gm 剧本 详细", "剧本 全文|详细|完整|预览 ask|see?"),
        Rule(".gm 批准", "申请 ask|see 能力|有|人|了?"),
        Rule(".gm 剧本", "剧本|胜率 ask|see 当前|有?"),
    ],
)


def _public(turn: FateTurn) -> Iterator[Entry]:
    yield from names("henchman", {word: ARCANA[number].name for word, number in ARCANUM_WORDS.items()})
    yield from names("pc", [sheet.name for sheet in turn.state.pcs])
    yield from names("camp", {word: CAMP_NAMES[camp] for word, camp in CAMP_WORDS.items()})
    yield from names("template", {word: one.name for word, one in templates(turn).items()})


def _behind_the_screen(turn: FateTurn) -> Iterator[Entry]:
    """A PC's name also stands for their one request, or their latest reply."""
    state, requests = turn.state, pending(turn.state)
    for sheet, _, ability in requests:
        if sum(one.sheet is sheet for one in requests) == 1:
            yield sheet.name, "request", str(ability.request)
        if sum(one.ability.name == ability.name for one in requests) == 1:
            yield ability.name, "request", str(ability.request)
    for reply in state.posed.attempts[-1:]:
        yield from ((word, "answer", str(reply.number)) for word in ("他", "她", "刚才那个", "刚才那条"))
    for reply in reversed(state.posed.attempts):
        yield from ((word, "answer", str(reply.number)) for word in (state.sheets[reply.seat].name, reply.text))
    yield from ((gist(reply.text), "answer", str(reply.number)) for reply in reversed(state.posed.attempts))
    yield from names("script", dict.fromkeys((turn.pack.name, "自带的剧本", "自带剧本", "默认剧本"), turn.pack.name))
    yield from names("script", list(state.draft.offered))


def grammar(turn: FateTurn) -> Sequence[Phrasebook]:
    state, known = turn.state, list(_public(turn))
    if turn.actor == GROUP:
        return [TABLE]
    side = state.st if turn.actor == GM else state.sheets.get(turn.actor)
    if side:
        known += names("ability", [ability.name for one in side.henchmen for ability in one.abilities])
    fighting = [BATTLE, fighting_rules(turn.actor == GM)] if side and state.stage == "running" else []
    readers = [partial(read_move, turn, side)] if side and state.in_phase("battle") else []
    if turn.actor == GM:
        return [Phrasebook(names=[*known, *_behind_the_screen(turn)], readers=readers), *fighting, ST, TABLE]
    if state.stage == "lobby":
        own = Phrasebook(names=known, readers=[partial(read_dropping, side)] if side else [])
        return [own, NAMING, *([] if side else [FIRST_NAME]), LOBBY, RIDDLES, TABLE]
    voting = [VOTE] if state.in_phase("guess") else []
    return [Phrasebook(names=known, readers=readers), *fighting, *voting, RIDDLES, TABLE]
