"""What a pack adds to the book's war: kinds of custom action, rumours, the war's stages, and strangers' tags."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.core.model.pack import Content
from rules.core.text.lookalikes import name_fault
from rules.core.text.typed import fold
from rules.grail.content.abilities import Ability, Amount, Change, Name, Positive, Prose, Small, Status
from rules.grail.content.board import Action
from rules.grail.content.places import Outcome


class Kind(Ability):
    """What a custom action does when the GM says nothing. Its `text` is the receipt's promise.

    With `days`, its modifiers and triggers stay at the place as a mark. Without, they hold for the party that day.
    """

    action: Action
    # A description that has one of these, or the name, is of this kind.
    words: list[Name] = []
    # The telling. Each time it is the next of these.
    done: list[Prose] = []
    outcome: Outcome | None = None

    days: Small = 0
    # How many of its marks a side can keep. The oldest goes.
    most: Positive = 1
    # The mark is gone once it has fired, and does nothing to those who have noticed it.
    once: bool = False
    # Points added to a stranger's 感知 check to notice the mark.
    notice: Change = 0

    # The party hides, and may go for whoever is at the place.
    lurks: bool = False
    disguises: bool = False
    # It clears the place of others' marks.
    wrecks: bool = False
    # Life lost by the people, and the servants, of other sides who are there. It never kills.
    harm: Amount = 0
    servant_harm: Amount = 0
    # For so many days.
    closes: Small = 0
    # The description goes into the public report.
    hearsay: bool = False
    destruction: Small = 0
    # Towards the church's bounty, beyond its 破坏.
    attention: Small = 0
    news: list[Prose] = []

    @property
    def key(self) -> str:
        """Among abilities, where a spell may have its name."""
        return f"{self.action}·{self.name}"


_DENIAL = re.compile("(?:[不别没勿][要用是有再埋放设布搞]?|防|防止|防备|避开|避免|小心|留意|有无|排查|检查|拆除|解除)$")


@lru_cache(maxsize=256)
def _any_of(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(fold(word)) for word in sorted(words, key=len, reverse=True)))


class KindWords:
    def __init__(self, kinds: Iterable[Kind]) -> None:
        self._by_word = {fold(word): kind for kind in kinds for word in (kind.name, *kind.words)}
        self._pattern = _any_of(tuple(self._by_word))

    def first_in(self, description: str) -> tuple[Kind, int] | None:
        """The kind that a description names first, and where that word ends. A word that is denied names nothing."""
        folded = fold(description)
        for found in self._pattern.finditer(folded) if self._by_word else ():
            if not _DENIAL.search(folded, max(0, found.start() - 2), found.start()):
                return self._by_word[found[0]], found.end()
        return None


class Rumour(Outcome):
    """Told to a player about tomorrow. Its outcome is theirs if they do a 区域互动 there."""

    name: Name
    heard: Prose


class Course(Content):
    """What holds for every character at a stage of the war. When each begins is among the pack's numbers."""

    early: Status | None = None
    late: Status | None = None
    # For those at the place where the Grail gathers.
    grail: Status | None = None
    # For those who have been probed.
    wary: Status | None = None
    # For a servant that has come through a battle with another; and for one whose side has destroyed another in battle.
    tempered: Status | None = None
    spoils: Status | None = None

    @property
    def statuses(self) -> list[Status]:
        return [status for _, status in self if status]


class Voice(Content):
    summoning: Prose = ""
    mornings: list[Prose] = []
    # Enemies hear this one.
    phantasm: Prose = ""
    defeat: Prose = ""
    victory: Prose = ""
    farewell: Prose = ""


_LONGEST_TAG = 6
_COLOURS = "黑白红蓝绿黄紫灰金银青粉褐棕长短卷"
_MISLEADING = re.compile("御主|从者|路人|主持|管理|裁判|盟友|自己|所有|本人|[你我]")
_WRITTEN = re.compile(rf"(\w{{2,{_LONGEST_TAG}}})\s*[：:]\s*(.+)", re.DOTALL)


class Tags(Content):
    """The words from which a look is shortened to a tag."""

    # Words for a person. A tag ends as one of them does, so that it cannot pass for a name or a command.
    people: Annotated[list[Name], Field(min_length=1)]
    # What a glance takes in.
    features: list[Name] = []

    def _is_tag(self, words: str) -> bool:
        fits = 2 <= len(words) <= _LONGEST_TAG and words.isalpha() and not name_fault(words)
        return fits and words.endswith(tuple(word[-1] for word in self.people)) and not _MISLEADING.search(words)

    def split(self, look: str) -> tuple[str, str]:
        """The tag, and the rest. A look may give its own, as in 黑伞女人：长发，撑一把黑伞."""
        if (written := _WRITTEN.fullmatch(look)) and self._is_tag(written[1]):
            return written[1], written[2]
        if self._is_tag(look) and "的" not in look:
            return look, ""
        folded = fold(look)
        person = [self.people[0], *_any_of(tuple(self.people)).findall(folded)][-1]
        feature = _any_of(tuple(self.features)).search(folded) if self.features else None
        if feature is None:
            return f"陌生{person}", look
        colour = re.search(f"([{_COLOURS}])色?$", folded[: feature.start()])
        tag = (colour[1] if colour else "") + feature[0] + person
        return tag if self._is_tag(tag) else f"陌生{person}", look
