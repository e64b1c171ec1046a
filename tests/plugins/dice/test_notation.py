import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.messages import render
from plugins.dice.notation import roll
from rules.core.text.notices import Refusal

quick = settings(max_examples=200, derandomize=True, database=None, deadline=None)


def rolled(text, *faces):
    """Rolls with the given faces, and also returns the sides of each die that was asked for."""
    waiting, sides = list(faces), []
    outcome = roll(text, lambda n: sides.append(n) or waiting.pop(0))
    assert not waiting
    return outcome, sides


@pytest.mark.parametrize(
    ("text", "faces", "sides", "totals"),
    [
        ("", [42], [100], [42]),
        ("d", [42], [100], [42]),
        ("d%", [42], [100], [42]),
        ("1D100", [77], [100], [77]),
        ("２Ｄ６＋３", [1, 5], [6, 6], [9]),
        ("2 d 6 + 3", [1, 5], [6, 6], [9]),
        ("d1", [1], [1], [1]),
        ("4d6k3", [3, 1, 6, 3], [6] * 4, [12]),
        ("4d6kh3", [3, 1, 6, 3], [6] * 4, [12]),
        ("2d20q1", [15, 4], [20, 20], [4]),
        ("2d20kl", [15, 4], [20, 20], [4]),
        ("2dk", [15, 4], [100, 100], [15]),
        ("3#d6", [2, 4, 6], [6] * 3, [2, 4, 6]),
        ("2#", [9, 8], [100, 100], [9, 8]),
        ("(2d6+6)*5", [1, 2], [6, 6], [45]),
        ("3d6x5", [1, 2, 3], [6] * 3, [30]),
        ("（d4）d6", [2, 5, 6], [4, 6, 6], [11]),
        ("2+3×4", [], [], [14]),
        ("10-2-3", [], [], [5]),
        ("7÷2", [], [], [3]),
        ("-d6+1", [4], [6], [-3]),
        ("5*-2", [], [], [-10]),
    ],
)
def test_totals(text, faces, sides, totals):
    outcome, asked = rolled(text, *faces)
    assert ([value.total for value in outcome.values], asked) == (totals, sides)


@pytest.mark.parametrize(
    ("text", "expression", "reason"),
    [
        ("侦察", "d100", "侦察"),
        ("dodge", "d100", "dodge"),
        ("(攻击)", "d100", "(攻击)"),
        ("d(攻击)", "d100", "(攻击)"),
        ("d20攻擊", "d20", "攻擊"),
        ("d20，Kill  it", "d20", "Kill it"),
        ("d20 damage", "d20", "damage"),
        ("d20 2号门", "d20", "2号门"),
        ("D20＋1（偷袭）", "d20+1", "（偷袭）"),
        ("1#侦察", "d100", "侦察"),
    ],
)
def test_the_reason_stays_as_typed(text, expression, reason):
    outcome, _ = rolled(text, 1)
    assert (outcome.expression, outcome.reason) == (expression, reason)


def test_the_working_shows_every_face_and_which_were_dropped():
    assert rolled("4d6k3+2", 3, 1, 6, 3)[0].values[0].working == "[3 弃1 6 3]+2"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        *[
            (text, "unreadable")
            for text in ["d6+", "(d6", "d6)", "1.5*d6", "d6 d6", "2(d6)", "2d6kk", "d6d6", "d6+理由", "2#2#d", "d6^2"]
        ],
        ("d0", "no_such_die"),
        ("0d6", "no_such_die"),
        ("(1-2)d6", "no_such_die"),
        ("2d6k3", "bad_keep"),
        ("2d6k0", "bad_keep"),
        ("d6/0", "divided_by_zero"),
        ("1001d6", "too_many"),
        ("20#51d6", "too_many"),
        ("21#d6", "bad_repeats"),
        ("0#d6", "bad_repeats"),
        ("9999999*9999999", "too_large"),
        ("9" * 5000, "too_long"),
        ("1+" * 60 + "1", "too_long"),
        ("(" * 11 + "1" + ")" * 11, "too_deep"),
        ("(" * 5000, "too_deep"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause_and_show_an_example(text, key):
    with pytest.raises(Refusal) as refused:
        roll(text, lambda sides: 1)
    assert refused.value.text.key == f"dice.{key}"
    # The examples themselves are tried in tests/wording.
    assert render(refused.value.text)


def test_the_limits_themselves_are_allowed():
    assert roll("1000d1", lambda sides: 1).values[0].total == 1000
    assert roll("(" * 10 + "7" + ")" * 10, lambda sides: 1).values[0].total == 7


@quick
@given(st.text("0123456789dDkqhlx+-*/()#%. ６×理", max_size=30) | st.text(max_size=30))
def test_any_text_is_rolled_or_refused(text):
    try:
        outcome = roll(text, lambda sides: sides)
    except Refusal as refusal:
        assert render(refusal.text)
    else:
        # The standard spelling means the same as what was typed.
        assert roll(outcome.expression, lambda sides: sides).values[0] == outcome.values[0]


def _combined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left}{sign}{right})", {"+": a + b, "-": a - b, "*": a * b}[sign]


terms = st.integers(0, 20).map(lambda n: (str(n), n)) | st.builds(
    lambda count, sides: (f"{count}d{sides}", count * sides), st.integers(1, 4), st.integers(1, 12)
)


@quick
@given(st.recursive(terms, lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(_combined), max_leaves=6))
def test_well_formed_expressions_follow_arithmetic(case):
    text, expected = case
    assert roll(text, lambda sides: sides).values[0].total == expected
