"""These lessons give the coach's advice on coming home and bearing off, in both games."""

from bot.base.language import mark
from bot.engine.reasons import Idea
from bot.features.learn.lesson import advice
from core import LONG

LESSONS = (
    advice(
        Idea.BRING_HOME,
        mark("Bring everyone home"),
        mark(
            "You cannot bear off while a single checker is outside. Once nothing can get in your"
            " way, use each die to bring another checker in."
        ),
        LONG,
        "10:1,9:1,6:3,4:4,3:3,1:3/17:1,6:1,5:2,4:1,3:6,2:1,1:3",
        roll="6-5",
        best="15/21 16/21",
        tempting="15/21 19/24",
    ),
    advice(
        Idea.NO_WASTE,
        mark("Waste nothing"),
        mark(
            "A move inside your home does not bring the bear-off any nearer. While a checker is"
            " still outside, spend your dice on it."
        ),
        LONG,
        "17:1,6:1,5:2,4:1,3:6,2:1,1:3/10:1,6:4,4:4,3:2,2:1,1:3",
        roll="5-3",
        best="8/16",
        tempting="8/13 20/23",
    ),
    advice(
        Idea.BEAR_OFF,
        mark("Take them off"),
        mark(
            "In a plain race, a checker off the board beats a tidier home. If a die can bear a"
            " checker off, let it."
        ),
        LONG,
        "6:3,5:2,4:2,3:3,2:4,1:1/6:3,5:1,3:4,2:5",
        roll="6-2",
        best="19/off 23/off",
        tempting="19/21 19/off",
    ),
    advice(
        Idea.FILL_GAP,
        mark("Fill the gaps"),
        mark(
            "A die that points at an empty point, with checkers behind it, bears nothing off."
            " When you must move inside your home, fill such a gap, so that the number will not"
            " miss again."
        ),
        LONG,
        "5:1,4:3,3:2,2:7/6:2,5:5,4:1,3:1,2:1,1:3",
        roll="5-1",
        best="20/off 23/24",
        tempting="20/off 21/22",
    ),
    advice(
        Idea.SAVE,
        mark("Save the mars"),
        mark(
            "Black will finish next turn, but you can still choose how much you lose. With even"
            " one checker off, it is only 1 point."
        ),
        LONG,
        "11:1,6:4,5:4,4:3,3:3/2:1,1:1",
        roll="5-3",
        best="14/19 22/off",
        tempting="14/17 19/24",
    ),
    advice(
        Idea.STAY_OUT,
        mark("Dodge the home mars"),
        mark(
            "Under traditional scoring a mars costs 2 points, but 3 if all your checkers are"
            " home. When Black is about to finish and you cannot bear one off, do not hurry in."
        ),
        LONG,
        "12:1,5:1,4:4,3:4,2:3,1:2/2:1,1:1",
        roll="5-4",
        best="13/18 20/24",
        tempting="13/22",
    ),
    advice(
        Idea.WIN,
        mark("Finish the job"),
        mark(
            "You may play the dice in either order, and at the very end the order can matter. A"
            " big die bears off your rearmost checker, so do not waste the small one on it."
        ),
        LONG,
        "2:1,1:1/1:1",
        roll="6-1",
        best="23/off 24/off",
        tempting="23/off",
    ),
)
