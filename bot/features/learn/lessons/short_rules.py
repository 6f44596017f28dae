"""These lessons teach what backgammon adds: hitting, the bar and the cube."""

from bot.base.language import mark
from bot.features.learn.lesson import AnswerChoice, Goal, Lesson, Question
from core import SHORT

LESSONS = (
    Lesson(
        "hitting",
        mark("Hitting"),
        mark(
            "In backgammon you move from 24 down to your home, 6 to 1, and Black comes the other"
            " way. There is no head, and it takes two checkers to close a point. A lone checker is"
            " a blot: land on it, and it is hit and must start again."
        ),
        SHORT,
        "24:2,13:5,8:3,6:5/24:2,13:4,10:1,8:3,6:5",
        roll="6-3",
        play="24/15",
        task=Goal(
            mark("Hit Black's blot."),
            praise=mark(
                "The 6 and the 3 together reach the blot, and it goes to the bar. A star"
                " marks a hit."
            ),
            misses=dict.fromkeys(
                (21, 18),
                mark(
                    "That checker stopped short. The blot is on 15, and it takes both dice to"
                    " get there."
                ),
            ),
            otherwise=mark(
                "Those checkers are already past the blot on 15. Only the two on 24 can reach it."
            ),
        ),
    ),
    Lesson(
        "bar",
        mark("The bar"),
        mark(
            "A hit checker waits on the bar, and you may move nothing else until it is back in."
            " It enters Black's home: a 1 on 24, a 2 on 23, and so on to a 6 on 19. If both dice"
            " meet closed points, you lose the turn."
        ),
        SHORT,
        "bar:1,24:1,13:5,8:3,6:5/24:2,13:3,8:2,6:3,5:2,4:1,3:2",
        roll="6-4",
        play="bar/21/15",
        task=Question(
            mark("Where does your checker enter?"),
            (
                AnswerChoice(
                    mark("On 19"),
                    mark("Black has three checkers on 19, so that point is closed to your 6."),
                ),
                AnswerChoice(
                    mark("On 21"),
                    mark(
                        "The 4 enters on 21 and hits the blot there. Then you are free to play"
                        " the 6."
                    ),
                    right=True,
                ),
                AnswerChoice(
                    mark("Nowhere"),
                    mark(
                        "The 6 is blocked, but look at the 4: one black checker does not close a"
                        " point."
                    ),
                ),
            ),
        ),
    ),
    Lesson(
        "doubling",
        mark("The cube: doubling"),
        mark(
            "Before you roll, you may offer to double the stake. Your opponent either passes and"
            " loses the present stake, or takes and alone may double next. Double when you are"
            " well ahead, and on the last roll of a game whenever you are the favourite."
        ),
        SHORT,
        "3:1,2:1/1:2",
        roll="",
        play="",
        task=Question(
            mark("You are White, with one roll to bear off both checkers. Do you double?"),
            (
                AnswerChoice(
                    mark("Double the stake"),
                    mark(
                        "Only a roll with a 1 fails, so you win 25 times in 36, and there is no"
                        " later chance."
                    ),
                    right=True,
                ),
                AnswerChoice(
                    mark("Just roll"),
                    mark(
                        "Count the rolls: all win but those with a 1. The favourite wants the"
                        " higher stake."
                    ),
                ),
            ),
            cube=True,
        ),
    ),
    Lesson(
        "taking",
        mark("The cube: take or pass"),
        mark(
            "A pass loses 1 point for sure, and a take plays on for 2. Over four such games, four"
            " passes cost 4 points, and so do three losses and one win. So take when you win more"
            " than one game in four, unless a gammon, backgammon's mars, is likely."
        ),
        SHORT,
        "1:2/4:1,2:1",
        roll="",
        play="",
        task=Question(
            mark(
                "Black doubles, and will bear off both checkers with 23 rolls in 36."
                " Otherwise you win. What do you say?"
            ),
            (
                AnswerChoice(
                    mark("Take the cube"),
                    mark("You are behind, but 13 wins in 36 are well over one in four."),
                    right=True,
                ),
                AnswerChoice(
                    mark("Pass the double"),
                    mark(
                        "You win 13 games in 36, and 9 would be enough. Passing costs more than"
                        " playing on."
                    ),
                ),
            ),
            doubled=True,
        ),
    ),
)
