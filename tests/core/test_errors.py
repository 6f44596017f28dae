import ast
import pickle
import re
from pathlib import Path
from random import Random

import pytest

import core
from bot.base.language import _, sentence, speaking
from core import LONG, SHORT, NardyError, Position, Roll, Seat
from core.actions import CubeAction, Move, Resign, Start, Verdict
from core.mat import read_match, verify_dice
from core.match import Match
from core.notation import Notation, read
from core.rules import OPTIONS
from core.scoring import Win
from core.turn import RuleFault
from tests.core.mat.matches import RACE, export, random_match

RUSSIAN = Notation(bar="бар", off="выход")
TYPED_WORDS = {
    *(word for name, values in OPTIONS.items() for word in (name, *values)),
    *["setup", *SHORT.setups, "long", "nardy", "backgammon", "nackgammon"],
    *["khachapuri", "gul", "bara", "fevga", "hypergammon"],
    *["entries", "status", "variation", "crawford", "rules", "site", "player"],
}
"""What a command or a file spells in English whatever the language."""
POSITIONS = [
    (LONG, "24:15/24:15"),
    (LONG, "24:9,11:1,10:1,9:1,8:1,7:2/24:15"),
    (LONG.with_options({"fence": "home"}), "24:9,11:1,10:1,9:1,8:1,7:2/24:15"),
    (LONG, "6:2,3:1/6:15"),
    (SHORT, "bar:1,13:2,6:2/6:2,5:1,1:2"),
    (SHORT, "13:1/14:1,13:1"),
]


def refusal(action, *arguments):
    try:
        action(*arguments)
    except NardyError as error:
        return [error]
    return []


def bad_plays():
    for rules, position in POSITIONS:
        for roll in Roll(2, 1), Roll(6, 5), Roll(6, 6):
            turn = rules.turn(Position.parse(position), roll)
            names = ["бар", 24, 22, 18, 13, 10, 7, 6, 3, "выход"]
            texts = [f"{start}/{end}" for start in names for end in names]
            for text in [*texts, "7/6 24/22", "24/18(3)", "24/18 24/19", "30/2", "ход", "1" * 300]:
                for draft in [None, *list(turn.next_steps(turn.start))[:1]]:
                    yield from refusal(read, turn, text, RUSSIAN, draft)
            yield from refusal(rules.play, Position.parse(position), roll, "24/22")


def bad_terms():
    sides = ["", "-", "24", "26:1", "1:1,1:1", "1:16", "bar:1", "24:1", "12:1", "1" * 600]
    fence = "24:9,11:1,10:1,9:1,8:1,7:1,6:1/24:15"
    for setup in [fence, "нет", "1/2/3", *(f"{a}/{b}" for a in sides for b in sides)]:
        yield from refusal(LONG.with_options, {"setup": setup})
    for name in [*OPTIONS, "нет"]:
        yield from refusal(LONG.with_options, {name: "нет"})
    yield from refusal(Roll.parse, "77") + refusal(Roll, 7, 7)


def bad_actions():
    tries = [Start(Seat.WHITE), Roll(2, 1), Move(), Move(((9, 1),)), *CubeAction, *Verdict]
    tries += [Resign(Seat.WHITE, win) for win in Win]
    for options in {}, {"cube": "on"}, {"dice": "named"}:
        match = Match(LONG.with_options({"setup": RACE, **options}), 3)
        for action in random_match(match.rules, 3, seed=1, doubles=0.3):
            match = match.apply(action)
            for wrong in tries:
                yield from refusal(match.apply, wrong)


def bad_files():
    rules, chance = SHORT.with_options({"setup": RACE}), Random(0)
    actions = random_match(rules, 3, seed=2, doubles=0.3)
    for text in export(rules, 3, actions), export(rules, 3, actions[:5]):
        lines = text.splitlines(keepends=True)
        damaged = ["", "\0", text, text * 2, *(text[:cut] for cut in range(0, len(text), 7))]
        damaged += [text.replace(line, other, 1) for line in lines for other in ["", *lines[::3]]]
        for digit in re.finditer(r"\d", text):
            damaged.append(text[: digit.start()] + chance.choice("0123456") + text[digit.end() :])
        damaged += [text.replace(word, "нет") for word in ("Backgammon", "rolled", "Takes")]
        for each in damaged:
            yield from refusal(lambda data: verify_dice(read_match(data)), each.encode())


@pytest.fixture(scope="module")
def errors():
    return [*bad_plays(), *bad_terms(), *bad_actions(), *bad_files()]


def english_in(text):
    unquoted = re.sub(r"'[^']*'", "", text).lower()
    return set(re.findall(r"[a-z]+(?:-[a-z]+)*", unquoted)) - TYPED_WORDS


def test_no_english_is_left_in_a_russian_error(errors):
    with speaking("ru"):
        told = {error.told(_) for error in errors}
    assert [text for text in told if english_in(text) or not re.search("[а-я]{3}", text)] == []
    assert len({error.text for error in errors}) >= 60


def test_every_error_is_the_same_after_crossing_to_another_process(errors):
    for error in errors:
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), str(copy)) == (type(error), str(error))
        with speaking("ru"):
            assert sentence(copy) == sentence(error)


def test_no_error_is_built_from_an_f_string():
    kinds = {"NardyError", "InvalidInput", "IllegalPlay", "AmbiguousPlay", "BadMatchFile", "mark"}
    texts = [
        (f"{path.name}:{call.lineno}", call.args[0])
        for path in Path(core.__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in kinds
    ]
    assert texts
    assert [place for place, text in texts if isinstance(text, ast.JoinedStr | ast.BinOp)] == []


@pytest.mark.parametrize("fault", RuleFault, ids=lambda fault: fault.name)
def test_each_broken_rule_has_its_russian(fault):
    with speaking("ru"):
        assert not english_in(sentence(NardyError(fault, start=1, end=2, die=3)))


def test_a_file_names_its_line_and_the_rule_in_russian():
    (error,) = refusal(read_match, b"1 point match\nGame 1\nAnn : 0  Bob : 0\n 1) 51: 24/19 6/5")
    assert str(error) == "line 4: point 19 is closed by your opponent"
    with speaking("ru"):
        assert sentence(error) == "Строка 4: пункт 19 занят соперником."


def test_braces_that_a_player_typed_stay_text():
    (error,) = refusal(read_match, b"1 point match\nGame 1\nAnn : 0  Bob : 0\n 1) 51: {line}")
    assert str(error).startswith("line 4: '{line}' is not a move")


@pytest.mark.parametrize(("position", "word"), [("bar:1/6:1", "бар/"), ("2:1/6:1", "/выход")])
def test_the_bar_and_off_are_written_in_words_that_read_back(position, word):
    turn = SHORT.turn(Position.parse(position), Roll(2, 1))
    text = RUSSIAN.write(turn.plays[0].steps)
    assert word in text
    assert read(turn, text, RUSSIAN).position == turn.plays[0].position
