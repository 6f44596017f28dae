"""These lessons teach what differs in each further game. Those of one game stand together."""

from bot.base.language import mark
from bot.features.learn.lesson import AnswerChoice, Goal, Lesson, Question
from core import Rules, Variant
from core.dice import Run

_KHACHAPURI = Rules.preset(Variant.KHACHAPURI)
_GUL_BARA = Rules.preset(Variant.GULBARA)
_FEVGA = Rules.preset(Variant.FEVGA)
_HYPERGAMMON = Rules.preset(Variant.HYPER)

LESSONS = (
    Lesson(
        "free-head",
        mark("Four to bring home"),
        mark(
            "Khachapuri is long nardy with a head start: 11 checkers are already home, on 19, and"
            " only four are on the head. Any number may leave it in a turn, and any fence is"
            " allowed. Mind Black's stack on 7, which closes that point."
        ),
        _KHACHAPURI,
        "24:4,6:11/24:4,6:11",
        roll="5-3",
        play="1/6 1/4",
        task=Goal(
            mark("Bring two checkers off the head."),
            praise=mark("Long nardy forbids this, but here each die may take one from the head."),
            misses={
                9: mark("That moved one checker twice. Start a second one from the head instead.")
            },
            otherwise=mark(
                "A move inside your home gains nothing. Take both dice from the head, point 1."
            ),
        ),
    ),
    Lesson(
        "running-double",
        mark("A double runs on"),
        mark(
            "Gul bara is long nardy with a free head and any fence allowed. From your fourth roll"
            " on, a double runs: four steps of its number, then four of the next, and so on"
            " through the sixes. You play it four steps at a time."
        ),
        _GUL_BARA,
        "24:11,21:1,20:1,18:1,15:1/24:12,22:1,21:1,16:1",
        roll="4-4",
        run=Run.of(12),
        play="1/5 1/5 1/5 1/5",
        task=Question(
            mark("It is your fifth roll. How many steps does it give you?"),
            (
                AnswerChoice("4", mark("That is so only in your first three rolls. Now it runs.")),
                AnswerChoice("8", mark("It does not stop at the fives: the sixes follow.")),
                AnswerChoice(
                    "12",
                    mark(
                        "Four fours, four fives and four sixes: 60 pips. The fours may all come"
                        " from the head."
                    ),
                    right=True,
                ),
            ),
        ),
    ),
    Lesson(
        "leftover",
        mark("When a run gets stuck"),
        mark(
            "A run stops at the first step that you cannot make. Your opponent plays all that was"
            " left of it, and then rolls as usual. So a closed point can win you a whole run."
        ),
        _GUL_BARA,
        "24:13,17:2/24:13,7:1,10:1",
        roll="5-5",
        run=Run.of(8),
        play="",
        task=Question(
            mark("Black holds 6 and 13, so you cannot play a five. What happens?"),
            (
                AnswerChoice(
                    mark("I play the sixes"),
                    mark("You may not skip a number: the run stops at the first five."),
                ),
                AnswerChoice(
                    mark("Black plays it all"),
                    mark("Black gets four fives and four sixes, and then a roll of their own."),
                    right=True,
                ),
                AnswerChoice(
                    mark("It is lost"),
                    mark("Only under a house rule. Usually it goes to your opponent."),
                ),
            ),
        ),
    ),
    Lesson(
        "first-checker",
        mark("The first one runs ahead"),
        mark(
            "Fevga starts as long nardy does. But your first checker must get past Black's head,"
            " point 13, before any other may move. From that moment the head is free, even in the"
            " same turn."
        ),
        _FEVGA,
        "24:14,15:1/24:14,16:1",
        roll="5-2",
        play="10/15 1/3",
        task=Goal(
            mark("Bring a second checker off the head."),
            praise=mark("The 5 takes the first checker past 13, and that frees the 2."),
            misses={},
            otherwise=mark(
                "That spent both dice on the first checker. The 5 alone takes it past 13."
            ),
        ),
    ),
    Lesson(
        "full-quarter",
        mark("Leave a gap at the start"),
        mark(
            "In Fevga you may build a fence even in front of all 15 opposing checkers. But you may"
            " never end a turn holding all six points of your starting quarter, 1 to 6."
        ),
        _FEVGA,
        "24:7,23:1,22:1,21:1,20:1,18:2,17:1,10:1/24:10,23:1,21:1,19:1,16:1,4:1",
        roll="5-1",
        play="1/6 2/3",
        task=Question(
            mark("Which play is allowed?"),
            (
                AnswerChoice(
                    "1→6 1→2", mark("That holds every point from 1 to 6, which is forbidden.")
                ),
                AnswerChoice(
                    "1→6 7→8", mark("That holds every point from 1 to 6, which is forbidden.")
                ),
                AnswerChoice(
                    "1→6 2→3",
                    mark("It takes 6 but gives up 2, so the quarter has a gap when the turn ends."),
                    right=True,
                ),
            ),
        ),
    ),
    Lesson(
        "three-checkers",
        mark("Three checkers"),
        mark(
            "Hypergammon is backgammon with three checkers a side, which start on 24, 23 and 22."
            " The twelve that are absent do not count as borne off. Games are short, and one late"
            " hit can cost a gammon."
        ),
        _HYPERGAMMON,
        "1:1/13:1,6:1,4:1",
        roll="2-1",
        play="1/off",
        task=Question(
            mark("This roll wins. How many points do you get?"),
            (
                AnswerChoice("1", mark("Count Black's checkers: all three are still in play.")),
                AnswerChoice(
                    "2", mark("Black has borne off none of the three: a gammon."), right=True
                ),
                AnswerChoice("3", mark("That needs a black checker on the bar or in your home.")),
            ),
        ),
    ),
)
