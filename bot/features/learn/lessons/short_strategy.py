"""These lessons give the coach's advice in backgammon."""

from bot.base.language import mark
from bot.engine.reasons import Idea
from bot.features.learn.lesson import advice
from core import SHORT

LESSONS = (
    advice(
        Idea.HIT,
        mark("When in doubt, hit"),
        mark(
            "A hit checker loses all the pips, or steps, that it has made. The nearer it was to"
            " its home, the more you gain in the race."
        ),
        SHORT,
        "bar:1,24:1,13:4,11:1,8:3,6:5/24:1,22:1,13:4,8:3,7:1,6:5",
        roll="6-5",
        best="bar/20 24/18",
        tempting="bar/14",
    ),
    advice(
        Idea.HIT_TWO,
        mark("Two on the bar"),
        mark(
            "With two checkers on the bar, Black needs both dice just to come in. That leaves you"
            " a turn to attack or to build almost undisturbed."
        ),
        SHORT,
        "bar:1,18:2,13:2,8:3,7:3,6:4/24:1,20:1,13:5,8:3,6:4,5:1",
        roll="5-3",
        best="bar/20 8/5",
        tempting="bar/20 13/10",
    ),
    advice(
        Idea.HIT_IN_HOME,
        mark("Hit in your home"),
        mark(
            "A hit in your own home gains few pips, but it gains time. Black must spend half a"
            " roll on entering, and has less left to escape or to attack you."
        ),
        SHORT,
        "bar:1,13:2,8:4,6:4,4:2,2:2/20:1,14:1,13:1,7:1,5:3,4:2,3:2,2:2,1:2",
        roll="6-3",
        best="bar/19 8/5",
        tempting="bar/19 6/3",
    ),
    advice(
        Idea.SHOTS,
        mark("Count the shots"),
        mark(
            "A shot is a roll that hits one of your blots. A blot within six points of an"
            " opposing checker is hit about one time in three, or more. When you are ahead, leave"
            " as few shots as you can."
        ),
        SHORT,
        "13:5,8:3,6:5,4:2/24:1,20:2,13:2,8:1,6:2,5:2,4:1,3:2,1:2",
        roll="5-3",
        best="8/3 6/3",
        tempting="13/8 6/3",
    ),
    advice(
        Idea.BLOTS,
        mark("Tidy up your blots"),
        mark(
            "With several blots about, one hit often leads to a second while you are on the bar."
            " If you cannot be quite safe, pair up what you can."
        ),
        SHORT,
        "bar:1,24:1,16:1,13:4,8:2,6:3,5:3/24:2,16:1,13:3,8:1,7:2,6:4,5:2",
        roll="5-4",
        best="bar/16",
        tempting="bar/21 16/11",
    ),
    advice(
        Idea.HOME_BOARD,
        mark("Build your home board"),
        mark(
            "Each point that you close at home is a number with which Black cannot enter, so"
            " every later hit hurts more. After the 6-point, the best are the 5-point and the"
            " 4-point."
        ),
        SHORT,
        "bar:1,24:2,13:4,8:1,7:2,6:4,5:1/22:1,21:1,13:5,8:3,6:5",
        roll="5-3",
        best="bar/20 8/5",
        tempting="bar/22 13/8",
    ),
    advice(
        Idea.BLOCK,
        mark("Block the back checkers"),
        mark(
            "Black's back checkers must get out of your home. Points just outside it, from 7 to"
            " 11, take away the numbers that they need to run."
        ),
        SHORT,
        "bar:1,21:2,13:3,10:1,8:1,6:3,5:2,1:2/22:2,13:3,8:2,6:3,5:3,3:2",
        roll="5-2",
        best="bar/23 13/8",
        tempting="bar/23 10/5",
    ),
    advice(
        Idea.ANCHOR,
        mark("Make an anchor"),
        mark(
            "An anchor is a point of yours in Black's home. Its checkers cannot be attacked, and"
            " you always have somewhere to enter. The best one is on 20."
        ),
        SHORT,
        "bar:1,24:2,13:4,11:1,8:3,6:4/23:1,20:1,13:4,10:1,8:3,6:5",
        roll="5-4",
        best="bar/20 24/20",
        tempting="bar/21 13/8",
    ),
    advice(
        Idea.SPLIT,
        mark("Split the back checkers"),
        mark(
            "Two checkers on 24 are safe, but easy to shut in. On different points they have more"
            " rolls that make a better anchor or escape. Split them early, while Black's home is"
            " weak."
        ),
        SHORT,
        "24:2,13:5,8:2,6:4,3:2/24:2,13:4,8:2,7:2,6:5",
        roll="5-1",
        best="24/23 13/8",
        tempting="13/8 6/5",
    ),
    advice(
        Idea.RUN,
        mark("Run in time"),
        mark(
            "Your back checkers have the longest way to go, and Black is building a wall in front"
            " of them. When a roll takes one all the way to safety, go."
        ),
        SHORT,
        "24:2,13:3,8:3,6:5,3:2/24:2,13:3,10:1,8:3,6:4,4:2",
        roll="6-5",
        best="24/13",
        tempting="24/18 13/8",
    ),
    advice(
        Idea.IN_PLAY,
        mark("Keep checkers in play"),
        mark(
            "A checker never moves back, so a spare one on your 1-point or 2-point can do no more"
            " work. While the fight goes on, keep your spares higher up."
        ),
        SHORT,
        "11:2,6:2,5:3,4:4,2:2,1:2/bar:1,22:3,13:3,7:1,6:2,5:3,4:2",
        roll="4-2",
        best="11/5",
        tempting="11/7 4/2",
    ),
    advice(
        Idea.RACE,
        mark("When ahead, race"),
        mark(
            "The number by each flag is the pips that side has left to go. If yours is clearly"
            " smaller, a hit is Black's best hope. Get past the last black checker, and nothing"
            " can hit you."
        ),
        SHORT,
        "13:2,7:1,6:2,5:2,4:2,3:3,2:3/13:2,11:1,9:1,6:3,5:2,3:2,2:2,1:2",
        roll="6-4",
        best="13/9 13/7",
        tempting="7/1 5/1",
    ),
    advice(
        Idea.STAY_BACK,
        mark("When behind, wait"),
        mark(
            "When the race is lost, running only ends the game sooner. Keep a checker behind"
            " Black's, and wait for a blot: one late hit can turn the game."
        ),
        SHORT,
        "24:1,11:1,6:3,5:2,4:2,3:2,2:2,1:2/5:3,4:5,2:3",
        roll="6-5",
        best="11/5 6/1",
        tempting="24/18 11/6",
    ),
)
