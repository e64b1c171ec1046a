"""Writes docs/rule-index.md from the list of rules and the tests' marks: `python -m tests.support.rule_index`."""

import ast
import re
import sys
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
LIST = "tests/rules/rules.toml"
PAGE = "docs/rule-index.md"
COMMAND = "python -m tests.support.rule_index"
# The letters of each game: its rulebook's, then that of our rulings.
GAMES = {"The Grail": "GR", "Variation of Fate": "VF"}
CASES_SHOWN = 2

HEADER = f"""\
# Rule index

<!-- Generated from {LIST} and the tests' marks. To update: {COMMAND} -->

Where each rule of the two games is implemented and tested. The numbers and the glosses are this project's, not the
authors'. The rules in full are in [rules-grail.md](rules-grail.md) and [rules-vof.md](rules-vof.md).

| Game | What the rulebook says | Zishi's rulings where the book is silent |
|---|---|---|
| [The Grail](#the-grail): 飞翼's 《圣杯小游戏》0.4 | G | R |
| [Variation of Fate](#variation-of-fate), whose text names no author | V | F |

The rulings are model-proposed, and no people have playtested them.

A test cites its rules with a mark such as `@covers("G85 R35")`. A row names up to two tests, from the files that cite
the rule most; `git grep -w G85 tests` finds them all. After changing a mark or [rules.toml](../{LIST}),
regenerate this page:

```sh
{COMMAND}
```

[test_numbering.py](../tests/rules/test_numbering.py) fails if a number is skipped, a rule with behaviour has no test, a
mark cites no such rule, a symbol named here is gone, or this page is out of date.
"""


@dataclass(frozen=True)
class Rule:
    gloss: str
    # Empty for a rule with no behaviour.
    code: list[str]
    note: str = ""


@dataclass(frozen=True)
class Case:
    file: str
    name: str
    numbers: list[str]


@cache
def _tree(source):
    return ast.parse(source)


def _cases_in(file, source):
    for node in ast.walk(_tree(source)):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name.startswith("test_"):
            calls = [one for one in node.decorator_list if isinstance(one, ast.Call)]
            marks = [_numbers(file, one) for one in calls if ast.unparse(one.func).split(".")[-1] == "covers"]
            if numbers := [number for mark in marks for number in mark]:
                yield Case(file, node.name, numbers)


def _numbers(file, mark):
    match mark.args:
        case [ast.Constant(value=str(numbers))]:
            return numbers.split()
    raise ValueError(f"{file}:{mark.lineno}: covers takes one literal string")


def _member(node, name):
    """What a module or a class defines under this name. An import does not count: it is not where the code is."""
    for one in node.body if isinstance(node, ast.Module | ast.ClassDef) else ():
        match one:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() if one.name == name:
                return one
            case ast.Assign() | ast.AnnAssign():
                targets = one.targets if isinstance(one, ast.Assign) else [one.target]
                if any(isinstance(part, ast.Name) and part.id == name for each in targets for part in ast.walk(each)):
                    return one
    return None


def _entry(data, name):
    """A table's key, or the entry of a list that has this name."""
    if isinstance(data, list):
        return next((one for one in data if isinstance(one, dict) and one.get("name") == name), None)
    return data.get(name) if isinstance(data, dict) else None


def exists(root, place):
    file, _, symbol = place.partition(":")
    if not (root / file).is_file():
        return False
    if not symbol:
        return True
    source = (root / file).read_text("utf-8")
    found, step = (_tree(source), _member) if file.endswith(".py") else (tomllib.loads(source), _entry)
    for name in symbol.split("."):
        found = step(found, name)
    return found is not None


def _links(pairs):
    """Pairs of a file and a name in it. Each file is linked once, by the end of its path."""
    by_file = defaultdict(list)
    for file, name in pairs:
        by_file[file] += [f"`{name}`"] if name else []
    return "<br>".join(
        f"[{'/'.join(file.split('/')[-2:])}](../{file}) {', '.join(names)}".strip() for file, names in by_file.items()
    )


class Index:
    def __init__(self, root=ROOT):
        self.root = root
        listed = tomllib.loads((root / LIST).read_text("utf-8"))
        self.rules = {number: Rule(**fields) for number, fields in listed.items()}
        files = sorted(path.relative_to(root).as_posix() for path in (root / "tests").rglob("test_*.py"))
        self.cases = defaultdict(list)
        for file in files:
            for case in _cases_in(file, (root / file).read_text("utf-8")):
                for number in dict.fromkeys(case.numbers):
                    self.cases[number].append(case)

    def misnumbered(self):
        """Each letter's rules count up from 1."""
        last, faults = dict.fromkeys("".join(GAMES.values()), 0), []
        for number in self.rules:
            if not re.fullmatch(r".[1-9][0-9]*", number) or number[0] not in last:
                faults.append(f"{number} is not a number of either game")
                continue
            letter, count = number[0], int(number[1:])
            if count != last[letter] + 1:
                faults.append(f"{number} stands where {letter}{last[letter] + 1} should")
            last[letter] = count
        return faults

    def untested(self):
        return [f"{number} has no test" for number, rule in self.rules.items() if rule.code and not self.cases[number]]

    def miscited(self):
        return [
            f"{case.file}: {case.name} cites {number}, which {'has no code' if number in self.rules else 'is no rule'}"
            for number, cases in self.cases.items()
            for case in cases
            if number not in self.rules or not self.rules[number].code
        ]

    def misplaced(self):
        faults = []
        for number, rule in self.rules.items():
            faults += [f"{number}: {place} does not exist" for place in rule.code if not exists(self.root, place)]
            if not (rule.code or rule.note):
                faults.append(f"{number} has no code, and no note to say why")
        return faults

    def is_current(self):
        page = self.root / PAGE
        return page.is_file() and page.read_text("utf-8") == self.page()

    def _shown(self, number):
        """From the files that cite a rule most; in a tie, from the one with the case that cites the least else."""
        by_file = defaultdict(list)
        for case in self.cases[number]:
            by_file[case.file].append(case)
        ranked = sorted(by_file.values(), key=lambda cases: (-len(cases), min(len(case.numbers) for case in cases)))
        return [case for cases in ranked for case in cases][:CASES_SHOWN]

    def _row(self, number, rule):
        gloss = f"{rule.gloss}<br>*{rule.note}*" if rule.note else rule.gloss
        code = _links(place.partition(":")[::2] for place in rule.code) or "No behaviour"
        tests = _links((case.file, case.name) for case in self._shown(number)) or ("**No test**" if rule.code else "–")
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in (number, gloss, code, tests)) + " |"

    def page(self):
        lines = [HEADER]
        for title, letters in GAMES.items():
            lines += [f"## {title}", "", "| Rule | Gloss | Code | Test |", "|---|---|---|---|"]
            lines += [self._row(number, rule) for number, rule in self.rules.items() if number[0] in letters]
            lines.append("")
        return "\n".join(lines)


def main(root=ROOT):
    """Writes the page even if there are faults, and returns them for the exit status."""
    index = Index(root)
    (root / PAGE).write_text(index.page(), "utf-8", newline="\n")
    return "\n".join([*index.misnumbered(), *index.untested(), *index.miscited(), *index.misplaced()]) or None


if __name__ == "__main__":
    sys.exit(main())
