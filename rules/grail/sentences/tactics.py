"""Sentences that set standing orders."""

from dataclasses import replace

from rules.core.sentences.grammar import Clause, Match, Phrasebook, Rule
from rules.core.sentences.words import Token
from rules.grail.content.board import Action
from rules.grail.sentences.moves import denied_moves
from rules.grail.sentences.order_words import MASTER

_ALWAYS = "战术|in_battle|standing|absent|if|set|一律|总是|永远|一般|尽量|优先|统统|通通|自动|them|anyone|manner?"
_LOW = "低于|少于|不到|不足|小于|以下|剩|只剩|剩下|掉到|降到|跌破|过|低过|少过|不满|掉下|跌到|只有|低到"
_WHOEVER = "anyone|战术|standing|onwards|一律|都|自动|总是|所有"
_PEACEFUL = {"stance": ["交谈", "离开"], "approach": ["潜伏", "接触"]}
_OFFERS = "seeks|proposes|找我|meets?"


def _is_war(token: Token) -> bool:
    return token.has("spares") or token.tags.get("leaning") == "war"


def _read_instead(clause: Clause) -> Match | None:
    """遇到人先别打，聊聊 wants the move that it does not deny."""
    if "meets" not in clause.kinds or "spot" in clause.kinds:
        return None
    scouting = [token for token in clause.all("action") if token.tags["action"] == Action.SCOUT]
    entry, kind = ("侦察", "approach") if scouting else ("遭遇", "stance")
    denied = denied_moves(clause.tokens, kind)
    wanted = [token for token in clause.all(kind) if token not in denied][:1]
    moves = [token.tags[kind] for token in wanted]
    if not moves and "other" not in clause.kinds and any(_is_war(token) for token in denied):
        moves = _PEACEFUL[kind]
    if not (denied and moves):
        return None
    used = [*wanted, *denied, *scouting, *clause.all("meets", "anyone", "them", "if", "standing", "战术", "一律")]
    return Match([f".战术 {entry} {move}" for move in moves], used, guessed=True, even=True)


TACTICS = Phrasebook(
    {
        "life": "气血 血线 血 血量 血条 生命 生命值 hp 体力",
        "flees": "撤退 撤 跑 逃 逃跑 溜 走 跑路 撤离 开溜 脱战 润 撤退线 溜之大吉 退 闪 闪人 走人 撤走 退走 脱身",
        "outmatched": (
            "打不过 打不赢 扛不住 顶不住 撑不住 不敌 劣势 情况不对 情况不妙 形势不对 见势不妙 不妙 不行 危险 "
            "见底 残血 血少 血低 快死 快死了 没血 重伤"
        ),
        "steadfast": (
            "死战不退 死战 死战到底 死磕 死磕到底 血战到底 打到底 打到死 战到最后 战斗到底 打到最后 不死不休 "
            "绝不撤退 决不撤退 永不撤退 从不撤退 绝不后退 绝不逃跑 宁死不退"
        ),
        "holds": "不撤退 不要撤退 别撤退 不撤 别撤 不退 不逃 不跑 别跑 不许撤 不许撤退 不准撤退 不许跑 不准撤",
        "opens": "遇到 碰到 遇见 碰见 见人 被 有人 打不过 死战不退 血少",
        "spares": (
            "不打 别打 不要打 不攻击 别攻击 不要攻击 不许打 不准打 别碰 不碰 别伤 不要伤害 别伤害 放过 不动 别动 别惹"
        ),
        "meets": "见人 逢人 到人",
        "in_battle": "战斗时 战斗中 打起来 打架时 打架 开战后",
    },
    rules=[
        Rule(
            ".战术 撤退 {percent}",
            f"percent|number flees life|{_LOW} life? {_LOW}? 了|从者|own|outmatched|sends? {_ALWAYS}",
        ),
        Rule(".战术 撤退 {percent}", f"percent flees outmatched? {_ALWAYS}"),
        Rule(".战术 撤退 {number}", f"number flees 战术|撤退线|阈值|set 阈值|set? {_ALWAYS}"),
        Rule(".战术 撤退 30", f"outmatched flees 了|meets|life? {_ALWAYS}", guessed=True),
        Rule(".战术 撤退 0", f"steadfast {_ALWAYS}"),
        Rule(".战术 撤退 0", f"holds 打死|怎样? {_ALWAYS}", guessed=True),
        Rule(".战术 不打 {other}", "other+ 盟友|自己人|队友 是?", guessed=True),
        Rule(".战术 侦察 {approach}", f"action=侦察 approach meets|if|战术|standing meets? {_ALWAYS}"),
        Rule(
            ".战术 挑衅 {response}",
            f"action=挑衅 response 被|meets|anyone|if|战术|standing|一律|都 被|meets? {_ALWAYS}",
        ),
        Rule(".战术 挑衅 {response}", f"action=挑衅 response=不理 {_ALWAYS}", guessed=True),
        Rule(".战术 遭遇 {stance}", f"meets stance 就|先|则|都|一律|直接|战术|standing|if 了|被? {_ALWAYS}"),
        Rule(".战术 遭遇 {stance}", f"meets stance 了|被? {_ALWAYS}", guessed=True),
        Rule(".战术 遭遇 战斗", "见谁打谁"),
        Rule(".战术 变故 照旧", f"变故|意外|突发|状况|有变|出事|打乱 choice=keep 情况|有|出|meets|了? {_ALWAYS}"),
        Rule(".战术 变故 放弃", f"变故|意外|突发|状况|有变|出事|打乱 choice=give_up 情况|有|出|meets|了? {_ALWAYS}"),
        Rule(".战术 追加 互动", f"没人理|没人回应|没人应|没人来|无人回应|追加 action=区域互动 action=挑衅? {_ALWAYS}"),
        Rule(".战术 追加 休息", f"没人理|没人回应|没人应|没人来|无人回应|追加 choice=rest action=挑衅? {_ALWAYS}"),
        Rule(".战术 增援 不去", f"求援|求救|呼救|增援 choice=stay|choice=ignore own|meets? {_ALWAYS}"),
        Rule(".战术 增援 前往", f"求援|求救|呼救 choice=go|去|过去 own|meets|救|帮? {_ALWAYS}"),
        Rule(".战术 缔约 拒绝", f"无主|无主从者|野生|缔约|契约 choice=no|不要|不签 own|meets? {_ALWAYS}"),
        Rule(".战术 缔约 接受", f"无主|无主从者|野生|缔约|契约 choice=yes own|meets? {_ALWAYS}"),
        Rule(".战术 结盟 拒绝", f"allies choice=no|不要|不理 {_WHOEVER} {_OFFERS} {_ALWAYS}"),
        Rule(".战术 结盟 接受", f"allies choice=yes {_WHOEVER} {_OFFERS} {_ALWAYS}"),
        Rule(".战术 救援 {switch}", f"救援 switch seal? {_ALWAYS}"),
        Rule(".战术 救援 关", f"救援|救我|救命 不要|不用|别 seal|use|用? {_ALWAYS}", guessed=True),
        Rule(".战术 不打 {other}", f"spares other+ 盟友|自己人|是? {_ALWAYS}"),
        Rule(".战术 不打 {other}", f"不要|别|不 other+ choice=fight 盟友|自己人|是? {_ALWAYS}"),
        Rule(
            ".战术 目标 {other}",
            f"目标|优先|集火|专打|先打|主攻|针对 other choice=fight|in_battle|首要? {_ALWAYS}",
        ),
        Rule(".战术 重置", "战术 cancel|重置|恢复默认"),
    ],
    readers=[_read_instead],
    looks=[Rule(".战术", "战术 ask|see 现在|设|set|了?")],
    at_once=["战术"],
    joined=["战术"],
)
# With a question open, 碰上了就聊聊 answers it. A standing order must then say that it is one.
TACTICS_FOR_LATER = replace(
    TACTICS,
    readers=[],
    rules=[
        replace(rule, pattern=f"{rule.pattern} 战术|standing|onwards|一律|下次")
        if "percent" not in rule.pattern and not rule.pattern.startswith("战术")
        else rule
        for rule in TACTICS.rules
    ],
)


def read_standing_cards(fighting: bool, clause: Clause) -> Match | None:
    """In a battle, cards are for this 回合 unless the sentence says otherwise."""
    cards, spells = clause.all("card", "counter"), clause.all("spell")[:1]
    marked = clause.all("战术", "standing", "absent", "in_battle", "自动")
    if not (marked if fighting else marked or len(cards) > 1) or not (cards or spells):
        return None
    named = "".join(f"{token.tags['card']} " if token.has("card") else "反击:" for token in cards).split()
    entries = [*(["出牌", *named] if cards else []), *(word for one in spells for word in ("御主", one.tags["spell"]))]
    used = [*cards, *spells, *marked, *clause.all("plays", "if", "set", "优先", "一律")]
    used += [token for token in clause.all("own") if (spells if token.tags["own"] == MASTER else cards)]
    return Match([" ".join([".战术", *entries])], used, guessed=not marked)
