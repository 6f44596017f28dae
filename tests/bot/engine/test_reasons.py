import pytest

from bot.engine.clues import explain
from bot.engine.reasons import Idea, Reason, reason_text
from core import LONG, SHORT, Position, Roll, Seat
from core.notation import Notation
from core.numbering import Numbering

OPENING = "24:2,13:5,8:3,6:5"

# A position, a roll, the better play, the other play, and words from the reason.
LONG_CASES = {
    Idea.HEAD: ("24:13,16:1,15:1/24:15", "2-1", "24/21", "16/13", "a checker off the head"),
    Idea.LAST_FROM_HEAD: ("24:1,22:3,4:11/5:15", "2-1", "24/21", "22/19", "the last checker"),
    Idea.GUARD_HEAD: (
        "24:11,22:1,20:1,13:1,10:1/24:10,23:1,18:1,13:1,9:1,7:1",
        "3-1",
        "24/23 13/10",
        "24/23 20/17",
        "keeps 20, so your opponent cannot get three points in a row",
    ),
    Idea.WAY_OUT: ("24:14,16:1/24:14,14:1", "4-3", "24/20 16/13", "24/17", "takes 20, so a 4"),
    Idea.BLOCK_HEAD: ("24:14,13:1/24:15", "6-2", "24/22 13/7", "24/16", "7, which blocks 5s"),
    Idea.AIM: ("24:13,23:1,10:1/24:12,19:1,13:1,9:1", "6-2", "24/16", "24/22 10/4", "free point"),
    Idea.LANDING: ("22:6,19:2,4:7/12:15", "2-1", "19/17 4/3", "4/1", "takes 17, a landing place"),
    Idea.STRAGGLER: ("21:1,15:4,5:10/12:15", "4-1", "21/16", "15/10", "on 21, 6 points behind"),
    Idea.KEEP_MOVING: (
        "16:4,8:1,7:2,4:4,3:2,1:2/23:1,22:1,18:1,17:1,14:2,9:2,8:1,3:1,2:3,1:2",
        "3-1",
        "4/3 4/1",
        "8/7 4/1",
        "32 of your 36 rolls play in full, instead of 24",
    ),
    Idea.DOUBLES: ("24:14,19:1/24:15", "6-5", "24/13", "24/18 19/14", "play 6-6 in full"),
    Idea.SQUEEZE: (
        "19:1,18:1,17:1,16:1,15:1,14:1,4:1,3:3,2:5/10:5,9:7,8:2,1:1",
        "5-1",
        "14/9 2/1",
        "19/14 18/17",
        "28 of their 36 rolls cannot be played in full, instead of 8",
    ),
    Idea.SPREAD: ("20:9,5:3,3:3/14:15", "2-2", "5/1 3/1 5/3", "5/3(3) 3/1", "over 4 points"),
    Idea.ROW: (
        "10:3,9:3,8:3,5:6/23:15",
        "2-1",
        "9/7 10/9",
        "5/2",
        "makes 4 points in a row, 10 to 7",
    ),
    Idea.BRING_HOME: ("9:1,8:1,5:13/6:15", "3-2", "9/6 8/6", "9/4", "no checkers outside"),
    Idea.NO_WASTE: ("12:1,11:1,5:13/6:15", "2-1", "12/9", "5/2", "8 pips to get in instead of 11"),
    Idea.FILL_GAP: ("6:3,5:3,3:3/6:9", "2-1", "6/4 6/5", "6/3", "no gap on 4"),
    Idea.BEAR_OFF: ("6:3,5:2/6:5", "6-5", "6/off 5/off", "6/off 6/1", "2 checkers instead of 1"),
    Idea.SAVE: ("7:1,6:8,2:6/1:2", "2-1", "7/6 2/off", "7/4", "no more than a single game"),
    Idea.STAY_OUT: ("8:1,6:14/1:2", "2-1", "6/4 6/5", "8/5", "a home mars 3"),
    Idea.WIN: ("4:1,1:1/1:2", "4-1", "4/off 1/off", "4/3 3/off", "and wins"),
}
SHORT_CASES = {
    Idea.HIT: (
        f"{OPENING}/24:2,13:4,11:1,8:3,6:5",
        "6-4",
        "24/14*",
        "8/2 6/2",
        "on 14, which sets your",
    ),
    Idea.HIT_IN_HOME: (
        f"{OPENING}/24:1,20:1,13:5,8:3,6:5",
        "4-1",
        "13/9 6/5*",
        "13/9 24/23",
        "on 5, so your",
    ),
    Idea.HIT_TWO: (
        f"{OPENING}/21:1,20:1,13:5,8:3,6:5",
        "2-1",
        "6/5* 6/4*",
        "13/10",
        "on 5 and 4, so your",
    ),
    Idea.SHOTS: (
        "13:1,6:7,5:7/24:2,6:13",
        "5-1",
        "13/8 6/5",
        "13/7",
        "leaves 6 shots instead of 16",
    ),
    Idea.BLOTS: (
        "bar:1,13:5,11:1,6:5,2:3/18:2,13:2,8:2,7:3,6:4,3:2",
        "5-1",
        "bar/24 11/6",
        "bar/24 13/8",
        "1 blot to be hit instead of",
    ),
    Idea.HOME_BOARD: (f"{OPENING}/{OPENING}", "3-1", "8/5 6/5", "24/20", "makes the 5-point"),
    Idea.BLOCK: (f"{OPENING}/{OPENING}", "6-1", "13/7 8/7", "13/6", "makes the 7-point"),
    Idea.ANCHOR: (
        f"20:2,13:5,8:3,6:5/{OPENING}",
        "2-2",
        "13/11(2) 8/6(2)",
        "20/18(2) 13/11(2)",
        "anchor on 20",
    ),
    Idea.RUN: (f"{OPENING}/{OPENING}", "6-5", "24/13", "24/18 13/8", "from 24 in time"),
    Idea.SPLIT: (f"{OPENING}/{OPENING}", "5-1", "24/23 13/8", "13/8 6/5", "to 24 and 23"),
    Idea.STAY_BACK: ("23:1,17:1,6:13/3:4,1:3", "5-2", "17/10", "23/21 17/12", "back on 23"),
    Idea.RACE: ("13:2,3:13/13:2,8:13", "2-2", "13/9(2)", "3/1(4)", "which you lead by 73 pips"),
    Idea.IN_PLAY: ("13:7,6:6,1:2/16:2,6:13", "5-5", "13/8(4)", "13/8(3) 6/1", "on the 1-point"),
    Idea.ROW: (
        "13:2,10:2,8:2,7:2,6:3,5:2,4:2/24:2,6:13",
        "4-1",
        "13/9 10/9",
        "13/8",
        "6 points in a row, 4 to 9",
    ),
}
CASES = [
    pytest.param(rules, idea, *case, id=f"{rules.variant}-{idea}")
    for rules, cases in ((LONG, LONG_CASES), (SHORT, SHORT_CASES))
    for idea, case in cases.items()
]


def why(rules, text, dice, better, other):
    position, roll = rules.check(Position.parse(text)), Roll.parse(dice)
    return explain(rules, position, *(rules.play(position, roll, p) for p in (better, other)))


@pytest.mark.parametrize(("rules", "idea", "position", "dice", "better", "other", "words"), CASES)
def test_a_plain_difference_is_named(rules, idea, position, dice, better, other, words):
    reason = why(rules, position, dice, better, other)
    assert reason.idea is idea
    assert words in reason_text(reason, Notation())


def test_every_idea_has_a_case():
    assert {*LONG_CASES, *SHORT_CASES} == set(Idea)


def test_no_reason_is_made_up_for_plays_that_differ_in_nothing_that_has_a_name():
    assert why(LONG, "6:3,5:3,4:3,3:3/6:9", "2-1", "6/4 5/4", "6/3") is None


def test_points_have_the_numbers_on_the_players_board():
    reason = Reason(Idea.ROW, (10, 7), (4,))
    assert "15 to 18" in reason_text(reason, Notation(Numbering.FIXED, Seat.WHITE))
    assert "3 to 6" in reason_text(reason, Notation(Numbering.FIXED, Seat.BLACK))


def test_a_row_that_passes_the_highest_number_says_so():
    assert "2 round to 23" in reason_text(Reason(Idea.ROW, (2, 23), (4,)), Notation())


@pytest.mark.parametrize("idea", Idea)
def test_the_longest_form_of_a_reason_is_one_short_sentence(idea):
    points = (24, 22, 20, 18) if idea is Idea.HIT_TWO else (24, 10)
    text = reason_text(Reason(idea, points, (100, 0)), Notation())
    assert len(text) <= 110
    assert text.index(".") == len(text) - 1
