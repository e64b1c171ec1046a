"""A player's sentences about alliances, gifts, guesses and giving up."""

from collections.abc import Iterator, Sequence
from itertools import product

from rules.core.sentences.grammar import Clause, Match, Phrasebook, Rule
from rules.core.sentences.moods import MOODS
from rules.core.sentences.words import Entry, Gap, Token, names
from rules.grail.content.classes import ServantClass, words_for
from rules.grail.intel.gifts import MANA, SEAL
from rules.grail.model.state import GrailTurn
from rules.grail.sentences.people import SOMEBODY, People, object_of
from rules.grail.sentences.player import SEALS

ALLIES = (
    "结盟 联手 联盟 同盟 盟约 合作 组队 组个队 结个盟 "
    "联个手 结为盟友 结成同盟 做盟友 当盟友 成为盟友 入伙 搭伙 抱团 联合"
)
PARTS = "解盟 散伙 拆伙 绝交 决裂 分道扬镳 断交 毁约 退盟 各走各的 一刀两断"
ENDS = "解除 退出 取消 结束 终止 断绝 解散 撕毁 收回 撤回 撤销 中止"
# In characters. A true name is no longer, and a remark mostly is.
_LONGEST_GUESS = 12
_NO_NAMES = {"从者", "御主", "敌人", *(word.lower() for kind in ServantClass for word in words_for(kind))}

DEALINGS = Phrasebook(
    {
        "ally": "盟友 队友 同伴 盟军",
        "allies": ALLIES,
        "parts": PARTS,
        "ends": ENDS,
        "seeks": "找 拉 约 邀请 邀 拉拢",
        "proposes": "提议 提出 请求 申请 邀请 发起 建立 缔结 达成 一起 关系 希望 愿意",
        "gives": (
            "给 送 送给 交给 分 分给 转 转给 转交 转让 赠 赠送 "
            "赠予 赠与 递给 让给 留给 塞给 匀 匀给 借给 还给 补给 传给"
        ),
        "gift": {SEAL: SEALS, MANA: "魔力 蓝 mp 魔"},
        "measure": "划 道 画 枚 件 份 片 点 一划 一道 一画 一枚 一件 一份 一片 身上 手上 手里 自己",
        "guesses": (
            "猜 我猜 猜测 猜猜 猜一猜 我赌 赌 盲猜 推测 断定 认为 觉得 "
            "怀疑 估计 感觉 应该 八成 多半 大概 可能 绝对 肯定 一定 真名 真身"
        ),
        "is": "是 就是 叫 叫做 乃是 正是 便是 =",
        "concedes": (
            "认输 投降 弃权 弃赛 退赛 投了 认栽 举白旗 退出战争 退出圣杯战争 退出游戏 退出比赛 放弃圣杯 放弃比赛"
        ),
        "quits": "不玩了 退出 退团 退坑 gg",
        "anyone": "谁来 谁找我 不管谁 无论谁",
        "you": "你 你们",
    },
    looks=[Rule(".角色", "ally 是谁|谁|哪些|see 有|还有|ask?"), Rule(".角色", "allies 谁 me 了?")],
)


def belongings(turn: GrailTurn) -> Iterator[Entry]:
    yield from names("gift", [item for unit in turn.state.roster(turn.actor) for item in unit.items])


def answering(people: People) -> Phrasebook:
    """While an alliance is on offer. One suitor may be named in either answer."""
    who = people.suitors[0] if len(people.suitors) == 1 else ""
    company = ("", *map("".join, product("和跟", ("他", "她", who))))
    refusals = map("".join, product(("不", "不想", "不要", "不愿", "不打算"), company, ("结盟", "联手", "合作")))
    return Phrasebook(
        {
            "choice": {"yes": f"{ALLIES} 成交 一言为定 结", "no": f"不结 不结了 回绝 没兴趣 {' '.join(refusals)}"},
            "leaning": {"no": "算了 还是算了 不理 别理"},
        },
        labels={"grail.alliance.accept": f"接受 {who}", "grail.alliance.decline": f"拒绝 {who}"},
    )


def read_alliance(people: People, asked: bool, clause: Clause) -> Match | None:
    if not (verbs := clause.all("parts", "allies")):
        return None
    word, denials = object_of(clause, verbs[0]), clause.all("neg")
    parting = bool(clause.all("parts", "ends"))
    used = clause.all("parts", "allies", "ends", "proposes", "seeks", "closes")
    used = [token for token in used if not token.has(*MOODS)]
    if word is None:
        alone = parting and not clause.all(*SOMEBODY)
        return Match([f".解盟 {one}" for one in people.allies], used, even=True) if alone and people.allies else None
    whom, guessed = people.meant(clause, word, people.allies if parting else people.contacts)
    if not parting and len(denials) == 1 and "closes" in clause.kinds and set(whom) <= set(people.allies):
        # 不跟苏白结盟了 ends what there is.
        parting, guessed, used = True, True, [*used, *denials]
    # Said of a suitor, or of a stranger who stands there, it answers the open question.
    answers = not parting and (people.suitors == whom or (asked and not set(whom) <= set(people.contacts)))
    if answers or not whom:
        return None
    command = ".解盟" if parting else ".结盟"
    return Match([f"{command} {one}" for one in whom], [word, *used], guessed=guessed, even=True)


def _count(clause: Clause, thing: Token, free: Sequence[Token]) -> Token | None:
    """The number just before it, or else just after. 一点魔力 is only some."""
    said = [token for token in clause.tokens if token.has("gift") or token in free]
    at = said.index(thing)
    beside = (*said[max(0, at - 1) : at], *said[at + 1 : at + 2 if len(said) == at + 2 or said[0].has("gift") else 0])
    return next((token for token in beside if token in free and clause.typed([token]) != "一点"), None)


def read_gift(people: People, clause: Clause) -> Match | None:
    verbs, things = clause.all("gives"), clause.all("gift")
    word = object_of(clause, verbs[0]) if verbs and things else None
    # 用令咒给他强化 spends the seal.
    if word is None or "use" in clause.kinds:
        return None
    free = [token for token in clause.all("number", "times") if token is not word]
    used, gifts = [word, *verbs, *things, *clause.all("measure")], list[str]()
    for thing in things:
        if count := _count(clause, thing, free):
            free.remove(count)
            used.append(count)
        gifts.append(f"{thing.tags['gift']} {count.tags.get('number') or count.tags['times'] if count else ''}".strip())
    whom, guessed = people.meant(clause, word, people.contacts)
    lots = [[one] for one in gifts] if "or" in clause.kinds else [gifts]
    readings = ["\n".join(f".给 {one} {gift}" for gift in lot) for one in whom for lot in lots]
    return Match(readings, used, guessed=guessed, even=True) if readings else None


def _name_after(clause: Clause, start: int) -> list[Token]:
    name = [token for token in clause.tokens if token.start >= start]
    ends = (at for at, one in enumerate(name) if one.has("mark") or (at and one.gap is Gap.STOP))
    name = name[: next(ends, None)]
    while name and (name[-1].has("particle") or clause.typed(name[-1:]) in ("了", "没错", "没跑了")):
        name.pop()
    typed = clause.typed(name)
    plain = not any(token.has("ask", "or", "ally") for token in name) and typed.lower() not in _NO_NAMES
    return name if plain and 1 < len(typed) <= _LONGEST_GUESS else []


def read_guess(people: People, clause: Clause) -> Match | None:
    """No true name is a word of the reader's, or its reply would tell who is in the pack."""
    if (word := next(iter(clause.all("other", "them")), None)) is None:
        return None
    after = clause.tokens[clause.tokens.index(word) + 1 :]
    link = next((token for token in after if not token.has("filler", "guesses")), None)
    if link is None:
        return None
    markers = [token for token in clause.all("guesses") if token.start < link.start]
    outright = any("猜" in clause.typed([token]) for token in markers)
    name = _name_after(clause, link.end if link.has("is") else link.start)
    if not name or not (link.has("is") or (outright and link.gap)):
        return None
    whom, guessed = people.meant(clause, word, people.unnamed)
    # 青衣少年是真的强 is a remark, but 我猜他是真田幸村 is not.
    remark = name[0].has("filler") or any(token.has(*MOODS, "talk", "lets", "them", "me") for token in name)
    remark &= not any(token.has("secret") for token in markers)
    if not whom or not (outright or (set(whom) <= set(people.unnamed) and not remark)):
        return None
    readings = [f".猜 {one} {clause.typed(name)}" for one in whom]
    return Match(readings, [word, link, *markers, *name], guessed=guessed or not markers, even=True)


def read_concession(clause: Clause) -> Match | None:
    """你投降吧 is said to somebody else, and 不玩了 may be only for today."""
    said = clause.all("concedes", "quits")
    if not said or clause.all("you", "allies", *SOMEBODY):
        return None
    loose = "concedes" not in clause.kinds
    if loose and clause.all("date", "when"):
        return None
    return Match([".认输"], [*said, *clause.all("pick")], guessed=loose, last_resort=loose)
