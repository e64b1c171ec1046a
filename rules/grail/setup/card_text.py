"""Reading servants' cards as people paste them. Each becomes an entry in ranks, for `content/written.py`."""

import re
from dataclasses import dataclass, field

from rules.core.model.layers import Tables
from rules.core.text.notices import Refusal
from rules.core.text.typed import excerpt, fold, squash
from rules.grail.content.classes import ServantClass, class_named
from rules.grail.content.ranks import PARAMETERS, RANK, Parameter, Ranks, plain_rank
from rules.grail.setup.card_abilities import KINDED, QUOTED, RANKED, take_ability, take_grades
from rules.grail.setup.card_lines import SENTENCE, Line, bare, cards_in, plain_lines
from rules.grail.setup.card_words import (
    CLASS,
    CLOSE,
    GRADED,
    JOINT,
    KIND,
    LABELS,
    NUMBER_WORDS,
    NUMBERING,
    OPEN,
    PARAMETER,
    PARAMETER_WORDS,
    either,
)

# As in 真名是李白.
_IS = r"(?:(?<=真名|职阶|技能|宝具)(?:是|叫做?|有))"
_LABEL_WORD = rf"(?:第{NUMBERING})?(?P<label>{either(LABELS)})(?:\s?(?:{NUMBERING}|[①-⑩]))?(?:\s?\((?!{RANK}|{KIND})[^)]*\)(?=\s*:|$|{CLOSE})|\(e到[^)]*\))?"
_LABEL = re.compile(
    rf"{OPEN}\s*{_LABEL_WORD}\s*{CLOSE}{JOINT}*|{_LABEL_WORD.replace('?P<label>', '?P<bare>')}(?:{JOINT}+|$|(?={OPEN})|{_IS}|(?<=阶)(?=[a-z]))"
)
# Within a line, a label must be set off clearly, or it would cut a description short.
_LATER_LABEL = re.compile(
    rf"[【〖\[]\s*(?:{either([*LABELS, *PARAMETER_WORDS])})\s?{NUMBERING}?\s*[】〗\]]"
    rf"|(?<=[\s,;。/|])(?:第{NUMBERING})?(?:{either(LABELS)}){NUMBERING}?(?:\s*[:=\t]|(?=[「《『])|{_IS}|(?<=阶)(?=[a-z]))|(?<=[\s,;。|])(?:宝具|技能|职阶|真名)\s"
    # Line breaks are sometimes lost in pasting.
    rf"|(?:{either(word for word in LABELS if len(word) > 1)}):"
)
_ASIDE = r"(?:\s?\([a-z]+\)|\s(?:str|end|con|agi|agl|mgi|mag|mana|lck|luk|np))?"
_GRADE = re.compile(rf"{OPEN}?(?P<word>{PARAMETER}){_ASIDE}{CLOSE}?{JOINT}*?{GRADED}(?:(?<!\]){CLOSE})?")
_GRADE_FIRST = re.compile(rf"{GRADED}\s?(?P<word>{PARAMETER})(?![\u4e00-\u9fff]*{JOINT}*{RANK}$)")
_NUMBER = re.compile(rf"{OPEN}?(?P<word>{either(NUMBER_WORDS)}){CLOSE}?{JOINT}*(?P<number>[0-9]{{1,9}})(?![\w.%])")
_UNGRADED = re.compile(
    rf"{OPEN}?(?P<word>{either(word for word in PARAMETER_WORDS if len(word) > 1)}){CLOSE}?[\s:=]*"
    r"(?:(?P<blank>[?—\-]+|无|不明|未知)|(?P<odd>[a-z0-9][a-z0-9+\-]{0,5}))(?=[\s,;、/|。]|$|[筋耐敏魔幸宝])"
)
_SIX = re.compile(rf"(?:(?:ex|[a-e])[+\-]{{0,3}}[\s,、/|·]*){{6}}(?![a-z])")
_CLASS = re.compile(rf"{OPEN}?(?<![\w])(?P<class>{CLASS})(?:职阶|阶|级)?(?![\w]){CLOSE}?")
_ANY_LABEL = re.compile(r"[【\[]([^】\]]{1,8})[】\]]|([^\s:]{1,8}):")
_LONGEST_BARE_NAME = 12
_LONGEST_NAME = 40
_ABOUT_AN_ABILITY = ("rank", "kind", "text", "ruling")


@dataclass
class Card:
    entry: Tables
    # The labels of what it says that no rule reads.
    unused: list[str]


@dataclass
class _Reader:
    table: Ranks
    fields: Tables = field(default_factory=dict)
    ranks: dict[Parameter, str] = field(default_factory=dict)
    skills: list[Tables] = field(default_factory=list)
    phantasms: list[Tables] = field(default_factory=list)
    # Lines before any label, one of which may be the name.
    titles: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    # What the last label said would follow, and the list of abilities that is being given.
    section: str = ""
    listing: str = ""
    last: Tables | None = None
    # The line that was last taken for a description.
    described: str = ""

    def fault(self, cause: str, typed: str = "", what: str = "") -> Refusal:
        name = self.fields.get("name") or next(iter(self.titles), "")
        return Refusal(
            "grail.card.fault",
            name=excerpt(name),
            cause=cause,
            typed=excerpt(typed),
            what=what,
            classes=list(ServantClass),
        )

    def read(self, text: str) -> None:
        line = Line(text)
        while line.text:
            if not (self._parameter(line) or self._label(line)):
                self._content(line, labelled=False)

    def _grade(self, parameter: Parameter, rank: str) -> None:
        if parameter in self.ranks:
            raise self.fault("twice", what=parameter)
        self.ranks[parameter], self.section, self.listing, self.last = plain_rank(rank) or "", "", "", None

    def _parameter(self, line: Line) -> bool:
        if (found := _GRADE.match(line.folded) or _GRADE_FIRST.match(line.folded)) and self._is_parameter(found):
            line.cut(found.end())
            self._grade(PARAMETER_WORDS[squash(found["word"])], found["rank"])
        elif not self.listing and (found := line.take(_NUMBER)):
            self.fields[NUMBER_WORDS[squash(found["word"])]], self.section = int(found["number"]), ""
        elif not self.ranks and (found := line.take(_SIX)):
            for parameter, rank in zip(PARAMETERS, re.findall(r"(?:ex|[a-e])[+\-]*", found[0]), strict=True):
                self._grade(parameter, rank)
        elif (
            not self.listing
            and (found := _UNGRADED.match(line.folded))
            and (found["blank"] or len(self.ranks) or found["word"] != "宝具")
        ):
            if found["odd"]:
                raise self.fault(
                    "rank", line.text[found.start("odd") : found.end("odd")], PARAMETER_WORDS[squash(found["word"])]
                )
            line.cut(found.end())
        else:
            return False
        return True

    def _is_parameter(self, found: re.Match[str]) -> bool:
        """宝具：A 撼山易 begins a phantasm, and 速度 B among the skills is a skill."""
        parameter, after = PARAMETER_WORDS[squash(found["word"])], found.string[found.end() :].strip(" ,;。|/")
        if self.listing and (parameter in self.ranks or parameter == "宝具"):
            return False
        among_others = (
            bool(self.ranks)
            and "宝具" not in self.ranks
            and not (QUOTED.match(after) or KINDED.search(after[:16]) and "宝具" not in after)
        )
        return (
            parameter != "宝具"
            or among_others
            or (parameter not in self.ranks and (not after or bool(_GRADE.match(after))))
        )

    def _label(self, line: Line) -> bool:
        if not (found := _LABEL.match(line.folded)):
            return False
        word = " ".join((found["label"] or found["bare"]).split())
        section = (
            LABELS.get(word)
            or LABELS.get(squash(word))
            or next(LABELS[one] for one in LABELS if squash(one) == squash(word))
        )
        rest = line.folded[found.end() :]
        if self.listing and found["bare"] and section in ("unused", "story", "parameters") and RANKED.match(rest):
            # A skill may be called 传说.
            return False
        line.cut(found.end())
        if self.listing and (section == "name" or RANKED.match(rest) and section == "servant_class"):
            section = self.listing if section == "name" else "rank"
        if (
            section in _ABOUT_AN_ABILITY
            and (self.last is None or word.startswith("宝具"))
            and (self.listing == "phantasm" or word.startswith("宝具"))
        ):
            self._add(Tables(), phantasm=True) if not self.phantasms else None
            self.last = self.phantasms[-1]
        if section in _ABOUT_AN_ABILITY and self.last is None:
            section = "story" if section == "text" else "servant_class" if class_named(rest) else "unused"
        if section in ("skills", "phantasm", "phantasm_name"):
            section = self.listing = "skills" if section == "skills" else "phantasm"
            self.last = None
        elif section not in (*_ABOUT_AN_ABILITY, "unused"):
            self.listing, self.last = "", None
        self.section = section
        if section == "unused" and line.text and not _GRADE.match(line.folded) and not _SIX.match(line.folded):
            self.unused.append(word)
        if (
            line.text
            and (section not in ("parameters", "unused") or not self._parameter(line))
            and not _LATER_LABEL.match(line.folded)
        ):
            self._content(line, labelled=True)
        return True

    def _content(self, line: Line, *, labelled: bool) -> None:
        section = self.section
        heads = not self.listing and section not in ("story", "appearance")
        text = line.until(_LATER_LABEL, *[re.compile(rf"(?<![\w])(?:{_GRADE.pattern})|(?:筋力|耐久)\W*{RANK}")] * heads)
        if section in ("story", "appearance") and (
            labelled or section not in self.fields or not self._starts_ability(text)
        ):
            self.fields[section] = f"{self.fields.get(section, '')}{text}"
            self.section = section if section == "story" else ""
            return
        self.section = self.listing
        if section == "name":
            self._title(text, labelled=True)
        elif section == "servant_class":
            self._class(text)
        elif section in _ABOUT_AN_ABILITY and self.last is not None:
            self._detail(self.last, section, text)
        elif section != "unused":
            self._unlabelled(text, labelled=labelled)

    def _class(self, text: str) -> None:
        found = _CLASS.search(fold(text)) or re.match(rf"(?P<class>{CLASS})(?=[a-z(])", fold(text))
        if found is None:
            raise self.fault("class", text)
        self.fields["servant_class"] = class_named(found["class"])
        if (rest := bare(_CLASS.sub(" ", text[found.end() :]))) and not class_named(rest.strip("()（）")):
            self.titles.append(rest)

    def _title(self, text: str, *, labelled: bool) -> None:
        typed = text
        while (found := _CLASS.search(fold(text))) and not (
            labelled and found[0] == fold(text) and "servant_class" in self.fields
        ):
            self.fields.setdefault("servant_class", class_named(found["class"]))
            text = f"{text[: found.start()]} {text[found.end() :]}"
        name = bare(re.split(r"[,，;；|｜/／\t]", re.sub(r"(?i)^\W*servant\b", "", bare(text)))[0], asides=False)
        if any(map(str.isalnum, name)) and not re.fullmatch("[(（].*|未定|待定|不明|保密|无", name):
            self.fields |= {"name": name} if labelled else {}
            self.titles.insert(0 if text != typed else len(self.titles), name)
        elif labelled:
            # A form's heading is no name for a card whose own was left blank.
            self.titles.clear()

    def _graded(self, ability: Tables, what: str) -> Tables:
        """A second rank or kind shows that the line before it was the next one's name."""
        if what in ability and self.described and ability.get("text", "").endswith(self.described):
            ability["text"], name = ability["text"].removesuffix(self.described), self.described
            self._abilities(name)
        return self.last or ability

    def _detail(self, ability: Tables, section: str, text: str) -> None:
        if section in ("rank", "kind"):
            found, ability = take_grades(text), self._graded(ability, section)
            if section == "rank" and "rank" not in found and not re.fullmatch(r"[?\-—无]+|不明", fold(text)):
                raise self.fault("rank", text, ability.get("name", "宝具"))
            ability |= {key: found[key] for key in ("rank", "kind") if key in found}
            if section == "kind" and "kind" not in found and any(one is ability for one in self.phantasms):
                ability["kind"] = bare(text)
        else:
            key = section if any(one is ability for one in self.phantasms) else "text"
            ability[key] = ability.get(key, "") + text

    def _starts_ability(self, text: str) -> bool:
        found, _ = take_ability(text, phantasm=False)
        name = found.get("name", "")
        short = 0 < len(name) <= _LONGEST_NAME and not SENTENCE.search(fold(name))
        if short and (
            self.table.skill(name)
            or "kind" in found
            or "rank" in found
            and (len(name) <= _LONGEST_BARE_NAME or self.listing)
        ):
            return True
        if self.listing == "phantasm":
            return bool(QUOTED.fullmatch(re.sub(r"\(.*", "", fold(text))))
        prose = SENTENCE.search(re.split(r"[:(—]", fold(text))[0])
        # Below a skill with a rank, a few plain words are more likely its description.
        follows = self.last is not None and "rank" in self.last and name == text
        longest = _LONGEST_BARE_NAME // 2 if follows else _LONGEST_BARE_NAME
        return short and self.listing == "skills" and len(name) <= longest and not prose

    def _unlabelled(self, text: str, *, labelled: bool) -> None:
        only = take_grades(text)
        begun = self.ranks or self.listing or self.skills
        if self.last is not None and "rank" in only and "text" not in only:
            self._graded(self.last, "rank")
        if (
            self.last is not None
            and only.keys() & {"rank", "kind"} - self.last.keys()
            and ("text" not in only or re.match(rf"(?:{GRADED}|{KIND})\s*:", fold(text)))
        ):
            self.last |= only
        elif (
            not begun
            and not SENTENCE.search(fold(text).replace(",", ""))
            and (_CLASS.search(fold(text)) or not (self.fields.get("name") or self.titles))
            and not self._is_labelled(text)
        ):
            self._title(text, labelled=False)
        elif (self.listing and (labelled or self.last is None)) or self._starts_ability(text):
            self._abilities(text)
        elif self.last is not None:
            self.last["text"], self.described = self.last.get("text", "") + text, text
        elif "servant_class" not in self.fields and class_named(text):
            self._class(text)
        else:
            label = _ANY_LABEL.match(fold(text))
            self.unused.append(label[1] or label[2] if label else excerpt(text))

    def _is_labelled(self, text: str) -> bool:
        return bool(re.match(r"[^\s:]{1,8}:", fold(text))) and not _CLASS.search(fold(text))

    def _abilities(self, text: str) -> None:
        while text and not re.fullmatch(r"无|暂无|没有|[?\-—/]+", fold(text)):
            phantasm = self.listing == "phantasm" or "kind" in take_ability(text, phantasm=False)[0]
            found, text = take_ability(text, phantasm=phantasm)
            self._add(found, phantasm=phantasm)

    def _add(self, ability: Tables, *, phantasm: bool) -> None:
        name = ability.get("name", "")
        if "rank" not in ability and (
            odd := re.search(r"(?<=[\u4e00-\u9fff])[\s(]*([sfz]{1,3}[+\-]*)\)?$", fold(name))
        ):
            raise self.fault("rank", name[odd.start(1) : odd.end(1)], name[: odd.start()])
        (self.phantasms if phantasm else self.skills).append(ability)
        self.last, self.described = ability, ""

    def card(self) -> Card:
        name = self.fields.get("name") or next(iter(self.titles), "")
        if not name or "servant_class" not in self.fields:
            raise self.fault("no_class" if name else "no_name")
        for ability in (*self.skills, *self.phantasms):
            # Better refused than read as something that nobody wrote.
            called = ability.get("name", "")
            if (
                plain_rank(called)
                or squash(called) in PARAMETER_WORDS
                or fold(called).startswith("(")
                or not (called or ability in self.phantasms)
            ):
                raise self.fault("unclear", f"{called} {ability.get('rank', '')}".strip())
        entry = self.fields | {"name": name, "ranks": self.ranks}
        entry["skills"] = [*self.skills, *({"kind": ""} | one for one in self.phantasms[1:])]
        if self.phantasms:
            entry["phantasm"] = self.phantasms[0]
        return Card(entry, list(dict.fromkeys([*self.unused, *(one for one in self.titles if one != name)])))


def read_cards(text: str, table: Ranks) -> list[Card]:
    """Raises Refusal at the first that is faulty."""
    cards = []
    for lines in cards_in(plain_lines(text)):
        reader = _Reader(table)
        for line in lines:
            reader.read(line)
        cards.append(reader.card())
    return cards
