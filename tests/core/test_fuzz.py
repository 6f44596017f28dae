"""Each parser reads its input or raises its own error, be the input junk or nearly right."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import LONG, SHORT, InvalidInput, NardyError, Position, Roll, Seat
from core.actions import Forfeit, Move
from core.dice import ROLLS
from core.mat import BadMatchFile, read_match
from core.match import Match
from core.notation import Notation, read
from core.numbering import Numbering
from tests.core.mat.matches import RACE, export, random_match

PIECES = [
    *'0123456789/-*():;,.?"[]= \t\n\r\0×→²٣İß\xa0\ufeff',
    *["bar", "off", "25", "(2)", "x4", "9" * 5000, " " * 40, " 1) ", "66:", "????"],
    *["Wins 1 point", "Losses 2 point", " and the match", "Doubles => 2", "Takes", "Drops"],
    *["\n Game 2\n", "\n0 point match\n"],
]
junk = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@st.composite
def mutated(draw, text):
    """The text, with a few spans dropped, replaced or brought in from elsewhere in it."""
    random = draw(st.randoms(use_true_random=True))
    for _ in range(random.randint(1, 3)):
        start, source = (random.randint(0, len(text)) for _ in range(2))
        new = random.choice(["", random.choice(PIECES), text[source : source + 20]])
        text = text[:start] + new + text[start + random.choice([0, 1, 1, 2, 30]) :]
    return text


def near(valid):
    return junk | st.sampled_from(valid).flatmap(mutated)


def turns(rules):
    match = Match(rules)
    for action in random_match(rules, 1, seed=1, resigns=0):
        if isinstance(action, Move):
            yield rules.turn(match.game.position, match.game.roll)
        match = match.apply(action)


def match_files():
    for rules in (SHORT, LONG):
        rules = rules.with_options({"setup": RACE})
        actions = random_match(rules, 3, seed=2, doubles=0.3, resigns=0.1)
        for log in (actions, actions[:4], [*actions[:4], Forfeit(Seat.BLACK)]):
            yield export(rules, 3, log)
    yield export(SHORT, 3, random_match(SHORT, 3, seed=3, doubles=0.3, resigns=0.1))


TURNS = [*turns(SHORT), *turns(LONG)]
FILES = list(match_files())
quick = settings(max_examples=300)


@quick
@given(near(["6-2", "31", " 5 x 5 "]))
def test_rolls(text):
    try:
        roll = Roll.parse(text)
    except InvalidInput:
        return
    assert roll in ROLLS
    assert {str(roll.high), str(roll.low)} == set(text) & set("123456")


@quick
@given(near([str(turn.start.position) for turn in TURNS[::9]]))
def test_positions(text):
    try:
        position = Position.parse(text)
    except InvalidInput:
        return
    assert [sum(side) for side in position] == [15, 15]
    assert min(position.mine + position.theirs) >= 0
    assert Position.parse(str(position)) == position


@quick
@given(st.sampled_from(TURNS), st.builds(Notation, st.sampled_from(Numbering)), st.data())
def test_moves(turn, notation, data):
    text = data.draw(near([notation.write(play.steps) for play in turn.plays[:5]] or [""]))
    try:
        play = read(turn, text, notation)
    except NardyError:
        return
    assert turn.can_complete(play)
    assert turn.follow(Move.of(play).steps).position == play.position


def assert_read_or_refused(data):
    try:
        record = read_match(data)
    except BadMatchFile:
        return
    for played in record.games:
        game = played.start
        for action in played.actions[1:]:
            game = game.apply(action)
        assert (game.result and game.result.winner) == played.winner


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@quick
@given(near(FILES))
def test_match_files(encoding, text):
    assert_read_or_refused(text.encode(encoding))


@quick
@given(st.sampled_from(FILES), st.randoms(use_true_random=True))
def test_match_files_with_lines_out_of_place(text, random):
    lines = text.splitlines()
    lines[random.randrange(len(lines))] = random.choice(random.choice(FILES).splitlines())
    assert_read_or_refused("\n".join(lines).encode())


@given(
    st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"1 point match\nGame 1\n"]), st.binary()
)
def test_match_files_of_any_bytes(start, rest):
    assert_read_or_refused(start + rest)
