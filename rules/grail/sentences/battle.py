"""Sentences that declare a 回合."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from rules.core.sentences.common import EVERYONE
from rules.core.sentences.grammar import SEQUENCE, Clause, Match, Phrasebook
from rules.core.sentences.words import Entry, Gap, Token
from rules.grail.battle import asking
from rules.grail.battle.field import BEATS
from rules.grail.battle.hand import DEFEND, PHANTASM, Hand, own_play, show_play
from rules.grail.content.abilities import BASIC_CARDS
from rules.grail.effects import cards
from rules.grail.effects.checks import champion
from rules.grail.model.scenes import Battle, Tactic, Team
from rules.grail.model.state import GrailTurn
from rules.grail.model.units import Play
from rules.grail.sentences.moves import AMBUSH, FIGHT, LEAVE, MOVES, SPARE
from rules.grail.sentences.order_words import MASTER, ORDERS
from rules.grail.sentences.player import PLAYING

# What a pinyin keyboard offers first.
_SLIPS = {
    "迅击": "讯击 迅疾 寻击 训击 迅机 巡击",
    "技击": "技机 计击 机击 击技 记击 技级",
    "力击": "利击 立击 历击 力机 厉击",
}
CARDS = Phrasebook(
    {
        "card": {
            **{name: f"{name[0]} {_SLIPS.get(name, '')}" for name in BASIC_CARDS},
            "防御": "防御 防守 防 格挡 挡 守 龟 龟缩 死守 防卫 坚守 固守 防住 叠甲",
            "恢复": "恢复 回复",
            "恢复牌": "恢复牌 回复牌 恢复的牌 恢复的那张 恢复的那张牌 恢复出来的牌 拿回来的牌 拿回的牌 恢复来的牌",
            PHANTASM: "宝具 大招 开大 放大 真名解放 解放宝具 必杀",
        },
        "partly": " ".join(_SLIPS.values()),
        "counter": "反击",
        "guard": "护卫 保护 掩护 护着 护住",
        "plays": (
            "出 出招 出牌 开 放 使用 使出 打出 发动 释放 解放 甩 丢 扔 接 最后 起手 开路 跟上 终结 收尾 开局 依次 "
            "顺序 按 轮 招 牌 以 施 施放 施展 首轮 次轮 末轮 首先 其次 打出去 连 补 连招 三连 一套 垫 拿 收 使 祭出 "
            "压轴 先手 开头 打头 结尾"
        ),
    }
)
_TRUCE = "停手"
_HELP = "救我 救命 救救我 来帮我 帮帮我 支援我 来支援"
BATTLE = Phrasebook(
    {
        "tactic": {
            Tactic.RETREAT: LEAVE,
            Tactic.CALL: (
                "求援 求救 呼救 叫人 摇人 喊人 请求支援 呼叫支援 呼叫增援 请求增援 叫支援 叫援军 搬救兵 叫帮手 "
                f"找帮手 喊救兵 {_HELP}"
            ),
            _TRUCE: f"停手 停战 休战 住手 讲和 求和 议和 罢手 收手 别打了 不打了 止战 言和 停火 握手言和 {SPARE}",
            Tactic.FIGHT: "继续战斗 继续打 接着打 死战 死战不退 不撤 不退 不撤退",
        },
        "aims": (
            f"{FIGHT} {AMBUSH} 目标 集火 瞄准 对准 盯着 针对 对付 轰 劈 招呼 朝 冲着 优先 身上 脸上 头上 砸 糊 主攻 "
            "直取 锁定"
        ),
        # The first choice is what standing orders would play.
        "usual": f"{FIGHT} 默认 自动 战术 老样子 照旧 随便 看着办 你看着办",
        "every": "全 全部 全程 一直 全都 全力 连续 到底",
        "filler": (
            "下回合 下一回合 中间 前 后 这回合 本回合 这一回合 这轮 这把 打完 一手 → ➡ > 之后 完了就 回合末 提议 "
            "双方 战术性"
        ),
        "losing": "打不过 打不赢 扛不住 顶不住 撑不住 不行了",
        "partly": f"走 走开 走人 转身 闪 躲开 避开 {_HELP} {SPARE}",
        "hedge": "下回合 下一回合 之后",
        "theirs": "对方 对面 敌方 他 她",
    },
    binding=["出招"],
)


def mercies(foes: Iterable[str]) -> Iterator[Entry]:
    words = (form.format(foe) for foe in foes for form in ("放{}一马", "饶{}一命", "饶了{}"))
    return ((word, kind, _TRUCE) for word in words for kind in ("tactic", "partly"))


def shortened_cards(turn: GrailTurn, taken: Collection[str]) -> Iterator[Entry]:
    """雷击木剑 is also said as 木剑, unless that is part of another card's name or has a meaning already."""
    roster = turn.state.roster(turn.actor)
    held = {name: "card" if unit.is_servant else "spell" for unit in roster for name in cards.playable(turn, unit)}
    parts = {(part, name) for name in held for size in range(2, len(name)) for part in (name[:size], name[-size:])}
    uses = Counter(part for part, _ in parts)
    lexicons = [book.lexicon for book in (BATTLE, CARDS, MOVES, ORDERS, PLAYING, EVERYONE)]
    for part, name in sorted(parts):
        listed = any(end == len(part) for lexicon in lexicons for end, _ in lexicon.words_at(part, 0))
        if uses[part] == 1 and not listed and part not in taken:
            yield from ((part, kind, name) for kind in (held[name], "partly"))


def _filled(turn: GrailTurn, battle: Battle, team: Team, given: Sequence[str]) -> list[str]:
    """The cards that were named, and then what standing orders would play."""
    unit = champion(asking.own_units(turn.state, team))
    hand, wanted = Hand(turn, battle, unit), BEATS if battle.round else 1
    for play in (own_play(unit, Play(kind="card", card=name)) for name in given):
        if play.card in hand.cards and not hand.objection(play):
            hand.take(play)
    usual = asking.standing_plan(turn, battle, team).plays.get(unit.id, [])
    # Beside a card that was named, no mana is spent unasked.
    plain = [
        Play(kind="card", card=name) for name in (*(play.card for play in usual), *BASIC_CARDS) if name in BASIC_CARDS
    ]
    fillers = iter(plain if given else usual)
    return [*given, *(show_play(hand.first_possible(chain(fillers, [DEFEND]))) for _ in range(wanted - len(given)))]


@dataclass
class _Declaration:
    """Built up word by word."""

    clause: Clause
    led_by_servant: bool
    servant: list[str] = field(default_factory=list)
    master: list[str] = field(default_factory=list)
    # Who is being spoken of, and whose card came last.
    of_master: bool = False
    master_played_last: bool = False
    # The side's, and the master's own.
    target: str = ""
    aim: str = ""
    tactic: str = ""
    # What waits for the next card.
    counters: bool = False
    repeats: int = 1
    guessed: bool = False

    def take(self, index: int) -> bool:
        """False for a word that it has no use for."""
        token = self.clause.tokens[index]
        before, after = self.clause.tokens[max(0, index - 3) : index], self.clause.tokens[index + 1 :]
        after_card = bool(self.servant) and before[-1].has("card") and not token.gap
        if self._is_target(token, before):
            return self._aim_at(token.tags["foe"], after)
        if token.has("own") or (token.has("me") and not any(one.has("guard") for one in before[-1:])):
            # In 我出技击 the player speaks for the servant.
            named = token.tags.get("own") == MASTER if token.has("own") else self.servant or "own" in self.clause.kinds
            self.of_master = bool(named) and any(one.has("card", "spell", "guard") for one in after)
        elif token.has("counter"):
            leads = any(one.has("card") and one.gap is not Gap.STOP for one in after[:1])
            # 用技击反击 is finished, whatever comes next.
            leads &= not (after_card and (after[0].gap if after else True))
            self.guessed |= not leads or (after_card and any(one.has("toward", "plays") for one in before))
            self.counters = leads or not after_card
            if not self.counters:
                # As in 用力击反击.
                self.servant[-1] = f"反击:{self.servant[-1]}"
        elif token.has("card", "spell", "guard"):
            self._play(token)
        elif token.has("times") and (times := int(token.tags["times"])) <= BEATS:
            self.servant += self.servant[-1:] * (times - 1) * after_card
            self.repeats = 1 if after_card else times
        elif token.has("every"):
            following = [one.tags["card"] for one in after if one.has("card")]
            self.repeats = BEATS if following == [DEFEND.kind] and not len(self.servant) % BEATS else 1
        elif token.has("losing"):
            self.guessed = True
        elif token.has("tactic") and self.tactic in ("", token.tags["tactic"]):
            self.tactic = token.tags["tactic"]
            # In 打跑他 it is not we who run.
            self.guessed |= not token.gap and any(one.has("aims") for one in before[-1:])
        elif token.has("other", "ally"):
            # Whoever is called by name, a call goes to all who could come.
            return Tactic.CALL in self.clause.values("tactic")
        else:
            return token.has("aims", "plays", "theirs", "them", "ordinal", "round", "sends")
        return True

    def _is_target(self, token: Token, before: Sequence[Token]) -> bool:
        """御主 and 从者 are one's own, unless they are struck at."""
        before = [one for one in before if not one.has("filler") or self.clause.typed([one]) in "对向给"]
        struck = any(one.has("aims", "theirs", "filler", "other") for one in before[-1:])
        return token.has("foe") and (struck or not token.has("own"))

    def _aim_at(self, foe: str, after: Sequence[Token]) -> bool:
        # In 让雷豹停手 he is no target.
        self.guessed |= not self.clause.kinds & {"aims", "card", "spell"}
        by_master = self.master_played_last or (self.of_master and any(one.has("spell") for one in after[:3]))
        if self.led_by_servant and by_master and not self.aim:
            self.aim = foe
        elif not self.target:
            self.target = foe
        return foe in (self.aim, self.target)

    def _play(self, token: Token) -> None:
        name = token.tags.get("spell") or token.tags.get("card") or "护卫"
        own = not self.led_by_servant or token.has("spell") or (self.of_master and name == DEFEND.kind)
        # It was said of one of them, and is the other's to play.
        spoken_of = bool(self.servant or self.master or "own" in self.clause.kinds)
        self.guessed |= self.led_by_servant and own != self.of_master and spoken_of
        (self.master if own else self.servant).extend(["反击:" * self.counters + name] * (1 if own else self.repeats))
        self.master_played_last, self.counters, self.repeats = own, False, 1


def read_declaration(turn: GrailTurn, battle: Battle, team: Team, clause: Clause) -> Match | None:
    if not (clause.kinds & {"card", "spell", "tactic", "guard"} or clause.kinds >= {"aims", "foe"}):
        return None
    said = _Declaration(clause, champion(asking.own_units(turn.state, team)).is_servant)
    used = [token for index, token in enumerate(clause.tokens) if said.take(index)]
    # 让他跑, 不撤, a 反击 with nothing and a spell's bare name may each be something else.
    aimless = "them" in clause.kinds and "aims" not in clause.kinds and not (said.target or said.aim)
    bare = bool(said.master) and not (said.servant or said.tactic or clause.kinds & {"plays", "toward", "aims"})
    # In 雷豹力击技击迅击 and 对面撤退 it is the other side that acts.
    said.guessed |= any(token.has("theirs", "foe") and not token.has("own") for token in used[:1]) and not (
        clause.kinds & {"toward", "aims"}
    )
    guessed = said.guessed or said.counters or aimless or bare or any(token.has("neg") for token in used)
    servant, wanted = said.servant, BEATS if battle.round else 1
    if servant == [DEFEND.kind]:
        servant, guessed = servant * wanted, True
    if said.led_by_servant and len(servant) < wanted and (servant or not (said.master or said.tactic)):
        servant, guessed = _filled(turn, battle, team, servant), True
    if len(servant) > wanted == BEATS and not len(servant) % wanted and not said.master:
        rounds = (" ".join(servant[start : start + wanted]) for start in range(0, len(servant), wanted))
        servant, guessed = ["；".join(rounds)], True
    master = [MASTER, " ".join(said.master) + f"→{said.aim}" * bool(said.aim)] if said.master else []
    words = [*servant, *master, *(["目标", said.target] if said.target else []), *filter(None, [said.tactic])]
    return Match([" ".join([".出招", *words])], used, guessed=guessed, decides=SEQUENCE) if words else None
