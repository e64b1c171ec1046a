"""The words of orders."""

from rules.core.sentences.grammar import Phrasebook
from rules.grail.content.board import ACTION_WORDS, Action
from rules.grail.model.units import Unit

ORDERS = Phrasebook(
    {
        "action": {
            Action.SCOUT: (
                "侦察 侦查 探查 探察 查探 刺探 打探 探路 探探路 探探 探一探 探探情况 搜索 搜查 搜寻 索敌 巡逻 巡视 "
                "巡查 望风 放哨 盯梢 盯着 监视 观察 找人 看看情况 看情况 看看有没有人 看看有没有 看有没有 看看有谁 "
                "看看都有谁 看有没有人 看看动静 摸摸情况 摸情况 踩点 踩个点 踩踩点 探风 探探风 探查虚实 查看动静 "
                "侦擦 真察 贞察 侦测 探视野 开视野 插眼"
            ),
            Action.INTERACT: (
                "区域互动 互动 逛 逛逛 逛一逛 逛一圈 闲逛 随便逛逛 瞎逛 转转 转一转 转一圈 转悠 随便转转 溜达 "
                "溜达溜达 遛弯 走走 随便走走 晃晃 晃悠 玩 玩玩 散心 散散心 散散步 散个步 坐坐 逛街 逛一下 逛逛街 "
                "遛遛 闲晃 漫步 走一走 压马路 碰碰运气 碰运气 摸鱼 待着 呆着"
            ),
            Action.DEPLOY: "部署",
            Action.INTERFERE: "干涉",
            Action.PROVOKE: (
                "挑衅 叫阵 叫板 叫战 约战 邀战 挑战 挑事 找茬 嘲讽 拉仇恨 宣战 约架 放话 找人打架 找架打 "
                "引战 引人出来 踢馆 叫嚣 搦战 下战书 挑畔 挑逗 调衅 骂阵 拉怪"
            ),
        },
        # Words that tell the action, and belong to its description too. The pack's kinds bring their own.
        "deed": {
            Action.DEPLOY: (
                "布置 布下 布 布阵 布防 设下 设置 埋 结界 阵地 安置 架设 "
                "搭建 布设 布个 设个 埋下 安放 放置 藏 装个 安装 贴符 画阵 留个"
            ),
            Action.INTERFERE: "捣乱 搞事 搞点事 闹事 制造 点火 点了 黑掉 袭击 劫持",
            Action.SCOUT: (
                "看看 瞧瞧 瞅瞅 踩点 踩个点 踩踩点 蹲 蹲点 探底 找找 情况 动静 康康 "
                "睇下 看下 看一下 看一眼 瞄一眼 搜搜 探 守着 蹲着 查看 留意"
            ),
            Action.INTERACT: "歇 吃饭 买 购物 看书 上课 祈祷 探索 聊天 打工 锻炼 训练",
        },
        "goes": (
            "去 到 前往 前去 往 跑去 跑一趟 走一趟 赶往 赶去 出发 出去 出门 也去 走起 留在 待在 呆在 守在 回 改去 "
            "换去 转去 改到 上 来 在 赴 前赴 改赴 改往 转往 至 奔 直奔 跑 溜去 潜入 摸去 杀去 杀到 去往 移步 留守 冲 "
            "走 挪到 返"
        ),
        "sends": (
            "令 遣 命 差 单飞 一人 只身 一个 让 叫 派 我家 安排 命令 吩咐 单独 独自 一个人 自己 分头 分头行动 分开 "
            "兵分两路 负责 则 那边 这边 附近 一带 周围 里 继续"
        ),
        "order": "行动 安排 计划 提交 交 指令 任务 排 交了 报 登记 记 宣言 发动 那条 放",
        "filler": "悄悄 偷偷 暗中 小心 大张旗鼓 公开 做 搞",
        "together": (
            "随我 随同 携 携同 偕 领着 拉上 拉着 同埋 一齐 一起 一块 一块儿 一同 带 带着 带上 陪 我俩 我们俩 咱俩 "
            "两人 俩"
        ),
        "follows": (
            "也去 跟着 跟随 跟上 跟紧 随行 同行 陪着 跟着我 跟我走 回来跟我 跟我一起 和我一起 跟我一块 身边 "
            "别乱跑 不分头 别分头 归队 回来 会合 汇合 跟住我 随我 不必分头 不用分头 不分开 别分开"
        ),
        "when": {
            "明天": "听日 次日 翌日 明天 明日 明晚 明儿 下一天",
            "后天": "后天",
            "本周": "本周 这周 这一周 这星期 这个星期 这礼拜 这个礼拜 一整周 整周",
        },
        "onwards": "接下来 剩下几天 这几天 以后 今后 之后 往后 未来 后面 连续 连着 这 每天 天天 一直",
        "standing": "预设 缺省 默认 默认行动 预设行动 保底 平时 平常 以后 今后 每天 天天",
        # It speaks of a preset only with a 就 or a 的话: 没空去码头 is no order at all.
        "absent": (
            "没交行动 没交 不交行动 不交 忘了交 忘交 忘记交 忘了 没提交 没来得及 来不及 没空 不在 不在线 "
            "没上线 没来 挂机 忘 漏交 未交 鸽了 咕了 唔记得交 没动静 失联 没顾上"
        ),
        "then": "就 则 那就 自动",
        "same": (
            "同上 一样 照旧 老样子 照昨天 重复 不变 同昨天 照搬 再来一次 再来一遍 还是那样 老规矩 照常 相同 "
            "也这样 沿用 "
            "继续昨天 如昨 依旧 一如昨日 复制 照抄 抄 如常 同样 一模一样 再来"
        ),
        "yesterday": "寻日 琴日 昨儿 昨天 昨日 上次 前一天 上一天 之前 那样 按 照",
        "cancel": "不算 不作数 改回预设 恢复预设 用预设 按预设",
        "withdraws": "撤回 改回预设 恢复预设",
        "just_now": "刚才 刚刚 那条 上一条",
        "entire": "全 全部 全都 两条 两个 所有 统统 一并",
        "stays": "不去了 不出门 不行动 不动了",
        "somewhere": "找个地方 找地方 找个地儿 找一个地方 找个角落 找个安全的地方",
        "lone": "落单 落单的 单独的",
        "opens": "改往 改赴 改去 换去 改成 改为 还是 明天 后天",
    },
    names=[(word, "action", action) for word, action in ACTION_WORDS.items()],
    at_once=["行动", "预设", "撤回"],
    summaries=["grail.receipt"],
)
# What joins an order's parts, and adds nothing to it.
GLUE = ("goes", "sends", "order", "set", "together")
MASTER = "御主"


def own_word(unit: Unit) -> str:
    return MASTER if unit.id == unit.side else "从者" if unit.is_servant else unit.name
