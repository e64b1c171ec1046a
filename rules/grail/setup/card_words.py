"""The words by which a servant's card is laid out. All patterns are for folded text."""

import re
from collections.abc import Iterable

from rules.core.text.typed import squash
from rules.grail.content.classes import WRITTEN_CLASS_WORDS
from rules.grail.content.ranks import RANK, Parameter


def _by_word(**spellings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split("|")}


def either(words: Iterable[str]) -> str:
    """The longest first. A Latin word is never the start or the end of a longer one."""
    patterns = [
        (re.escape(word.lower()).replace(r"\ ", r"\ ?"), word.isascii())
        for word in sorted(words, key=len, reverse=True)
    ]
    return "|".join(rf"(?<![a-z]){one}(?![a-z])" if latin else r"\s{0,2}".join(one) for one, latin in patterns)


_SPELLED: dict[Parameter, str] = {
    "筋力": "筋力|力量|肌力|筋|力|str|strength",
    "耐久": "耐久|耐久力|耐力|体质|耐|end|con|vit|endurance",
    "敏捷": "敏捷|速度|敏|agi|agl|dex|agility",
    "魔力": "魔力|魔|mgi|mag|man|mp|mana|magic",
    "幸运": "幸运|运气|幸|运|lck|luk|luc|luck",
    "宝具": "宝具|宝具等级|宝|np|noble phantasm",
}
PARAMETER_WORDS = {squash(word): parameter for parameter, words in _SPELLED.items() for word in words.split("|")}
# By a servant's field.
NUMBER_WORDS = _by_word(
    attack="攻击|攻击力|atk",
    life="生命|生命值|血量|hp",
    mana="魔力|mp",
    upkeep="维持",
    agility="敏捷",
    perception="感知",
)
LABELS = _by_word(
    name="真名|姓名|名字|名称|名|从者|从者名|从者真名|英灵|英灵名|角色名|name|true name|servant",
    servant_class="职阶|职介|阶职|职业|阶级|职|从者职阶|class",
    appearance="外貌|外观|外形|外表|样貌|形象|长相|外貌描述|appearance",
    story="故事|背景|背景故事|简介|介绍|生平|传说|经历|来历|设定|人物简介|人物设定|人物背景|story|background|lore",
    parameters="能力值|属性值|面板|参数|六维|能力参数|基础属性|基本属性|数值|能力|基本信息|基本资料|基础信息|stats|status|parameters",
    skills="技能|技能名|技能名称|职阶技能|职介技能|职阶能力|职介能力|职业技能|固有技能|保有技能|持有技能|个人技能|固有能力|保有能力|"
    "主动技能|被动技能|固有|保有|被动|职技|skill|skills|class skill|class skills|personal skill|personal skills",
    phantasm="宝具|宝具名|宝具名称|np|noble phantasm|noble phantasms",
    # These four are about the skill or phantasm before them.
    rank="等级|级别|评级|阶位|宝具等级|技能等级|rank",
    kind="种类|类别|类型|种别|分类|宝具种类|宝具类型|宝具类别|type",
    text="描述|说明|详情|宝具描述|宝具说明|技能描述|技能说明|description",
    ruling="效果|裁定|特殊效果|宝具效果|技能效果|effect",
    unused="性别|身高|体重|身高体重|身高/体重|身高·体重|身高、体重|属性|阵营|出典|出处|地域|地区|年龄|性格|愿望|喜欢|讨厌|喜好|天敌|特技|"
    "武器|别名|称号|御主|作者|备注|台词|解放语|召唤台词|圣遗物|时代|距离|范围|射程|有效距离|攻击距离|攻击范围|有效范围|最大捕捉|最大捕捉数|"
    "隐藏属性|副属性|gender|height|weight|alignment|origin|source|region|range|master",
)
SECTIONS = {squash(word): section for word, section in LABELS.items()}

PARAMETER = either([*PARAMETER_WORDS, "noble phantasm"])
CLASS = either(WRITTEN_CLASS_WORDS)
_HAN = r"\u4e00-\u9fff"
KIND = (
    rf"(?:anti[- ]?[a-z]+|(?:对(?!魔力|[手方象抗决于着敌])[{_HAN}]{{1,2}}?|(?:固有)?结界)(?=宝具|[^{_HAN}]|$))(?:宝具)?"
)
OPEN, CLOSE = r'[【〖「『《〈〔\[(<“"]', r'[】〗」』》〉〕\])>”"]'
# Between a label and its value.
JOINT = r"[\s:=|\-—─→>.…·]"
# A rank with what people put around it.
GRADED = rf"[(\[【〔]?(?:(?:等级|rank)[\s:]*)?(?<![a-zà-ɏ&<])(?P<rank>{RANK})(?!级?(?:的|以[上下]))级?[)\]】〕>]?"
NUMBERING = r"(?:[0-9]{1,2}|[一二三四五六七八九十])"

_ANY_LABEL, _LONG_LABEL = either(LABELS), either(word for word in LABELS if len(word) > 1)
# 第二技能, or 宝具（首个免费）.
_ORDINAL, _REMARK = (
    rf"(?:第{NUMBERING})?",
    rf"(?:\s?{NUMBERING})?(?:\s?\((?!{RANK}\W|{KIND})[^)]*\)(?=\s*:|$|{CLOSE}))?",
)
# As in 真名是李白, and 职阶Saber.
_IS = rf"(?<=真名|职阶|技能|宝具)(?:是|叫做?|有)|(?<=阶)(?=[a-z]|{CLASS})"
LABEL = re.compile(
    rf"{OPEN}\s*{_ORDINAL}(?P<boxed>{_ANY_LABEL}){_REMARK}\s*{CLOSE}{JOINT}*"
    rf"|{_ORDINAL}(?P<bare>{_ANY_LABEL}){_REMARK}(?:{JOINT}+|$|(?={OPEN})|{_IS})"
)
# Within a line, a label must be set off clearly, or it would cut a description short.
LATER_LABEL = re.compile(
    rf"[【〖\[]\s*(?:{_ANY_LABEL}|{PARAMETER})\s?{NUMBERING}?\s*[】〗\]]"
    rf"|(?<=[\s,;。/|]){_ORDINAL}(?:{_ANY_LABEL}){NUMBERING}?(?:\s*[:=\t]|(?=[「《『])|{_IS})"
    r"|(?<=[\s,;。|])(?:宝具|技能|职阶|真名)\s"
    # Line breaks are sometimes lost in pasting.
    rf"|(?:{_LONG_LABEL}):"
)
ANY_LABEL = re.compile(r"[【\[](?P<boxed>[^】\]]{1,8})[】\]]|(?P<bare>[^\s:]{1,8}):")

_ABBREVIATION = r"(?:\s?\([a-z]+\)|\s(?:str|end|con|agi|agl|mgi|mag|mana|lck|luk|np))?"
PARAMETER_RANK = re.compile(rf"{OPEN}?(?P<word>{PARAMETER}){_ABBREVIATION}{CLOSE}?{JOINT}*?{GRADED}(?:(?<!\]){CLOSE})?")
RANK_PARAMETER = re.compile(rf"{GRADED}\s?(?P<word>{PARAMETER})(?![{_HAN}]*{JOINT}*{RANK}$)")
LATER_PARAMETER = re.compile(rf"(?<!\w){PARAMETER_RANK.pattern}|(?:筋力|耐久)\W*{RANK}")
SIX_RANKS = re.compile(r"(?:(?:ex|[a-e])[+\-]{0,3}[\s,、/|·]*){6}(?![a-z])")
NUMBER = re.compile(rf"{OPEN}?(?P<word>{either(NUMBER_WORDS)}){CLOSE}?{JOINT}*(?P<number>[0-9]{{1,9}})(?![\w.%])")
UNRANKED = re.compile(
    rf"{OPEN}?(?P<word>{either(word for word in PARAMETER_WORDS if len(word) > 1)}){CLOSE}?[\s:=]*"
    r"(?:(?P<blank>[?—\-]+|无|不明|未知)|(?P<odd>[a-z0-9][a-z0-9+\-]{0,5}))(?=[\s,;、/|。]|$|[筋耐敏魔幸宝])"
)
ODD_RANK = re.compile(rf"(?<=[{_HAN}])[\s(]*([sfz]{{1,3}}[+\-]*)\)?$")
GRADE_THEN_TEXT = re.compile(rf"(?:{GRADED}|{KIND})\s*:")
CLASS_WORD = re.compile(rf"{OPEN}?(?<!\w)(?P<class>{CLASS})(?:职阶|阶|级)?(?![{_HAN}]){CLOSE}?")
LEFT_BLANK = re.compile(r"无|暂无|没有|未定|待定|不明|保密|[?\-—/]+|\([^)]*(?:填|写)[^)]*\)")
