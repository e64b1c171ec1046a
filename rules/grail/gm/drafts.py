"""The reports before they go out: previewing, rewriting and publishing."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from rules.core import prompts
from rules.core.forms import Field, Form
from rules.core.lifecycle import require_running
from rules.core.model.state import Input
from rules.core.ruleset import Turn
from rules.core.syntax import for_gm
from rules.core.text import pictures
from rules.core.text.filled import Filled, field_of
from rules.core.text.names import called, take_named
from rules.core.text.notices import GM, GROUP, Fact, Refusal, Text, say
from rules.core.text.typed import Cursor, limited
from rules.core.verbs import looks, reads, verb
from rules.grail.day import agenda, reports, schedule
from rules.grail.gm.names import no_such_character, seat_cast
from rules.grail.gm.rulings import accept_proposals
from rules.grail.model import cases
from rules.grail.model.scenes import Draft
from rules.grail.model.state import GrailState, GrailTurn

LONGEST_DRAFT = 4000
MOST_ADDITIONS = 10
# The labels of a form's fixed fields: whose report it is, and the words that it showed.
AUDIENCE, ORIGINAL = "读者", "原文"


def _take_audience(turn: GrailTurn, cursor: Cursor, example: str) -> str:
    # One longest match over both, or what is meant for a character called 群青 would go to the group.
    audiences = [*seat_cast(turn.state), called(GROUP, "群", "群里", "群聊")]
    audience = take_named(cursor, audiences, text_follows=True)
    if audience is None:
        raise no_such_character(turn.state, cursor.peek(), example)
    return audience


def _audience_name(turn: GrailTurn, audience: str) -> str:
    return "群" if audience == GROUP else turn.state.named(audience).name


def report_form(turn: GrailTurn, audience: str, title: str, fields: Sequence[Field], **manner: Any) -> Form:
    name = _audience_name(turn, audience)
    return Form(
        title,
        [Field(AUDIENCE, "fixed", value=audience), *fields],
        section="drafts",
        spell=lambda values: [name, values.get("还原", "")],
        **manner,
    )


def rehearse(turn: GrailTurn) -> dict[str, Text]:
    """By audience: the report that would go out if nobody answered anything more. The dice are the real ones."""
    if turn.state.period == "wish":
        return {}
    state = turn.state.model_copy(deep=True)
    state.automated, state.house.review = [], True
    rehearsal = Turn(turn.ruleset, state, turn.pack, turn.now, GM)
    schedule.close(rehearsal)
    while state.period != "review" or state.battles:
        for prompt in list(state.prompts):
            if prompt in cases.ruling_prompts(state):
                prompts.settle(rehearsal, prompt, prompt.default.value)
            else:
                prompts.play_default(rehearsal, prompt)
        agenda.advance(rehearsal)
    reports.publish(rehearsal)
    texts: dict[str, list[Text]] = {}
    for notice in rehearsal.notices:
        if notice.to != GM and notice.text.key != "core.reveal":
            texts.setdefault(notice.to, []).append(notice.text)
    return {audience: say("core.lines", lines=lines) for audience, lines in texts.items()}


@verb(
    "preview",
    for_gm("预览", usage="[角色|群]", help="每个人将收到的报告", example=".gm 预览 林秋", topic="查看", place=270),
    form=None,
)
@looks
def preview(turn: GrailTurn, text: str) -> None:
    require_running(turn)
    state, cursor = turn.state, Cursor(text)
    wanted = None if cursor.done else _take_audience(turn, cursor, ".gm 预览 林秋")
    drafts = rehearse(turn)
    shown = []
    for audience in [wanted] if wanted else [GROUP, *(side.seat for side in schedule.players(state))]:
        side = state.sides.get(audience)
        sent = side.report[: side.told] if side else []
        shown.append(
            say(
                "grail.desk.draft",
                to=_audience_name(turn, audience),
                sent=sent if wanted else [],
                some_sent=bool(sent),
                text=drafts.get(audience),
            )
        )
    turn.reply(say("grail.desk.preview", day=state.day, period=state.period, drafts=shown))


class Passage(NamedTuple):
    audience: str
    words: str
    # It asks for the report as the bot wrote it.
    restoring: bool = False


_PASSAGE = TypeAdapter(Passage)


def _read_passage(turn: GrailTurn, text: str, example: str) -> Passage:
    if isinstance(text, Filled):
        return Passage(field_of(text, AUDIENCE), limited(text[text.prose_at :], LONGEST_DRAFT))
    cursor = Cursor(text)
    audience = _take_audience(turn, cursor, example)
    if not cursor.rest():
        raise Refusal("grail.needs_text", example=example, now="")
    return Passage(audience, limited(cursor.rest(), LONGEST_DRAFT))


def _drafted(turn: GrailTurn, passage: Passage, how: str) -> None:
    to = _audience_name(turn, passage.audience)
    done = say("grail.desk.drafted", to=to, day=turn.state.day, how=how, text=passage.words)
    turn.acknowledge(done)


def _read_rewriting(turn: GrailTurn, text: str) -> Passage:
    passage = _read_passage(turn, text, ".gm 改稿 林秋 今夜的码头只有潮声。")
    if not isinstance(text, Filled):
        return passage._replace(restoring=passage.words in ("无", "还原"))
    original = field_of(text, ORIGINAL)
    words = pictures.put_back(passage.words, original)
    if words and words == original.rstrip():
        # Saved, it would no longer follow the day.
        raise Refusal("controls.unchanged")
    return Passage(passage.audience, words, restoring=not words)


@verb(
    "rewrite",
    for_gm(
        "改稿",
        usage="<角色|群> <内容|还原>",
        help="换掉报告的正文",
        example=".gm 改稿 林秋 今夜的码头只有潮声。",
        topic="改动",
        place=290,
        override=True,
    ),
    form=None,
)
@reads(_read_rewriting, needs=require_running)
def rewrite(turn: GrailTurn, passage: Passage) -> None:
    turn.state.drafts[passage.audience] = Draft(rewritten=None if passage.restoring else passage.words)
    _drafted(turn, passage, "restored" if passage.restoring else "rewritten")


def still_rewritten(state: GrailState, replayed: Sequence[tuple[int, Input]]) -> Text | None:
    """The GM's own words stand whatever the day now comes to, so the GM is asked to read them again."""
    last: dict[tuple[int, str], bool] = {}
    for day, given in replayed:
        if given.verb == rewrite.name and given.meaning:
            passage = _PASSAGE.validate_json(given.meaning)
            last[day, passage.audience] = passage.restoring
    reports: list[Fact] = [
        [day, "群" if audience == GROUP else state.named(audience).name]
        for (day, audience), restored in last.items()
        if not restored and (audience == GROUP or audience in state.sides)
    ]
    return say("grail.desk.still_rewritten", reports=reports, day=state.day) if reports else None


def _read_addition(turn: GrailTurn, text: str) -> Passage:
    return _read_passage(turn, text, ".gm 追加 群 教堂的钟今夜敲了十三下。")


def _addition_forms(turn: GrailTurn, _: str) -> Iterator[Form]:
    prose = Field("加在正文后面", "text", note="正文的其余部分照常随结算变化。")
    for audience in (GROUP, *turn.state.sides) if turn.state.stage == "running" else ():
        title = f"给 {_audience_name(turn, audience)} 追加一段"
        yield report_form(turn, audience, title, [prose], button="追加", shape="folded")


@verb(
    "append",
    for_gm(
        "追加",
        usage="<角色|群> <内容>",
        help="在报告正文后加一段",
        example=".gm 追加 群 教堂的钟敲了十三下。",
        topic="改动",
        place=300,
        override=True,
    ),
    form=None,
    about={"reports": _addition_forms},
)
@reads(_read_addition, needs=require_running)
def append(turn: GrailTurn, passage: Passage) -> None:
    draft = turn.state.drafts.setdefault(passage.audience, Draft())
    if len(draft.added) >= MOST_ADDITIONS:
        raise Refusal("grail.desk.too_many_additions", most=MOST_ADDITIONS)
    draft.added.append(passage.words)
    _drafted(turn, passage, "added")


def _publish_button(turn: GrailTurn) -> Iterator[Form]:
    state = turn.state
    if state.stage != "running" or state.period in ("orders", "wish") or state.paused_at:
        return
    undecided = [prompt.key for prompt in cases.ruling_prompts(state)]
    if undecided or (state.period == "review" and not state.battles):
        warning = f"还有 {len(undecided)} 项没裁定，会照建议处理。" if undecided else ""
        title, confirm = f"发布第{state.day}天", f"{warning}发出第{state.day}天的全部报告？"
        yield Form(title, shape="button", confirm=confirm, section="drafts", acts_on=str(undecided), tone="primary")


@verb(
    "publish",
    for_gm("发布", help="发出当天的报告；还没裁定的照建议处理", topic="主持", place=260),
    form=_publish_button,
)
def publish(turn: GrailTurn, text: str) -> None:
    """Rulings still open take their proposals, so one command ends a day that waits only for the GM."""
    require_running(turn)
    state = turn.state
    if state.period in ("orders", "wish") or state.paused_at:
        raise Refusal("grail.desk.cannot_publish", why="paused" if state.paused_at else state.period)
    day, accepted = state.day, accept_proposals(turn)
    agenda.advance(turn)
    # The day has been read already, or needs no reading: the notice that it awaits review would only confuse.
    if state.period == "review" and not state.battles:
        turn.notices = [
            notice for notice in turn.notices if notice.text.key != "grail.review" or notice.text.facts["digest"]
        ]
        reports.publish(turn)
    elif state.day == day and state.stage == "running":
        if not accepted:
            raise Refusal("grail.desk.cannot_publish", why="players")
        turn.reply(say("grail.desk.not_yet_published", count=accepted))
        return
    turn.reply(say("grail.desk.published", day=day))
