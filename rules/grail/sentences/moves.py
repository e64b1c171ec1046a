"""The ways of meeting someone, as people put them. Menus, tactics and an order's 应对 all draw on these."""

from collections.abc import Sequence

from rules.core.sentences.grammar import Phrasebook
from rules.core.sentences.words import Token

TALK = (
    "接触 交谈 对话 谈 谈谈 谈一谈 谈话 谈判 聊 聊聊 聊一聊 聊天 聊两句 聊几句 聊会 唠唠 搭话 搭个话 搭讪 说话 "
    "说说话 说两句 说几句 打招呼 打个照面 打个招呼 打声招呼 招呼 问好 问个好 沟通 交流 交涉 认识 结识 交个朋友 "
    "交朋友 会会 会一会 见见 见个面 见一面 现身 露面 套话 套套话 套近乎 示好 寒暄 有话好说 有话好好说 好好说 友好 "
    "和平 攀谈 叙话 叙谈 一叙 叙叙 倾偈 倾下偈 倾下 倾 唠 唠嗑 唠两句 说上话 讲话 讲两句 见礼 问候 拜会 盘道 贴贴 "
    "聊下 聊一下 谈一下 打打招呼 寒喧 交淡 套个话 唠一唠 说句话 聊聊天 社交 嘴遁"
)
SHOW = (
    "亮出令咒 亮令咒 亮一下令咒 亮个令咒 展示令咒 出示令咒 露出令咒 秀令咒 亮明身份 表明身份 亮出身份 亮身份 "
    "令咒给他看 令咒给她看 亮出来 亮出 亮 展示 出示 秀 秀一下 露一手 亮一亮 亮给 看令咒 看下令咒 看一下令咒 看看令咒"
)
PROBE = (
    "试探 试探攻击 试一试 试试他 试试她 试试水 试试深浅 探探底 探底 摸摸底 摸底 探探虚实 骚扰 戳一下 放冷箭 探一探 "
    "探探 探虚实 探一探虚实 试试手 戳 戳戳 摸一下 试下 试招"
)
AMBUSH = (
    "突袭 偷袭 奇袭 袭击 伏击 暗算 暗杀 背刺 偷 阴他 阴她 阴一手 捅一刀 给他一刀 给她一刀 先下手为强 先下手 "
    "措手不及 出其不意 突然袭击 闷棍 敲闷棍 偷家 阴 阴一波 暗袭 攻其不备 偷一手 偷一波"
)
FIGHT = (
    "进攻 正面进攻 战斗 攻击 打 开打 开战 开干 动手 出手 干 干他 干她 干掉 干架 打架 打一架 打一场 揍 扁 杀 杀了 砍 "
    "上 冲 莽 冲上去 正面上 正面刚 正面打 硬刚 刚正面 硬碰硬 迎战 应战 接战 迎击 交战 决斗 单挑 拼了 战 强攻 "
    "接受挑战 接了 奉陪 给他一下 给她一下 拔刀 教训 收拾 弄他 来战 攻 攻过去 打过去 正面攻 锤 削 怼 刚 肛 盘他 盘她 "
    "开团 开揍 开撕 干就完了 碰一碰 过招 过两招 一战 出战 亮剑 抄家伙 a上去 开a 打她 开火 拿她开刀 动真格 开片 "
    "正面来 堂堂正正"
)
HIDE = (
    "潜伏 继续潜伏 隐蔽 隐藏 藏 藏着 藏好 藏起来 躲 躲着 躲好 躲起来 蹲 蹲着 猫着 苟 苟着 苟住 按兵不动 观望 "
    "静观其变 看着 盯着 观察 待着 看戏 匿 匿埋 蛰伏 潜行 潜着 窝着 趴着 老六 当老六 静观 旁观 吃瓜 装死 隐匿"
)
# These say only what not to do, so a menu reads them back.
HOLD_BACK = (
    "不动 别动 不要动 别动手 不要动手 不动手 不出手 别出手 不暴露 别暴露 不要暴露 不现身 不露面 不出去 别出声 "
    "不惊动 别惊动 不打草惊蛇 别打草惊蛇 不要打草惊蛇 不轻举妄动 别轻举妄动 不要轻举妄动 什么都不做 什么也不做 "
    "啥也不干 啥都不干"
)
IGNORE = (
    "不理 别理 不理会 不予理会 不要理 不用理 不搭理 别搭理 懒得理 懒得搭理 不理睬 不予理睬 不鸟 不管 别管 不用管 "
    "不回应 不应战 无视 忽略 当没看见 当没看到 装没看见 假装没看见 装没听见 当没听见 没看见 随他去 随她去 随他 随她 "
    "让他叫 让她叫 不接 不上当 不掺和 不凑热闹 唔理 唔好理 置之不理 不予理采 由他 由她 由他去 由她去 爱叫叫 不睬 "
    "不甩 不吃这套 装聋 晾着 不必理会 充耳不闻 忍了 忍 不上钩 不中计 不入套"
)
LEAVE = (
    "离开 走 走开 走人 转身就走 转身离开 扭头就走 绕过 装路人 躲远点 敬而远之 不纠缠 赶路 掉头就走 转身 跑 跑路 快跑 "
    "逃 逃跑 逃走 溜 溜了 溜走 开溜 撤 撤了 撤退 撤离 闪 闪人 避开 回避 躲开 绕开 绕道 绕着走 避战 不奉陪 告辞 脱身 "
    "脱战 脱离 润 润了 走为上 走为上计 三十六计 溜之大吉 离去 退走 退去 退避 抽身 走先 先走一步 失陪 风紧扯呼 扯呼 "
    "跑了 遁 遁走 闪了 开润 撤走 退 拜拜"
)
KEEP = (
    "照原计划 按原计划 原计划 照旧 照常 不变 不改 不用改 不改了 不换 继续 维持 保持 坚持 按计划 照计划 计划不变 原样 "
    "老样子 原来 原来的 原定 不动摇 照原计画 原计画 该干嘛还干嘛 该干啥还干啥 该干嘛干嘛 该干啥干啥 依计 依原计 如常 "
    "照原样 不更改 不必改 唔改 唔使改 原安排 照做 不用换 不用变 不调整 不受影响"
)
GIVE_UP = (
    "放弃 收手 就此收手 收工 不去了 不干了 不做了 到此为止 到这 到这儿 到这里 回家 回去 打道回府 取消 罢手 作罢 "
    "不玩了 摆了 摆烂 躺平 歇了 收摊 撤了 算啦 收队 收兵 鸣金 不出门 不行动 不动了"
)
SPARE = "放他一马 放她一马 放他们一马 放你一马 放一马 饶了他 饶了她 饶他一命 饶她一命 手下留情"
REST = "休息 歇 歇着 歇了 不追加"
GO = "前往 赶去 赶过去 支援 增援 帮忙 去救 驰援"
STAY = "不去 不帮 不支援 不增援 不前往 才不去"
BIND = "缔约 缔结 缔结契约 契约 签约 签 收下 收了"

_AVOID = f"{HIDE} {HOLD_BACK} {IGNORE} {LEAVE}"
# Only these answer a question unasked. The rest may be slang for something else, and are read back.
_PLAIN = (
    "接触 交谈 对话 谈 谈谈 谈一谈 谈判 聊 聊聊 聊一聊 聊两句 聊几句 搭话 搭个话 打招呼 打个招呼 打声招呼 亮出令咒 "
    "亮令咒 展示令咒 出示令咒 试探 试探攻击 突袭 偷袭 奇袭 袭击 伏击 背刺 进攻 正面进攻 战斗 攻击 打 开打 开战 开干 "
    "动手 干他 干她 揍 正面上 正面刚 正面打 迎战 应战 接受挑战 潜伏 继续潜伏 隐蔽 藏 藏着 藏好 躲着 苟着 苟住 "
    "按兵不动 观望 不理 别理 不理会 不予理会 不搭理 懒得理 无视 当没看见 离开 走 走人 转身就走 转身离开 跑 跑路 快跑 "
    "逃 逃跑 溜 溜了 撤 撤退 撤离 照原计划 按原计划 原计划 照旧 照常 不变 不改 不改了 继续 按计划 计划不变 放弃 收手 "
    "就此收手 休息"
)
_SLANG = sorted(
    set(f"{TALK} {SHOW} {PROBE} {AMBUSH} {FIGHT} {HIDE} {IGNORE} {LEAVE} {KEEP} {GIVE_UP}".split())
    - set(_PLAIN.split())
)
MOVES = Phrasebook(
    {
        "choice": {
            "show": SHOW,
            "talk": TALK,
            "probe": PROBE,
            "ambush": AMBUSH,
            "fight": FIGHT,
            "hide": HIDE,
            "ignore": IGNORE,
            "leave": LEAVE,
            "keep": KEEP,
            "give_up": GIVE_UP,
            "rest": REST,
            "go": GO,
            "stay": STAY,
            "yes": BIND,
            "interact": "闲逛 逛逛",
        },
        "hedge": " ".join(_SLANG),
        "implies": {"talk": SHOW, "fight": AMBUSH},
        "tone": f"{AMBUSH} 悄悄 偷偷 暗中 背后 从背后 趁其不备 冷不防",
        "leaning": {
            "show": f"{SHOW} 令咒 印记 手背 圣痕",
            "peace": f"{TALK} 看看 瞧瞧 问问 问 问一下 问个清楚 听听 联手 合作 结盟 交换情报 握手 道理 理论 商量",
            "keep": KEEP,
            "war": f"{AMBUSH} {FIGHT} 来一下 一刀 一拳 一枪 下手 先手 送走 秒了 拿下 灭了 解决",
            "avoid": (
                f"{_AVOID} {GIVE_UP} {REST} {STAY} 算了 还是算了 不打 不打了 不惹 别惹 放过 再看看 跟着 跟踪 等等 等着 "
                f"{SPARE}"
            ),
            "yes": f"{GO} {BIND}",
        },
        # What adds only colour to a choice.
        "manner": (
            "继续 保持 按 照 找 正面 主动 悄悄 偷偷 暗中 暗处 背后 从背后 趁机 出去 出来 上 冲 令咒 手背 看 "
            "回应 挑衅 行动"
        ),
        # A scout's 应对, the same face to face, and the same for someone provoked.
        "approach": {"试探": PROBE, "突袭": f"{AMBUSH} {FIGHT}", "接触": TALK, "潜伏": _AVOID},
        "stance": {"亮出令咒": SHOW, "交谈": TALK, "战斗": f"{FIGHT} {AMBUSH}", "离开": _AVOID},
        "response": {"突袭": AMBUSH, "进攻": FIGHT, "接触": TALK, "不理": f"{_AVOID} {STAY}"},
        "meets": "遇到 遇见 遇上 遇 碰到 碰见 碰上 撞见 撞上 看到 看见 见到 见 发现 遭遇 相遇 有人 逢 见面 碰面 遇敌",
        "anyone": "人 别人 有人 其他人 任何人 敌人 对手 陌生人 其他御主 别的御主 其他玩家 谁 见谁打谁",
    },
    labels={
        "grail.approach.stay_hidden": "潜伏",
        "grail.provoke.ignore": "不理",
        "grail.provoke.rest": "休息",
        "grail.change.keep": "照旧 不理",
        "grail.change.give_up": "放弃",
        "grail.contract.accept": "接受",
        "grail.contract.decline": "拒绝",
        **dict.fromkeys(("grail.declare.option", "grail.declare.and_retreat", "grail.declare.and_call")),
    },
)


def denied_moves(tokens: Sequence[Token], kind: str) -> list[Token]:
    denied: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.has("neg") and token.has(kind, "spares"):
            denied.append(token)
        elif token.has("neg") and following and following.has(kind) and not following.gap:
            denied += [token, following]
    return denied


def ruled_out(tokens: Sequence[Token], kind: str) -> list[Token]:
    """The 先别打 of 先别打，聊聊: a denied move, if another is wanted in its place."""
    denied = denied_moves(tokens, kind)
    return denied if any(token.has(kind) and token not in denied for token in tokens) else []
