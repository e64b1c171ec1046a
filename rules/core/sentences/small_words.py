"""The small words of Chinese, with their commonest literary, Cantonese and online forms."""

from rules.core.sentences.words import Words

_PARTICLES = (
    "吧 啊 呀 哦 噢 喔 哈 啦 咯 喽 呗 哟 嘞 好了 得了 就好 就行 就好了 就行了 就可以 就可以了 即可 便是 就是了 "
    "啰 咧 捏 唷 嗷 噻 哒 呐 叭 喵 罢 欸 就完事 就完事了 就完了 就成"
)
_ME = "我 俺 本人 我们 咱们 咱 在下 老夫 本座 吾 我方 我哋 老子 鄙人 本体"
_PLEASE = "请 请你 麻烦 麻烦你 劳驾 拜托 帮我 帮忙 替我 烦请 有劳 劳烦 唔该 代我 为我 你帮我"
# Words that take back what went before.
_RETRACTING = (
    "算了 还是算了 就算了 才怪 开玩笑 开玩笑的 骗你的 逗你的 说着玩的 个鬼 个屁 个头 个锤子 才有鬼 免了 作罢 不对 "
    "当我没说 不可能 ❌ 🚫 ✖ ⛔ 👎 🙅 🐶 狗头"
)
_HOW = (
    "怎么 咋 如何 怎样 为什么 为啥 为何 有什么用 有啥用 什么用 干嘛用 干什么用 干嘛的 干什么的 做什么的 什么效果 啥效果"
    " 什么意思 啥意思 什么区别 什么好处 什么后果"
)
_WHETHER = "是不是 能不能 可不可以 会不会 要不要 有没有 行不行 该不该 是否 能否 可否 好不好 算不算 用不用 对不对"
SMALL_WORDS: Words = {
    # What may stand anywhere, and changes nothing of the meaning.
    "filler": (
        f"{_PARTICLES} {_ME} {_PLEASE} 我先 那 那么 那就 就 先 再 也 都 还 还是 帮 给我 想 要 想要 打算 准备 决定 "
        "直接 赶紧 赶快 快 快点 马上 立刻 立即 果断 干脆 索性 当然 肯定 必须 一定 只好 一下 一下子 下 一趟 一番 一把 "
        "一波 一会 一会儿 个 一个 的 地 把 将 来 去 到 在 往 跟 和 与 同 对 向 给 用 过去 上去 上前 前去 走过去 今天 "
        "今日 今儿 今晚 今夜 现在 这次 这回 这就 这边 那边 那里 那儿 那个 这个 然后 接着 顺便 顺带 另外 还有 而且 "
        "并且 同时 以及 对了 嗯 嗯嗯 呃 额 诶 哎 哎呀 唉 好 好的 好吧 行 行吧 ok 谢谢 谢啦 多谢 辛苦 机器人 总之 "
        "反正 好好 稍微 试试 进行 没问题 不如 要不 不妨 别的 看来 不然 便 且 于 仍 仍然 仍旧 依然 而后 随后 随即 "
        "然后再 跟住 咁 喺 嘅 一下下 本日 此番 速速 速度 立马 麻溜 狠狠 给爷 想说 那我 其他的 其它 其余 可以的话 "
        "没问题的话 方便的话 是时候 姑且 暂且 暂时 先行 一并 径直 一圈 一手"
    ),
    # Laughter and cheers. They cost a 是 only where the command cannot be taken back.
    "cheer": (
        "嘿嘿 嘻嘻 呵呵 耶 哇 嘿 冲冲冲 冲鸭 冲呀 开冲 gogogo gogo go 走你 qwq qaq awa orz ovo 多谢了 谢了 感谢 辛苦了 "
        "辛苦啦 thx 早 早啊 早安 你好 您好 晚上好 早上好 不好意思 拍谢 抱歉 好嘞 好滴 okk"
    ),
    # They leave a wish half made.
    "hedge": "好吧 行吧 要不 不如 不妨 看来 不然 一会 一会儿 暂时 肯定 想 想要 还 还有 的 一把 也 都 我先",
    # Words that people also use of real life, or a part of a name. What rests on one is read back.
    "partly": "🤔",
    # 我在公园散步 may be where its sender is.
    "ongoing": "在 正在",
    "because": "正好 刚好 因为 免得 省得 毕竟 为了 以防 才",
    "please": _PLEASE,
    "retracts": _RETRACTING,
    # They may stand between a denial and what it denies.
    "lets": "搞 让 叫 派 是 能 会 可以 需要 着急 急着 随便 乱 轻易 真的 急",
    # What follows is for now, whatever went before.
    "afresh": "今天 今日 现在 这次 这回 今晚 还是 改 改去 改成 换成",
    # What follows is a second thought.
    "rather": "不对不对 算了还是 算了 还是算了 不对 错了 说错了 打错了 写错了 口误 我是说 更正 划掉",
    # So it is after one of these on its own.
    "halts": "不 不是 不行 等等 等下 等一下 等会 慢着 且慢 别 唔系 咪住 no",
    # Said twice, these mean "whatever".
    "any": "什么 啥 干嘛 干啥 谁 怎么 咋 去哪",
    "toward": "跟 和 与 同 对 向 给 把 将 往 用",
    "wields": "用 使用 拿",
    "and": "和 跟 与 同 还有 以及",
    # Between an opening and its text. After those that introduce it, nothing else need set it off.
    "lead": (
        "回答 答复 回复 答 填 答案是 说 写 内容 内容是 如下 正文 一句 一声 这样 这么 理由 原因 结果 告诉他 告诉她 "
        "回他 回她 就说 就写 理由是 原因是"
    ),
    "message": "信 口信 话 消息 讯息 私信 写好了 想好了 这样的 如下",
    "introduces": "答案是 就说 就写 内容是 理由是 原因是",
    "particle": _PARTICLES,
    # What leaves a wish unfinished, or makes it a verdict, if it comes last.
    "dangles": "好 的 了 行 对 是 要 想 可以 快 都 也 还 才 在 到 用",
    "besides": "另外 顺便 顺带 对了",
    # Words that begin like a negation, and are none.
    "plain": (
        "这么 那么 多么 谁敢 谁都 那啥 这几天 剩下几天 分别 特别 区别 告别 别人 不错 不少 不过 没错 没事 没关系 不管 "
        "不论 不小心 不久 不得不 要不然 没毛病 没啥问题 没意见 说不定 小时 时间 同时 临时 时候 时机 及时 按时 准时 "
        "随时 几天 几句 几下 好几 周末 方法 高级 于是 教程 离开一下 离开一会 走开一下 走开一会 出去一下 出去一趟 "
        "休息一下 打扰 打字 打车 打卡 打工人 上班 上课 上线 下班 开会 开车 开心 开玩笑 跑团 跑步 回家再 回头 过分 "
        "过来人 干活 干饭 发现 发呆 加班 出差 上个团 上一个团"
    ),
    # What marks a remark rather than a wish. It is never skipped unasked.
    "talk": (
        "还不 这不 何不 算了还是 了 咗 嘛 算了 太 真 很 挺 超 好难 有点 有些 果然 居然 竟然 原来 而已 罢了 其实 随便 "
        "完了 好像 就算了 还是算了"
    ),
    "chatter": (
        "哈哈 哈哈哈 呵呵 嘿嘿 嘻嘻 hhh hh 233 2333 666 草 笑死 收到 了解 明白 知道 知道了 懂了 晚安 早安 早 "
        "早上好 晚上好 你好 您好 大家好 hi hello 嗨 在 再见 拜拜 感谢 辛苦了 加油 牛 厉害 是 是的 对的 可以 没事 不错 "
        "不 没错 哦哦 确认"
    ),
    "ask": (
        "? ⁉ ❓ ❔ 咩 乜 点解 点样 几多 几时 边个 边度 系咪 可否 何在 如何是好 敢问 哪 哪条 还有多久 还剩多久 吗 么 呢 "
        "嘛? 什么 啥 干嘛 干啥 怎么办 咋办 怎么样 咋样 怎么了 是什么 是啥 谁 哪里 哪儿 哪个 哪些 几个人 多少人 几人 "
        "在哪 去哪 多少 要多少 花多少 需要多少 几 几点 多久 多长时间 什么时候 啥时候 何时 请问 难道 了没 了没有 "
        f"{_WHETHER} {_HOW}"
    ),
    # A question, wherever it stands.
    "mark": "? ⁉ ❓ ❔ 咩 吗 么 嘛? 呢 了没 了没有",
    # It may as well mean "a few".
    "few": "几",
    "whether": _WHETHER,
    "how": f"{_HOW} 会不会 能不能 可不可以 会 能 可以 规则 消耗 要多少 花多少 需要多少",
    "about": "规则 效果 介绍 说明 用法 解释",
    "likewise": "都 又 也",
    "inquire": (
        "听听 康康 瞅瞅 睇下 找找 看下 看一下 搜搜 试探 看 问 请问 请教 看看 瞧瞧 打听 问问 查查 探探 调查 观察 不管 "
        "无论 不论"
    ),
    "neg": (
        f"{_RETRACTING} 唔 唔好 唔使 唔想 冇 咪 不可 无意 "
        "不 别 没 没有 甭 勿 莫 未 不要 不用 不想 不必 不会 不能 不可能 不打算 不准备 不是 不再 不敢 不许 不准 "
        "无需 无须 才不 绝不 决不 懒得 禁止 千万别 先别 暂不 休想 留着 省着 舍不得"
    ),
    "past": (
        "昨天 昨晚 前天 刚才 刚刚 刚 上次 上回 上回合 上一轮 之前 以前 已经 早就 曾经 本来 原本 差点 过了 去过 "
        "用过 早知道 当时 当年 上个团 上一个团 上局 上把 那次 昨日 方才 本想 寻日 琴日 头先 原先"
    ),
    "hearsay": (
        "让我 叫我 劝我 怂恿 说他 说她 他说 她说 我赌 我猜 只怕 恐怕 听闻 听讲 听说 据说 说是 说要 估计 觉得 感觉 "
        "以为 怀疑 担心 怕 可能 也许 或许 说不定 应该 建议 比如 例如 据我所知"
    ),
    # Those of the last two kinds that leave no room for doubt.
    "story": "他说 她说 说他 说她 我赌 当年 上个团 上一个团 上局 早知道",
    "if": "倘若 若非 假使 要不是 如果 要是 假如 万一 若 若是 假设 一旦 除非 只要 的时候 时 的话 哪天",
    "later": (
        "待会 待会儿 等会 等会儿 等下 等等 回头 晚点 稍后 改天 下次 再说 再写 再填 再交 再想 再补 再弄 再定 "
        "等阵 迟啲 稍等 斟酌 容我 再议 再看看 还没 再选 好想 真想 在想 考虑 想想 犹豫 纠结 到时候 迟早"
    ),
    "or": "定系 还是 或者 或 或是 要么",
    # A clause may begin here, even without a comma.
    "opens": "再 接着 算了还是 今天 现在 而后 随后 我 让 叫 派 然后 顺便 另外 还有 同时 如果 要是 但 但是 不过",
    "me": f"{_ME} 我先 自己 我自己 那我",
    "them": (
        "佢 佢哋 丫 丫的 这货 那货 这厮 此人 这小子 他 她 它 他们 她们 对方 对面 那人 那个人 这人 这个人 那家伙 "
        "这家伙 人家 敌人"
    ),
    "see": (
        "看 看看 看下 看一下 看一眼 查 查查 查看 查一下 查下 查询 显示 列出 发我 给我看 给我看看 瞧瞧 打开 告诉我 "
        "重看 再发 瞅 瞅瞅 瞅一眼 瞄 瞄一眼 瞧 康康 睇 睇下 列 列一下 列下 调出 调出来 过目 查阅 一观 汇总 整理 总结 "
        "看眼 瞅下 瞄下 搜 搜一下 讲讲 说说 让我看 让我看看 让我瞅 让我瞅瞅 发给我 发来 发一下 翻翻 翻一下 拉一下 "
        "报一下 确认一下 确认下 再传"
    ),
    "set": (
        "改 改成 改为 改到 换 换成 换为 设 设为 设成 设置 设置为 设置成 设定 设定为 定为 定成 定在 定 调 调成 "
        "调到 调整 调为 变成 为 是 改做 改作 换做 换到 改回 更改 修改 更正 变更"
    ),
    "changes": "改做 改作 换做 改成 改为 换成 换为 设为 设成 设置为 设置成 设定为 定为",
    "cancel": "取消 撤回 撤销 撤消 收回 作废 清空 清除 清掉 删掉 删除 删了 去掉 撤了 撤掉 撤下 全撤",
    "switch": {"开": "开 开启 打开 启用 开着", "关": "关 关闭 关掉 关了 停用 禁用"},
    "pick": "选 选择 拣 就选 就用 就要 pick",
    "option": "选项 项 方案 套 号方案",
    "last": "最后 最后一个 最后那个 最后一项",
    "gm": "主持大人 gm 主持 主持人 kp dm st 裁判",
    "date": {"今天": "今天 今日", "明天": "明天 明日 明儿 听日", "后天": "后天"},
    "choice": {"yes": "同意 接受 答应 愿意 我愿意", "no": "拒绝 不同意 不接受 谢绝 婉拒 不答应 不愿意"},
    "leaning": {
        "yes": "同意 接受 答应 愿意 好 好的 行 可以 是 没问题",
        "no": "拒绝 不同意 不 不要 不用 不行 不了 算了 否 免了",
    },
}
