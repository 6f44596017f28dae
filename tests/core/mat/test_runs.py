"""Gul bara's runs in match files: each group has a cell, and only the first is a roll."""

import re

import pytest

from core import CubeAction, Forfeit, Move, Roll, Rules, Run, Seat, Start, Variant
from core.mat import BadMatchFile, Edit, read_match
from tests.core.mat.matches import export, random_match
from tests.core.mat.test_writer import assert_reads_back, stops

RULES = Rules.preset(Variant.GULBARA).with_options({"run": "first", "cube": "on"})
BLOCKED = RULES.with_options({"setup": "24:2,5:2/24:3,23:3,3:1"})
"""Black holds White's 15, 12 and 11, so a run of White's from 4-4 stops among its fives."""
ACTIONS = [
    Start(Seat.WHITE),
    *(Roll(4, 4), Move(((24, 20), (24, 20), (5, 1), (5, 1))), Move()),
    Move(((24, 19), (24, 19), (24, 19), (23, 18))),
    Move(((23, 17), (23, 17), (18, 12), (17, 11))),
    *(CubeAction.DOUBLE, CubeAction.TAKE, Roll(2, 1), Move(((3, 1), (19, 18)))),
    Forfeit(Seat.WHITE),
]
TEXT = export(BLOCKED, 3, ACTIONS)


def test_each_group_has_a_cell_in_its_players_column():
    assert [line.rstrip() for line in TEXT.splitlines()[-6:]] == [
        "  1) 44: 24/20 24/20 5/1 5/1",
        "  2) +5:                         >5: 24/19 24/19 24/19 23/18",
        "  3)                             >6: 23/17 23/17 18/12 17/11",
        "  4)                              Doubles => 2",
        "  5)  Takes                      21: 3/1 19/18",
        "                                  Wins 2 points and the match",
    ]
    assert_reads_back(BLOCKED, 3, ACTIONS)


@pytest.mark.parametrize("options", [{}, {"leftover": "lost"}, {"dice": "named"}])
def test_a_match_reads_back_wherever_it_stops_in_a_run(options):
    rules = RULES.with_options({"setup": "16:2,9:3,5:1/16:2,15:1,9:3"} | options)
    for actions in stops(random_match(rules, 3, seed=3, resigns=0.02)):
        assert_reads_back(rules, 3, actions)
        assert_reads_back(rules, 3, [*actions, Forfeit(Seat.BLACK)])


@pytest.mark.parametrize("winner", Seat)
def test_a_game_may_end_in_the_middle_of_a_run_of_either_players(winner):
    if winner is Seat.WHITE:
        setup, moves = "4:5/24:1", [Move(((4, 0),) * 4), Move(((4, 0),))]
    else:
        setup, moves = "18:1/2:1", [Move(), Move(((2, 0),))]
    rules = RULES.with_options({"setup": setup})
    record = assert_reads_back(rules, 1, [Start(Seat.WHITE), Roll(4, 4), *moves])
    assert record.winner is winner


def test_the_order_of_the_cells_tells_whose_they_are_when_the_columns_are_lost():
    assert read_match(re.sub(" +", " ", TEXT).encode()).actions == ACTIONS


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("+5:  ", "55:  ", "next steps belong here, as '+5:'"),
        (" >6:", " +6:", "next steps belong here, as '>6:'"),
        (">6: 23/17 23/17 18/12 17/11", "Doubles => 2", "next steps belong here, as '>6:'"),
        ("leftover=passed", "leftover=lost", "'>5:' goes on with a run, but none is left"),
        ("run=first", "run=fourth", "'+5:' goes on with a run, but none is left"),
        (" 18/12 17/11", "", "you must play as many of them as you can"),
    ],
)
def test_a_wrong_run_is_refused_with_what_was_due(old, new, told):
    assert TEXT.count(old) == 1
    with pytest.raises(BadMatchFile, match=re.escape(told)):
        read_match(TEXT.replace(old, new).encode())


@pytest.mark.parametrize(
    ("rows", "turn", "rest"),
    [
        ("44: 24/20(3)\n  2) +5: ????", Seat.WHITE, Run.of(8)),
        ("44: 24/20(3)                >4: ????", Seat.BLACK, Run.of(9, inherited=True)),
        ("44: 24/20(3)                21: ????", Seat.BLACK, None),
        (
            "44: 24/20(2)                >4: 24/20\n  2)" + " " * 29 + ">5: ????",
            Seat.BLACK,
            Run.of(8, inherited=True),
        ),
        ("44: 24/20(2)                >4: 24/20\n  2)" + " " * 29 + "21: ????", Seat.BLACK, None),
    ],
)
def test_after_an_illegal_group_a_lenient_reading_follows_the_next_cell(rows, turn, rest):
    top = '; [Variation "gulbara"]\n; [Rules "run=first"]\n1 point match\nGame 1\nA : 0  B : 0\n'
    record = read_match(f"{top}  1) {rows}\n".encode(), lenient=True)
    *_, edit = (each for each in record.games[0].actions if isinstance(each, Edit))
    assert (edit.game.turn, edit.game.roll) == (turn, rest)
    assert "illegally" in str(record.passed_over[0])


def test_a_checker_that_was_moved_backwards_stands():
    text = export(RULES, 1, [Start(Seat.WHITE), Roll(2, 1), Move(((24, 22), (24, 23)))])
    record = read_match(text.replace("24/22 24/23", "24/20 20/23").encode(), lenient=True)
    assert str(record.games[0].actions[-1].game.seen_by(Seat.WHITE)) == "24:14,23:1/24:15"
