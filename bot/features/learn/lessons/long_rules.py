"""These lessons teach the rules of long nardy."""

from bot.base.language import mark
from bot.features.learn.lesson import AnswerChoice, Goal, Lesson, Question
from core import LONG

LESSONS = (
    Lesson(
        "moving",
        mark("Moving"),
        mark(
            "Your 15 checkers race counter-clockwise from point 1 to your home, points 19 to 24."
            " Each die moves a checker that many points, and one checker may use both dice. A"
            " button such as 1→7 moves a checker from point 1 to point 7."
        ),
        LONG,
        "24:14,21:1/24:14,15:1",
        roll="5-3",
        play="4/12",
        task=Goal(
            mark("Get a checker as near to home as you can."),
            praise=mark("Your front checker used both dice: 5 and 3 make 8 points."),
            misses={
                9: mark("That checker used both dice, but the one on 4 starts nearer to home.")
            },
            otherwise=mark(
                "You shared the dice between two checkers. One checker goes farther with both."
            ),
        ),
    ),
    Lesson(
        "head-rule",
        mark("The head"),
        mark(
            "The stack that you start from is the head: yours is on 1, and Black's on 13. Only"
            " one checker may leave it in a turn. The one exception is a first roll of 3-3, 4-4 or"
            " 6-6, which lets two leave."
        ),
        LONG,
        "24:13,21:1,18:1/24:13,21:1,19:1",
        roll="4-2",
        play="1/5 4/6",
        task=Question(
            mark("Which of these plays is legal?"),
            (
                AnswerChoice(
                    "1→3 1→5", mark("That takes two checkers off the head, and only one may leave.")
                ),
                AnswerChoice(
                    "1→5 4→6",
                    mark("One checker leaves the head with the 4, and the 2 is played elsewhere."),
                    right=True,
                ),
                AnswerChoice(
                    "1→5", mark("That leaves the 2 unplayed. You must play both dice when you can.")
                ),
            ),
        ),
    ),
    Lesson(
        "closed-points",
        mark("Closed points"),
        mark(
            "Nobody may land on a point where the other side has a checker, even a single one."
            " Nothing is ever hit in long nardy: you win by getting in the way. Black goes"
            " counter-clockwise too, from 13 round to 12."
        ),
        LONG,
        "24:14,15:1/24:14,20:1",
        roll="5-4",
        play="10/19",
        task=Goal(
            mark("Stop Black from playing a 6 from the head."),
            praise=mark("A 6 from Black's head on 13 lands on 19, and now that point is yours."),
            misses={
                14: mark("Point 14 stops a 1 from Black's head on 13, but not a 6."),
                15: mark("Point 15 stops a 2 from Black's head on 13, but not a 6."),
            },
            otherwise=mark("Nothing of yours is in Black's way yet. Count six points on from 13."),
        ),
    ),
    Lesson(
        "doubles-rule",
        mark("Doubles"),
        mark(
            "A double is played four times, by one checker or by several. When a roll has many"
            " plays, you make yours in several taps, and Back undoes a tap."
        ),
        LONG,
        "24:12,23:1,21:1,20:1/24:12,19:1,15:1,14:1",
        roll="5-5",
        play="1/6 2/7 4/9 5/10",
        task=Goal(
            mark("Move as many different checkers as you can."),
            praise=mark("Four 5s moved four checkers, and only one of them left the head."),
            misses={},
            otherwise=mark(
                "One checker took more than one 5. There are four 5s, so four checkers can move."
            ),
        ),
    ),
    Lesson(
        "fence",
        mark("Fences"),
        mark(
            "Your points in a row make a wall. Six in a row are a fence: no die can"
            " jump it, so the checkers behind it must wait until you open it."
        ),
        LONG,
        "24:9,16:1,11:1,10:1,9:1,7:1,6:1/24:10,17:1,15:1,14:1,10:1,9:1",
        roll="5-3",
        play="9/17",
        task=Goal(
            mark("Build a fence in front of Black's head."),
            praise=mark("You hold 14 to 19, so no checker can leave Black's head."),
            misses={
                17: mark(
                    "You filled 17, but opened another point of the row. Bring a checker from"
                    " behind."
                )
            },
            otherwise=mark("Point 17 is still open, so Black gets out with a 4."),
        ),
    ),
    Lesson(
        "early-fence",
        mark("A fence too early"),
        mark(
            "You may not lock in all 15 opposing checkers. A fence is allowed only once at least"
            " one of them is ahead of it. Black's way runs from 13 to 24, and then from 1 to 12."
        ),
        LONG,
        "24:9,23:1,22:1,21:1,20:1,17:1,15:1/24:10,22:1,20:1,17:1,15:1,13:1",
        roll="5-2",
        play="",
        task=Question(
            mark("May you play 1→6 8→10?"),
            (
                AnswerChoice(
                    mark("Yes, I may"),
                    mark(
                        "You would hold 1 to 6, and even Black's front checker, on 24, has yet to"
                        " pass them."
                    ),
                ),
                AnswerChoice(
                    mark("No, I may not"),
                    mark(
                        "It would fence in all of Black's checkers. In a game, the buttons never"
                        " offer such a play."
                    ),
                    right=True,
                ),
            ),
        ),
    ),
    Lesson(
        "bearing-off",
        mark("Bearing off"),
        mark(
            "Once all your checkers are home, on 19 to 24, you take them off the board, and the"
            " first to bear off all 15 wins. A 6 bears off from 19, a 5 from 20, and so on to a 1"
            " from 24. A die too big for any checker bears off the rearmost."
        ),
        LONG,
        "9:1,6:4,5:4,4:3,2:3/8:1,6:5,5:4,4:3,3:2",
        roll="5-2",
        play="16/21 23/off",
        task=Goal(
            mark("Bear off a checker this turn."),
            praise=mark("The 5 brought your last checker home, so the 2 could bear one off."),
            misses=dict.fromkeys(
                (16, 18), mark("A checker is still outside your home, so none can be borne off.")
            ),
            otherwise=mark(
                "All are home, but both dice are spent. Come home with the 5, and keep"
                " the 2 to bear off."
            ),
        ),
    ),
    Lesson(
        "results",
        mark("What a win is worth"),
        mark(
            "A win is 1 point if the loser has borne off a checker, and otherwise a mars, worth"
            " 2. Traditional scoring adds the home mars, 3 points, when all the loser's checkers"
            " are home, and the koks, 4, when one is still on its first six points. Black starts"
            " on 13 to 18, and is home on 7 to 12."
        ),
        LONG,
        "2:1,1:1/10:1,8:1,6:5,5:4,4:4",
        roll="4-3",
        play="23/off 24/off",
        task=Question(
            mark("This roll wins. How many points do you get?"),
            (
                AnswerChoice(
                    "1", mark("Black has borne off nothing, so it is more than a single game.")
                ),
                AnswerChoice(
                    "2",
                    mark(
                        "It is a mars: Black has borne off nothing, and has two checkers on the"
                        " way home."
                    ),
                    right=True,
                ),
                AnswerChoice(
                    "3",
                    mark(
                        "A home mars needs all 15 at home, and Black still has checkers on 3 and 5."
                    ),
                ),
                AnswerChoice(
                    "4", mark("A koks needs a black checker on 13 to 18, and they have all left.")
                ),
            ),
        ),
    ),
)
