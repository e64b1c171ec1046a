"""Sentences that attack, use an ability, or leave tactics."""

from functools import cache

from rules.core.sentences.grammar import CHOICE, MOST_ALTERNATIVES, Clause, Match, Phrasebook, Rule
from rules.core.text.notices import GM
from rules.vof.battle.combat import HARMFUL
from rules.vof.battle.moves import view
from rules.vof.model.state import FateTurn, Side

_AT = ("对", "向", "给", "朝", "把")
BATTLE = Phrasebook(
    {
        "strikes": (
            "攻击 打 砍 揍 干 杀 怼 砸 戳 咬 进攻 打掉 干掉 收掉 补刀 → > 撞 锤 捶 上 攻 击 袭 揍 捅 刺 斩 轰 射 劈 "
            "抽 扁 削 打爆 招呼 冲 A 平A 普攻 出击 直取"
        ),
        "uses": (
            "让 派 叫 拿 使用 发动 放 开 能力 技能 使魔 出 释放 目标 遣 令 命 以 其 施放 施展 甩 丢 身上 脸上 那个 那只"
        ),
        "partly": "> 划水 放水 上 你来 随意",
        "queues": "排队 轮到我 轮到我时 到我的时候 下回合 下一回合 预先 提前 排",
        "style": {
            "强攻": "强攻 全力进攻 猛攻 全力输出 伤害最高 莽",
            "集火": "集火 打残血 打血少的 血最少的 打最弱的 先打弱的 残血",
            "压制": "压制 打最强的 血最多的 打血多的 先打强的",
            "留手": "留手 放水 手下留情 下手轻点 轻点打 划水",
        },
        "unaided": "不用能力 别用能力 不要用能力 不放技能 不用技能 别放技能 别用技能",
        "spares": "避开 别打 不打 不要打 不攻击 别攻击 保护 放过 别碰",
    },
    labels={"vof.battle.action": None},
)


@cache
def fighting_rules(st: bool) -> Phrasebook:
    gm = "gm " * st
    always = "战术|set|以后|之后|接下来|一直|自动|不在|if|打起来|战斗|优先|后面|往后|按|choice=auto|strikes?"
    return Phrasebook(
        rules=[
            Rule(f".{gm}战术 {{style}} 避开 {{pc}}", f"style spares pc+ {always}"),
            Rule(
                f".{gm}战术 {{style}} {{unaided}}",
                f"style 战术|以后|之后|后面|往后|一直|自动|choice=auto|不在|if unaided? {always}",
            ),
            Rule(f".{gm}战术 {{style}} {{unaided}}", f"style unaided? {always}", guessed=True),
            Rule(f".{gm}战术 避开 {{pc}}", f"spares pc+ {always}", guessed=True),
            Rule(f".{gm}战术 关", "战术|自动 cancel|switch=关|不要|不用 了?"),
            Rule(f".{gm}排队 清空", "排队|队列|排的 cancel 行动?"),
            Rule(
                f".{gm}待机",
                "待机|跳过|PASS|过|不动|不打了|不行动|不出手|按兵不动|放弃|不攻击|空过|不打|等一轮|停一轮|先等|挂机|"
                "歇一轮|观望|唔打 这回合|本回合|这轮|本轮|此轮|行动|了?",
            ),
        ],
        at_once=[f"{gm}战术", f"{gm}排队"],
        binding=[f"{gm}攻击", f"{gm}能力"],
        joined=[f"{gm}战术"],
    )


def read_move(turn: FateTurn, side: Side, clause: Clause) -> Match | None:
    """Own henchmen come before the verb and the target's after it. What is left out is found among the legal moves."""
    state, named, abilities = turn.state, clause.all("henchman"), clause.values("ability")
    verb = next(iter(clause.all("strikes")), None)
    if not (abilities or (named and verb) or len(named) > 1):
        return None
    gm, arena = "gm " * (side.seat == GM), view(state)
    queued = "queues" in clause.kinds or side.seat not in state.battle.waiting
    owners = clause.values("pc") + ["ST"] * ("gm" in clause.kinds)
    words = [token.tags["henchman"] for token in named]
    if "them" in clause.kinds and len(words) < (1 if abilities else 2):
        # As in 塔太硬了，用重击砸它.
        words += [token.tags["henchman"] for token in clause.before if token.has("henchman")][-1:]
    if abilities:
        holders = [(one, held) for one in side.henchmen for held in one.abilities if held.name == abilities[0]]
        own, ability = holders[0]
        aimed = words[1:] if words[:1] == [own.name] and (words[1:] or ability.effect in HARMFUL) else words
        sides = arena.enemies(side) if ability.effect in HARMFUL else [side, *state.pcs]
        targets = [(other, one) for other in sides for one in other.henchmen if one.name in aimed[:1]]
        targets = [pair for pair in targets if not owners or pair[0].name in owners]
        moves = [f"{ability.name} {other.name} {one.name}" for other, one in targets[: 1 if sides[0] is side else None]]
        if not aimed:
            harmful = [(other, one) for other in sides for one in other.standing if ability.effect in HARMFUL]
            moves = [f"{ability.name} {other.name} {one.name}" for other, one in harmful] or [ability.name]
        name, spoken = "能力", len(aimed) <= 1
        # In 塔用重击 it is the tower that strikes.
        early = [
            token for token in named if token.start < clause.all("ability")[0].start and token.tags["henchman"] in aimed
        ]
        spoken &= all(clause.text[: token.start].endswith(_AT) or "gm" in clause.kinds for token in early)
    else:
        if len(words) == 2 and verb and verb.start < named[0].start:
            # As in 打塔，用力量.
            words.reverse()
        elif len(words) == 2 and not verb and all(one.name != words[0] for one in side.henchmen):
            # As in 塔交给力量.
            words.reverse()
        attacker = words[0] if len(words) > 1 or (verb and named[0].start < verb.start) else None
        victim = words[-1] if len(words) > 1 or attacker is None else None
        moves = [
            f"{own.name} {enemy.name} {target.name}"
            for own, enemy, target in arena.attacks(side, side.standing)
            if attacker in (None, own.name) and victim in (None, target.name) and (not owners or enemy.name in owners)
        ]
        # An illegal attack goes on as it was said, for the command to explain.
        moves = moves or [" ".join([words[0], *owners[:1], *words[1:2]])]
        name, spoken = "攻击", len(words) == 2 and verb is not None
    prefix = f".{gm}排队 {name}" if queued else f".{gm}{name}"
    used = clause.all("henchman", "ability", "strikes", "uses", "queues", "pc", "gm", "them", "if" if queued else "")
    readings = [f"{prefix} {move}" for move in moves[:MOST_ALTERNATIVES]]
    # In ST用死神打月 the one who is named acts, and is not struck.
    first = next(iter(clause.all("henchman", "ability", "strikes")))
    struck = all(
        token.start > first.start or clause.text[: token.start].endswith(_AT)
        for token in clause.all("pc", "gm", "them")
    )
    guessed = not (spoken and struck) or (queued and "queues" not in clause.kinds)
    return Match(readings, used, guessed=guessed, even=True, decides="" if queued else CHOICE) if readings else None
