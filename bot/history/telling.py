"""Who is told what by a rewind."""

from collections.abc import Iterable, Sequence

from bot.history.backlog import Backlog
from bot.history.corrections import Corrections, is_lasting
from bot.history.plans import Plan, standing
from bot.history.steps import without_questions
from bot.history.wording import Wording, lines_of
from bot.store.games import Game
from bot.store.history import Record, Step, Stored
from bot.store.leftovers import Told
from rules.core.model.state import GameState, Prompt
from rules.core.rewinds import Resumption
from rules.core.text.notices import GM, GROUP, Notice, Text, say

# Each line with its day.
LinesByReader = dict[str, list[tuple[int, str]]]


class Telling:
    def __init__(self, game: Game, plan: Plan, old: GameState, wording: Wording, told: Iterable[Told]) -> None:
        self._game, self._plan, self._old = game, plan, old
        self._corrections = Corrections(game, wording, told)
        self.pushes: list[Notice] = []
        # A report, or something else that the group was told, is added or may no longer hold.
        self.touches_published = False
        # Those who hold something that may not be so, those who only get something new, and those who lose an input.
        self.misinformed: list[str] = []
        self.informed: list[str] = []
        self.deprived: list[str] = []
        # By reader: what was said on the days that are to be played anew, and on those that an undo brings back.
        self.overtaken: LinesByReader = {}
        self.reinstated: LinesByReader = {}

    @property
    def told(self) -> list[Told]:
        return self._corrections.told

    @property
    def void(self) -> dict[str, list[str]]:
        """By reader: the lines that no longer hold. It also names those who have a question held."""
        return {one.seat: [] for one in self._old.prompts if one.held_for is not None} | self._corrections.withdrawn

    def _push(self, to: str, text: Text) -> None:
        self.pushes.append(Notice(to=to, text=text, day=self._game.state.day))

    def announce(self, openly: Text, in_the_open: bool) -> None:
        """The plan's own note may quote a secret, such as an answer, so the group hears `openly` instead."""
        state, plan = self._game.state, self._plan
        if in_the_open:
            self._push(GROUP, say("gm.rewound_openly", note=openly))
        elif plan.kind == "rollback":
            self._push(GROUP, say("gm.rolled_back_publicly", note=openly))
        undone = plan.undoes.record.rewind if plan.undoes else None
        moved = state.day != self._old.day or (undone is not None and undone.kind == "rollback")
        if moved and plan.kind != "rollback" and state.stage != "ended":
            self._push(GROUP, say("gm.reopened" if state.day < self._old.day else "gm.restored", day=state.day))

    def correct(self, backlog: Backlog, joining: Step, newly_waiting: Sequence[Record], *, unfinished: bool) -> None:
        """`joining` is the step that ends the replay. What follows it is live play."""
        state, plan, corrections = self._game.state, self._plan, self._corrections
        sent = corrections.remember(self._sent(newly_waiting))
        split = next(index for index, step in enumerate(backlog.steps) if step is joining)
        news = self._revived(backlog) + self._replayed(backlog.steps[:split])
        latest = corrections.sift([notice for step in backlog.steps[split:] for notice in step.pushes])
        latest += backlog.farewell() if state.stage == "ended" else []

        doubtful = [one.notice for one in corrections.doubtful([*(one for one in self.told if one.settled), *sent])]
        own = plan.undoes.record.notices if plan.undoes else []
        self.touches_published = any(
            one.kind == "report" or (one.to == GROUP and is_lasting(one) and one not in own) for one in doubtful + news
        )
        withdrawals = corrections.withdraw(() if unfinished else sent)
        # Their correction waits for the day's end, but they are about to read a second version.
        retold = {one.to for one in doubtful} & {one.to for one in news + latest if is_lasting(one)}
        for reader in sorted(retold - {GROUP, *(one.to for one in withdrawals)}):
            self.pushes.append(Notice(to=reader, text=say("gm.retold"), day=state.day, passing=True))
        self.pushes += withdrawals + news
        closed = self._withdraw_questions()
        self.pushes += latest
        replayed = [*(step.record for step in backlog.steps if not step.record.lapsed), *newly_waiting]
        if remark := self._game.ruleset.replay_remark(state, [(one.position[0], one.input) for one in replayed]):
            self._push(GM, remark)

        self.overtaken = _said_after(state.day, plan.retire, but=newly_waiting)
        self.reinstated = _said_after(plan.day, plan.revive)
        lapses = [step.record.input.actor for step in backlog.steps if step.record.lapsed and step.pushes]
        self.deprived = list(dict.fromkeys([*lapses, *sorted(plan.cleared)]))
        self.misinformed = _readers([*(one.to for one in doubtful), *closed])
        self.informed = [to for to in _readers(one.to for one in news + latest) if to not in self.misinformed]

    def _sent(self, newly_waiting: Sequence[Record]) -> list[Notice]:
        """A later day will be played and reported anew, but a letter that is kept for it was delivered already."""
        plan, day = self._plan, self._game.state.day
        reverted = [plan.undoes] if plan.undoes and plan.insert and plan.insert.verb == "revert" else []
        held = [notice for one in standing(plan.retire) + reverted for notice in one.record.notices]
        letters = [notice for one in newly_waiting if not one.settled for notice in one.notices if notice.to != GROUP]
        return [one for one in held if one.day <= day] + [
            one for one in letters if one.day > day and one.kind != "report"
        ]

    def _replayed(self, steps: Sequence[Step]) -> list[Notice]:
        game = self._game
        said = [without_questions(notice, notice.prompts) for step in steps for notice in step.pushes]
        news = [one for one in said if one.passing or (is_lasting(one) and self._corrections.is_new(one))]
        if game.position > game.ruleset.position(self._old):
            # The game has run on, perhaps to a point where it waits for the GM.
            digests = [
                one for step in steps for one in step.pushes if one.to == GM and not (one.prompts or one.passing)
            ]
            news += [one for one in digests[-1:] if one.day == game.state.day]
        return news

    def _revived(self, backlog: Backlog) -> list[Notice]:
        """The messages of an undone rewind's first course, and word to those whose inputs it had changed."""
        plan = self._plan
        if not (plan.revive and plan.undoes):
            return []
        said = [notice for one in standing(plan.revive) for notice in one.record.notices if is_lasting(notice)]
        # Those of the days after the one that it went back to were never withdrawn.
        news = [one for one in said if self._corrections.is_new(one) and one.day <= plan.day]
        for seat in Resumption.model_validate_json(plan.undoes.record.input.text).cleared:
            news.append(Notice(to=seat, text=say("gm.uncleared"), day=self._game.state.day, passing=True))
        first = {one.origin_id: one.record for one in backlog.waiting} | _by_origin(plan.revive)
        for origin, later in _by_origin(plan.retire).items():
            news += backlog.tell_difference(later, first[origin]) if origin in first and origin < plan.undoes.id else []
        return news

    def _withdraw_questions(self) -> list[str]:
        """Returns their readers."""
        state = self._game.state
        still_open = {prompt.key for prompt in state.prompts}
        shown = (prompt for prompt in self._old.prompts if prompt.announced and prompt.held_for is None)
        closed = [prompt for prompt in shown if prompt.key not in still_open]
        for prompt in closed:
            if prompt.seat not in state.automated:
                changed = any(other.purpose == prompt.purpose for other in state.prompts)
                self._push(_reader(prompt), say("gm.question_withdrawn", question=prompt.question, changed=changed))
        return [_reader(prompt) for prompt in closed]


def _said_after(day: int, stored: Sequence[Stored], but: Sequence[Record] = ()) -> LinesByReader:
    """No correction lists these. Reports are left out, since the table of reports shows which stand."""
    kept = {(one.to, one.text.words) for record in but if not record.settled for one in record.notices}
    lines: LinesByReader = {}
    for one in (notice for each in standing(stored) for notice in each.record.notices):
        if one.day > day and is_lasting(one) and one.kind != "report" and (one.to, one.text.words) not in kept:
            lines.setdefault(one.to, []).extend((one.day, line) for line in lines_of(one.text.words or ""))
    return lines


def _by_origin(stored: Iterable[Stored]) -> dict[int, Record]:
    return {one.origin.id: one.record for one in stored}


def _readers(audiences: Iterable[str]) -> list[str]:
    return [to for to in dict.fromkeys(audiences) if to != GM]


def _reader(prompt: Prompt) -> str:
    return GROUP if prompt.public else prompt.seat
