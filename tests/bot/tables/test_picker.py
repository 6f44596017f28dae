import pytest

from bot.chat.buttons import Button, rows, width
from bot.tables import picker
from core import LONG, SHORT, Position, Roll
from core.notation import Notation, read
from tests.core.known_answers import CASES, turn_of

OWN = Notation()


def labels(rules, position, roll):
    turn = rules.turn(Position.parse(position), Roll.parse(roll))
    return [pick.label for pick in picker.picks(turn, turn.start, OWN)]


def reachable(turn, draft, seen):
    """The positions that some run of taps leaves."""
    if (draft.position, draft.dice) in seen:
        return set()
    seen.add((draft.position, draft.dice))
    plays = turn.completions(draft)
    assert plays, "a tap led to a dead end"
    if len(plays) == 1:
        return {plays[0].position}
    picks = picker.picks(turn, draft, OWN)
    assert len(picks) <= 30
    assert len({(pick.play.position, pick.play.dice) for pick in picks}) == len(picks)
    return set().union(*(reachable(turn, pick.play, seen) for pick in picks))


def test_every_legal_result_can_be_reached_and_nothing_else():
    for case in CASES:
        if 0 < len(case["results"]) < 150:
            turn = turn_of(case)
            assert set(map(str, reachable(turn, turn.start, set()))) == set(case["results"]), case


def test_typing_a_label_does_what_its_button_does():
    for case in CASES:
        turn = turn_of(case)
        for pick in picker.picks(turn, turn.start, OWN) if turn.plays else []:
            assert read(turn, pick.label, OWN).position == pick.play.position, (case, pick)


def test_few_plays_are_whole_plays():
    assert labels(LONG, "24:15/24:14,13:1", "3-3") == ["24→21 24→15", "24→18×2"]


def test_more_plays_are_one_checkers_paths():
    assert labels(SHORT, SHORT.setups["standard"], "2-1")[:4] == [
        "24→23",
        "24→22",
        "24→21",
        "13→11",
    ]


def test_too_many_paths_are_single_steps():
    found = labels(LONG, "24:8,23:1,22:1,21:1,20:1,19:1,18:1,17:1/24:14,1:1", "1-1")
    assert found == [f"{point}→{point - 1}" for point in range(24, 16, -1)]


def test_paths_that_hit_differently_are_two_buttons():
    assert {"13→7*→5", "13→5"} <= set(labels(SHORT, "24:2,13:5,8:3,6:5/18:1,6:14", "6-2"))


def test_back_undoes_one_tap():
    assert picker.shortened("yxxw-ts-") == "yxxw-"
    assert picker.shortened("yxxw-") == ""


@pytest.mark.parametrize(
    ("label", "across"), [("13→19", 5), ("1→7 1→4", 4), ("13→19 13→15", 2), ("13→19 " * 4, 1)]
)
def test_a_row_holds_only_what_fits_a_phone(label, across):
    assert len(rows([Button(label, "")] * 20)[0]) == across
    assert across * width(label) < 300
