"""A second look at a private message: before a command that may not be one, and after one that was refused.

Whatever it makes of a message is ordinary commands, which the router then checks and carries out like any others.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands import later_lines, typos, vetting
from bot.commands.call import Command
from bot.commands.destination import WhichGame
from bot.commands.remarks import Unprefixed
from bot.commands.rereading import Rereading, takes_anything
from bot.commands.speaker import Speaker
from bot.commands.table import Typed
from bot.store import nudges
from rules.core.sentences.common import EVERYONE
from rules.core.sentences.reading import Sentence
from rules.core.sentences.understood import Certainty
from rules.core.text.notices import GM, Refusal, say
from rules.core.text.typed import Cursor, excerpt, fold, squash


def may_doubt(typed: Typed[Command]) -> bool:
    """False for a plain command, which so costs nothing more."""
    loose = not typed.prefixed or "\n" in typed.text
    return bool(typed.rows and (typed.argument or _is_one_grave_word(typed))) and (loose or typed.rows[0].name == GM)


def _is_one_grave_word(typed: Typed[Command]) -> bool:
    """Such as 认输, which may be said in passing."""
    return not (typed.prefixed or typed.argument) and typed.rows[0].grave and not typed.rows[0].usage


def _taker_of(number: int, speaker: Speaker) -> str:
    """A number alone is a choice, unless it can be the code that its sender is waiting for."""
    is_code = len(str(number)) == nudges.CODE_DIGITS and nudges.code_of(speaker.session.db, speaker.member.user_id)
    return "提醒" if is_code else "选"


def _without_gm(speaker: Speaker, typed: Typed[Command]) -> Rereading | None:
    """A GM's command with its `gm` left out."""
    longer = speaker.registry.table.look_up(f"{GM} {typed.text}", prefixed=False)
    row = speaker.row_for(longer)
    if row is None or row.name == GM:
        return None
    command = f".{row.name} {longer.argument}".strip()
    trial = speaker.try_out(command)
    if trial.only_looks:
        return Rereading(speaker, commands=command)
    spelled = longer.spaced or typed.prefixed
    # A command of the host's is not tried out, so words that run on from its name must be a number.
    unchecked = takes_anything(row) or (row.run is not None and not fold(longer.argument[:1] or "0").isdigit())
    return vetting.read_back(speaker, command, "final") if spelled or not (trial.fails or unchecked) else None


def _as_a_sentence(speaker: Speaker, typed: Typed[Command]) -> Rereading | None:
    is_gm, row = speaker.member.seat == GM, speaker.row_for(typed)
    if typed.prefixed and typed.rows and row is None and not is_gm:
        # They know the command, and it is not theirs. A GM may only have left out the `gm`.
        return None
    for book in speaker.books if row is None else ():
        if book.pasted and (command := book.pasted(typed.text)):
            return Rereading(speaker, commands=command)
    sentence = speaker.read(typed.text)
    understood = sentence.understood()
    # What has a prefix and seems denied, such as `.gm 发不`, is more likely a slip.
    if understood.doubt == "ask" or (typed.prefixed and not typed.rows and understood.doubt == "neg"):
        return None
    if row and understood.readings:
        first = understood.readings[0]
        another = typed.prefixed and (understood.looks or not first.startswith(f".{row.name}"))
        if another or sentence.spells(first) or speaker.try_out(first).fails:
            # Its own refusal says more than a second one would.
            return None
    unsure = understood.certainty is not Certainty.CLEAR and understood.doubt in ("", "guess", "leftover", "final")
    spelled = _without_gm(speaker, typed) if is_gm and row is None and unsure else None
    like_a_command = " " in typed.text and "\n" not in typed.text
    if spelled and (not understood.readings or (like_a_command and spelled.readings)):
        return spelled
    return vetting.vetted(speaker, understood)


class Interpreter:
    def __init__(self, speakers: Sequence[Speaker], current_game: int | None) -> None:
        """There is a speaker for each game that the sender is in."""
        self._chosen = next((one for one in speakers if one.member.game_id == current_game), None)
        self._speakers = sorted(speakers, key=lambda one: one is not self._chosen)

    @property
    def summaries(self) -> set[str]:
        return {key for speaker in self._speakers for book in speaker.books for key in book.summaries}

    def _among(self, speakers: Sequence[Speaker]) -> Speaker:
        if len(speakers) > 1 and speakers[0] is not self._chosen:
            raise WhichGame([one.member for one in speakers])
        return speakers[0]

    def before(self, typed: Typed[Command]) -> Rereading | None:
        owners = [(speaker, row) for speaker in self._speakers if (row := speaker.row_for(typed))]
        if not owners:
            return None
        speaker, row = owners[0]
        if row.name == GM:
            return self.after(replace(typed, rows=[]), None)
        if _is_one_grave_word(typed):
            return vetting.read_back(self._among([one for one, _ in owners]), f".{row.name}", "final")
        rereading = later_lines.split_off(speaker, row, typed) if "\n" in typed.text else None
        if rereading is None and not typed.prefixed:
            rereading = Unprefixed(speaker, row, typed).second_look()
        if rereading and rereading.speaker and (rereading.readings or rereading.commands):
            self._among([speaker for speaker, _ in owners])
        return rereading

    def after(self, typed: Typed[Command], refusal: Refusal | None) -> Rereading | None:
        """None leaves the refusal as it is."""
        cursor = Cursor(typed.text)
        if (number := cursor.number()) is not None and cursor.done:
            return Rereading(commands=f".{_taker_of(number, self._speakers[0])} {number}") if self._speakers else None
        named = typed.prefixed and bool(typed.rows)
        found = [(speaker, one) for speaker in self._speakers if (one := _as_a_sentence(speaker, typed))]
        found = [(speaker, one) for speaker, one in found if one.commands or one.readings] or found[:1]
        if not found:
            return None if named else self._unread(typed)
        speaker, rereading = self._among([speaker for speaker, _ in found]), found[0][1]
        elsewhere = self._chosen not in (None, speaker) and not speaker.try_out(rereading.commands).only_looks
        if rereading.commands and (elsewhere or (named and not speaker.row_for(typed))):
            rereading = vetting.read_back(speaker, rereading.commands) or rereading
        if named and refusal and not rereading.commands:
            reply = vetting.together(refusal.text, rereading.reply)
            return replace(rereading, reply=reply) if rereading.readings else None
        return rereading

    def _unread(self, typed: Typed[Command]) -> Rereading | None:
        """No game has a meaning for it."""
        speaker = next(iter(self._speakers), None)
        sentence = speaker.read(typed.text) if speaker else Sentence(typed.text, [EVERYONE])
        if (sentence.is_question or (sentence.may_ask and not typed.rows)) and not sentence.is_chatter:
            return vetting.answer(self._speakers, typed.text)
        # A command that is spelled as one keeps its own refusal.
        if speaker is None or (typed.rows and (typed.spaced or speaker.row_for(typed))):
            return None
        asked = any(one.options for one in self._speakers)
        could_reply = not (typed.prefixed or asked) and (sentence.takes_sides or not sentence.is_chatter)
        if could_reply and (command := speaker.replying()):
            return vetting.read_back(speaker, f".{command} {typed.text}")
        if sentence.is_chatter and not typed.prefixed:
            return Rereading(None, say("reading.chatter", asked=asked))
        like_a_command = typed.prefixed or len(typed.text.split()) > 1
        if like_a_command and (near := typos.nearest(speaker, typed.text)):
            reply = say("reading.typo", typed=excerpt(typed.text.splitlines()[0]))
            return Rereading(speaker, reply, readings=near, leading=True)
        if squash(typed.text).startswith(GM) and speaker.member.seat == GM:
            # `.gm` itself lists what there is.
            return None
        unknown = say("host.unknown_command", typed=excerpt(typed.text), known=sentence.names, asked=asked)
        return Rereading(None, unknown)
