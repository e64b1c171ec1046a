"""Reading servants' cards as people paste them. Each becomes an entry in ranks, for `content/written.py`."""

import re
from dataclasses import dataclass, field
from itertools import product

from rules.core.model.layers import Tables
from rules.core.text.notices import Refusal
from rules.core.text.typed import excerpt, fold, squash
from rules.grail.content.classes import ServantClass, class_named
from rules.grail.content.ranks import PARAMETERS, Parameter, Ranks, plain_rank
from rules.grail.setup import card_words as words
from rules.grail.setup.card_abilities import KINDED, QUOTED, RANKED, take_ability, take_grades
from rules.grail.setup.card_bounds import cards_in
from rules.grail.setup.card_lines import SENTENCE, Line, bare, plain_lines

_ABOUT_AN_ABILITY = ("rank", "kind", "text", "ruling")
_PROSE = ("story", "appearance")
# Of a skill that nothing else marks as one.
_LONGEST_BARE_NAME = 12
_NEAR = 16
# Far above any real card, and what keeps the reading of one quick.
LONGEST_LINE, MOST_PIECES, MOST_ABILITIES = 1500, 150, 24


@dataclass
class Card:
    entry: Tables
    # What it says that no rule reads, by its label if it has one.
    unused: list[str]


@dataclass
class _Reader:
    table: Ranks
    first_line: str
    fields: Tables = field(default_factory=dict)
    ranks: dict[Parameter, str] = field(default_factory=dict)
    skills: list[Tables] = field(default_factory=list)
    phantasms: list[Tables] = field(default_factory=list)
    # What may be the name if none is labelled, the likeliest first.
    titles: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    # What the last label said would follow, and the list of abilities that is being given.
    section: str = ""
    listing: str = ""
    # The ability that a line may go on about, and the line that was last taken for its description.
    last: Tables | None = None
    described: str = ""
    pieces: int = 0

    @property
    def name(self) -> str:
        return str(self.fields.get("name") or next(iter(self.titles), ""))

    def fault(self, cause: str, typed: str = "", what: str = "") -> Refusal:
        facts = {"name": excerpt(self.name), "cause": cause, "typed": excerpt(typed), "what": excerpt(what)}
        return Refusal("grail.card.fault", classes=list(ServantClass), most=MOST_ABILITIES, **facts)

    def read(self, text: str) -> None:
        line = Line(text)
        while line.text:
            self.pieces += 1
            if len(text) > LONGEST_LINE or self.pieces > MOST_PIECES:
                raise self.fault("too_long")
            if not (self._parameter(line) or self._label(line)):
                self._content(line, labelled=False)

    def card(self) -> Card:
        if not self.name or "servant_class" not in self.fields:
            raise self.fault("no_class" if self.name else "no_name", self.first_line)
        for ability in (*self.skills, *(one for one in self.phantasms if "name" in one)):
            # Better refused than read as something that nobody wrote.
            name = ability.get("name", "")
            if not name or plain_rank(name) or squash(name) in words.PARAMETER_WORDS or fold(name).startswith("("):
                raise self.fault("unclear", f"{name} {ability.get('rank', '')}".strip())
        for skill, parameter in product(self.skills[:1] if len(self.ranks) > 2 else (), PARAMETERS):
            name = squash(skill["name"])
            slip = len(name) == len(parameter) and any(map(str.__eq__, name, parameter)) and not self.table.skill(name)
            if slip and parameter not in self.ranks and skill.keys() == {"name", "rank"}:
                raise self.fault("typo", skill["name"], parameter)
        entry = self.fields | {"name": self.name, "ranks": self.ranks}
        entry["skills"] = [*self.skills, *({"kind": ""} | one for one in self.phantasms[1:])]
        entry |= {"phantasm": self.phantasms[0]} if self.phantasms else {}
        return Card(entry, list(dict.fromkeys([*self.unused, *(one for one in self.titles if one != self.name)])))

    # The six parameters, and plain numbers

    def _parameter(self, line: Line) -> bool:
        found = words.PARAMETER_RANK.match(line.folded) or words.RANK_PARAMETER.match(line.folded)
        if found and self._is_parameter(found):
            line.cut(found.end())
            self._rank(words.PARAMETER_WORDS[squash(found["word"])], found["rank"])
        elif not self.ranks and (found := line.take(words.SIX_RANKS)):
            for parameter, rank in zip(PARAMETERS, re.findall(r"(?:ex|[a-e])[+\-]*", found[0]), strict=True):
                self._rank(parameter, rank)
        elif self.listing:
            return False
        elif found := line.take(words.NUMBER):
            self.fields[words.NUMBER_WORDS[squash(found["word"])]], self.section = int(found["number"]), ""
        elif (found := words.UNRANKED.match(line.folded)) and (found["blank"] or self.ranks or found["word"] != "宝具"):
            if found["odd"]:
                typed = line.text[slice(*found.span("odd"))]
                raise self.fault("rank", typed, words.PARAMETER_WORDS[squash(found["word"])])
            line.cut(found.end())
        else:
            return False
        return True

    def _is_parameter(self, found: re.Match[str]) -> bool:
        """宝具：A 撼山易 begins a phantasm, and 速度 B among the skills is a skill."""
        parameter, after = words.PARAMETER_WORDS[squash(found["word"])], found.string[found.end() :].strip(" ,;。|/")
        if parameter != "宝具":
            return not (self.listing and parameter in self.ranks)
        if self.listing or parameter in self.ranks:
            return False
        goes_on = QUOTED.match(after) or (KINDED.search(after[:_NEAR]) and "宝具" not in after)
        return not goes_on if self.ranks else not after or bool(words.PARAMETER_RANK.match(after))

    def _rank(self, parameter: Parameter, rank: str) -> None:
        if parameter in self.ranks:
            raise self.fault("twice", what=parameter)
        self.ranks[parameter], self.section, self.listing, self.last = plain_rank(rank) or "", "", "", None

    # Labels, and what follows them

    def _label(self, line: Line) -> bool:
        if not (found := words.LABEL.match(line.folded)):
            return False
        word, rest = " ".join((found["boxed"] or found["bare"]).split()), line.folded[found.end() :]
        section = words.SECTIONS[squash(word)]
        if self.listing and found["bare"] and section in ("unused", "story", "parameters") and RANKED.match(rest):
            # A skill may be called 传说.
            return False
        line.cut(found.end())
        self._open(section, word, rest)
        ranks_follow = words.PARAMETER_RANK.match(line.folded) or words.SIX_RANKS.match(line.folded)
        if self.section == "unused" and line.text and not ranks_follow:
            self.unused.append(word)
        if self.section in ("parameters", "unused") and self._parameter(line):
            return True
        if line.text and not words.LATER_LABEL.match(line.folded):
            self._content(line, labelled=True)
        return True

    def _open(self, section: str, word: str, rest: str) -> None:
        """Among abilities, 名称 is an ability's name and 阶级 its rank. Before them, 类型 may be the class."""
        if self.listing and section == "name":
            section = self.listing
        elif self.listing and section == "servant_class" and RANKED.match(rest):
            section = "rank"
        if section in _ABOUT_AN_ABILITY and (word.startswith("宝具") or (self.listing == "phantasm" and not self.last)):
            self.phantasms = self.phantasms or [{}]
            self.last = self.phantasms[-1]
        elif section in _ABOUT_AN_ABILITY and self.last is None:
            section = "story" if section == "text" else "servant_class" if class_named(rest) else "unused"
        if section not in (*_ABOUT_AN_ABILITY, "unused"):
            self.listing, self.last = section if section in ("skills", "phantasm") else "", None
        self.section = section

    def _content(self, line: Line, *, labelled: bool) -> None:
        section = self.section
        among_parameters = not self.listing and section not in _PROSE
        text = line.until(words.LATER_LABEL, *[words.LATER_PARAMETER] * among_parameters)
        if section in _PROSE and (labelled or section not in self.fields or not self._starts_ability(text)):
            self.fields[section] = self.fields.get(section, "") + text
            self.section = section if section == "story" else ""
            return
        self.section = self.listing
        if section == "name":
            self._title(text, labelled=True)
        elif section == "servant_class":
            self._class(text)
        elif section in _ABOUT_AN_ABILITY:
            self._detail(section, text)
        elif section != "unused":
            self._unlabelled(text, labelled=labelled)

    def _class(self, text: str) -> None:
        if (found := words.CLASS_WORD.search(fold(text))) is None:
            raise self.fault("class", text)
        self.fields["servant_class"] = class_named(found["class"])
        if (rest := bare(text[found.end() :])) and not class_named(rest.strip("()（）")):
            self.titles.append(rest)

    def _title(self, text: str, *, labelled: bool) -> None:
        rest, is_a_name = text, labelled and "servant_class" in self.fields and class_named(text)
        while not is_a_name and (found := words.CLASS_WORD.search(fold(rest))):
            self.fields.setdefault("servant_class", class_named(found["class"]))
            rest = f"{rest[: found.start()]} {rest[found.end() :]}"
        name = bare(re.split(r"[,，;；|｜/／\t]", re.sub(r"(?i)^\W*servant\b", "", bare(rest)))[0], asides=False)
        if any(map(str.isalnum, name)) and not words.LEFT_BLANK.fullmatch(fold(name)):
            if labelled and self.ranks and self.fields.get("name", name) != name:
                raise self.fault("twice", what="真名")
            self.fields |= {"name": name} if labelled else {}
            self.titles.insert(0 if rest != text else len(self.titles), name)
        elif labelled:
            # A form's heading is no name for a card whose own was left blank.
            self.titles.clear()

    def _unlabelled(self, text: str, *, labelled: bool) -> None:
        if self._add_grades(text):
            return
        folded = fold(text)
        label, has_class = words.ANY_LABEL.match(folded), words.CLASS_WORD.search(folded)
        at_the_head = not (self.ranks or self.listing or self.skills or re.search("[。!?]", folded))
        if at_the_head and (has_class or not (self.name or (label and label["bare"]))):
            self._title(text, labelled=False)
        elif (self.listing and (labelled or self.last is None)) or self._starts_ability(text):
            self._abilities(text)
        elif self.last is not None:
            self.last["text"], self.described = self.last.get("text", "") + text, text
        elif "servant_class" not in self.fields and class_named(text):
            self._class(text)
        else:
            self.unused.append(label["boxed"] or label["bare"] if label else excerpt(text))

    # Skills and phantasms

    def _starts_ability(self, text: str) -> bool:
        found, _ = take_ability(text, phantasm=False)
        name = found.get("name", "")
        if not name or SENTENCE.search(fold(name)):
            return False
        # 山地作战时视为A is a description.
        ranked = "rank" in found and (self.listing or len(name) <= _LONGEST_BARE_NAME) and name[-1] not in "为是至于到"
        boxed = self.listing == "skills" and text.startswith("【")
        if ranked or boxed or "kind" in found or self.table.skill(name):
            return True
        head = re.split(r"[:(—]", fold(text))[0]
        if self.listing == "phantasm":
            return bool(QUOTED.fullmatch(head)) and "。" not in head
        # Below a skill with a rank, a few plain words are more likely its description.
        follows = self.last is not None and "rank" in self.last and name == text
        return bool(self.listing) and len(name) <= _LONGEST_BARE_NAME // (1 + follows) and not SENTENCE.search(head)

    def _abilities(self, text: str) -> None:
        while text and not words.LEFT_BLANK.fullmatch(fold(text)):
            phantasm = self.listing == "phantasm" or "kind" in take_ability(text, phantasm=False)[0]
            found, text = take_ability(text, phantasm=phantasm)
            name = found.get("name", "")
            if "rank" not in found and (odd := words.ODD_RANK.search(fold(name))):
                raise self.fault("rank", name[slice(*odd.span(1))], name[: odd.start()])
            (self.phantasms if phantasm else self.skills).append(found)
            self.last, self.described = found, ""
            if len(self.skills) + len(self.phantasms) > MOST_ABILITIES:
                raise self.fault("too_many")

    def _lacking(self, grade: str) -> Tables:
        """The ability that a rank or a kind is for. A second one shows that the line before it was a name."""
        assert self.last is not None
        if grade in self.last and self.described and self.last.get("text", "").endswith(self.described):
            self.last["text"] = self.last["text"].removesuffix(self.described)
            self._abilities(self.described)
        return self.last

    def _add_grades(self, text: str) -> bool:
        """For a line that is only a rank or a kind, with perhaps a description after a colon."""
        found = take_grades(text)
        if self.last is None or ("text" in found and not words.GRADE_THEN_TEXT.match(fold(text))):
            return False
        ability = self._lacking("rank") if "rank" in found and "text" not in found else self.last
        is_new = bool(found.keys() & {"rank", "kind"} - ability.keys())
        ability |= found if is_new else {}
        return is_new

    def _detail(self, what: str, text: str) -> None:
        ability, found = self._lacking(what if what in ("rank", "kind") else ""), take_grades(text)
        is_phantasm = any(one is ability for one in self.phantasms)
        if what in ("text", "ruling"):
            key = what if is_phantasm else "text"
            ability[key] = ability.get(key, "") + text
        elif what in found:
            ability |= {key: found[key] for key in ("rank", "kind") if key in found}
        elif what == "kind":
            ability |= {"kind": bare(text)} if is_phantasm else {}
        elif not words.LEFT_BLANK.fullmatch(fold(text)):
            raise self.fault("rank", text, ability.get("name", "宝具"))


def read_card(lines: list[str], table: Ranks, *, strict: bool = False) -> Card:
    """With `strict` every line has a label, so none may be left over."""
    reader = _Reader(table, next(iter(lines), ""))
    for line in lines:
        reader.read(line)
    card = reader.card()
    if strict and card.unused:
        raise reader.fault("unread", card.unused[0])
    return card


def read_cards(text: str, table: Ranks) -> list[Card]:
    """Raises Refusal at the first that is faulty."""
    return [read_card(lines, table) for lines in cards_in(plain_lines(text)) or [[]]]
