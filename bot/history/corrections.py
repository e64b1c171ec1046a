"""After a rewind: sending each reader only what is new to them, and withdrawing what no longer holds.

Messages are compared line by line, since the same words may come in a prompt one time and in a report the next.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.history.steps import without_questions
from bot.history.wording import Wording, lines_of
from bot.messages import render
from bot.store.games import Game
from bot.store.leftovers import Told
from rules.core.text.notices import GM, GROUP, Notice, say

MOST_WITHDRAWN_LINES = 15


def is_lasting(notice: Notice) -> bool:
    """Reminders and the GM's digests speak of their moment too."""
    return not notice.passing and notice.kind != "reminder" and notice.to != GM


class Corrections:
    def __init__(self, game: Game, wording: Wording, told: Iterable[Told]) -> None:
        self._game, self._wording = game, wording
        self._by_reader: dict[tuple[str, int], list[Told]] = {}
        # Those whose report has been sent anew.
        self._reissued: set[str] = set()
        # By reader: the lines that were last withdrawn.
        self.withdrawn: dict[str, list[str]] = {}
        # By a line as it was read: the same in the wording of today, so that a rewording corrects nothing.
        self._reworded: dict[str, str] = {}
        for one in told:
            self._file(one)

    @property
    def told(self) -> list[Told]:
        return [one for entries in self._by_reader.values() for one in entries]

    def _file(self, one: Told) -> Told:
        self._wording.learn([one.notice.text])
        self._reworded.update(self._wording.rewordings(one.notice.text))
        self._by_reader.setdefault((one.notice.to, one.notice.day), []).append(one)
        return one

    def remember(self, sent: Iterable[Notice]) -> list[Told]:
        """Takes what these notices said as lines that the game has yet to say again."""
        return [self._file(Told(notice=notice, unsaid=self._lines(notice))) for notice in sent if is_lasting(notice)]

    def _today(self, line: str) -> str:
        return self._reworded.get(line, line)

    def _lines(self, notice: Notice) -> list[str]:
        text = self._wording.of(without_questions(notice, notice.prompts).text)
        self._reworded.update(self._wording.rewordings(text))
        game = self._game
        empty = game.ruleset.framing(notice.day)
        framing = {line for one in empty for line in lines_of(render(one, game.name, medium=game.medium))}
        return [line for line in lines_of(render(text)) if self._today(line) not in framing]

    def _strike_off(self, line: str, held: Sequence[Told]) -> Told | None:
        for one in reversed(held):
            for old in one.unsaid:
                if self._today(old) == self._today(line):
                    one.unsaid.remove(old)
                    return one
        return None

    def is_new(self, notice: Notice) -> bool:
        """Whether to send it. Each line that its reader holds already is struck off, once."""
        held = self._by_reader.get((notice.to, notice.day), []) if is_lasting(notice) else []
        struck = [self._strike_off(line, held) for line in self._lines(notice)]
        new = not all(struck)
        if notice.kind != "report":
            return new or bool(notice.prompts)
        if new and any(one and one.notice.kind == "report" for one in struck):
            self._reissued.add(notice.to)
        return new or not any(one.notice.kind == "report" for one in held)

    def sift(self, pushes: Sequence[Notice]) -> list[Notice]:
        """Those of live play that are to be sent. A question that a kept answer has settled is not asked."""
        settled = {key for one in pushes for key in one.prompts} - {prompt.key for prompt in self._game.state.prompts}
        return list(filter(self.is_new, (without_questions(notice, settled) for notice in pushes)))

    def doubtful(self, among: Iterable[Told]) -> list[Told]:
        """Those with a line that has not been said again, and is not merely waiting for a later message."""
        return [one for one, lines in self._void_lines(among) if lines]

    def _void_lines(self, among: Iterable[Told]) -> list[tuple[Told, list[str]]]:
        game = self._game
        untold = Counter(
            (one.to, one.day, self._today(line)) for one in game.ruleset.untold(game.state) for line in self._lines(one)
        )
        found = []
        for one in among:
            void = []
            for line in one.unsaid:
                untold[key := (one.notice.to, one.notice.day, self._today(line))] -= 1
                void += [line] * (untold[key] < 0)
            found.append((one, void))
        return found

    def withdraw(self, settled: Sequence[Told] = ()) -> list[Notice]:
        """The corrections to send now: for days that are over, and for the `settled` messages of today."""
        state = self._game.state
        for one in settled:
            one.settled = True
        closing = [one for one in self.told if one.settled or one.notice.day < state.day or state.stage == "ended"]
        withdrawn: dict[str, list[str]] = {to: [] for to in self._reissued}
        strikes: dict[str, list[tuple[int, str]]] = {}
        for one, void in self._void_lines(closing):
            for line in void:
                one.unsaid.remove(line)
                withdrawn.setdefault(one.notice.to, []).append(line)
                strikes.setdefault(one.notice.to, []).append((one.notice.day, line))
        done = {id(one) for one in closing if not one.unsaid}
        self._by_reader = {key: [one for one in held if id(one) not in done] for key, held in self._by_reader.items()}
        self._reissued, self.withdrawn = set(), withdrawn
        return [correction(to, state.day, withdrawn[to], strikes.get(to, [])) for to in sorted(withdrawn)]


def correction(to: str, day: int, withdrawn: Sequence[str], strikes: list[tuple[int, str]]) -> Notice:
    text = say(
        "gm.correction", lines=withdrawn[:MOST_WITHDRAWN_LINES], more=max(0, len(withdrawn) - MOST_WITHDRAWN_LINES)
    )
    # Spectators follow the group's reports, so they need its corrections too.
    return Notice(to=to, text=text, kind="report" if to == GROUP else "notice", day=day, strikes=strikes)
