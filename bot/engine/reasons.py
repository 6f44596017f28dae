"""Why one play is better than another: as data, and in a player's words."""

from enum import StrEnum, auto
from typing import NamedTuple

from core.notation import Notation


class Idea(StrEnum):
    # Long nardy
    HEAD = auto()
    LAST_FROM_HEAD = auto()
    GUARD_HEAD = auto()
    WAY_OUT = auto()
    BLOCK_HEAD = auto()
    AIM = auto()
    LANDING = auto()
    STRAGGLER = auto()
    KEEP_MOVING = auto()
    DOUBLES = auto()
    SQUEEZE = auto()
    SPREAD = auto()
    # Backgammon
    HIT = auto()
    HIT_IN_HOME = auto()
    HIT_TWO = auto()
    SHOTS = auto()
    BLOTS = auto()
    HOME_BOARD = auto()
    BLOCK = auto()
    ANCHOR = auto()
    RUN = auto()
    SPLIT = auto()
    STAY_BACK = auto()
    RACE = auto()
    IN_PLAY = auto()
    # Both
    ROW = auto()
    WIN = auto()
    SAVE = auto()
    STAY_OUT = auto()
    BEAR_OFF = auto()
    BRING_HOME = auto()
    NO_WASTE = auto()
    FILL_GAP = auto()


class Reason(NamedTuple):
    """True of what the better play leaves, and not of what the other one leaves."""

    idea: Idea
    points: tuple[int, ...] = ()
    """The points that it names, in the mover's own numbering."""
    figures: tuple[int, ...] = ()
    """What it counts, after the better play and then after the other."""
    kept: bool = False
    """The points were the mover's before the play."""


_SENTENCES = {
    Idea.HEAD: "It takes a checker off the head: only one may leave each turn, so use every turn.",
    Idea.LAST_FROM_HEAD: "It takes the last checker off the head while the way is open.",
    Idea.GUARD_HEAD: (
        "It {takes} {at}, so your opponent cannot get three points in a row next to your head."
    ),
    Idea.WAY_OUT: "It {takes} {at}, so a {0} stays open for the checkers on your head.",
    Idea.BLOCK_HEAD: "It {takes} {at}, which blocks {0}s from your opponent's head.",
    Idea.AIM: "It aims at {0} free point{s} by your opponent's head instead of {1}.",
    Idea.LANDING: "It {takes} {at}, a landing place on your opponent's side for those behind.",
    Idea.STRAGGLER: "It leaves no straggler on {at}, {0} points behind the rest.",
    Idea.KEEP_MOVING: (
        "It keeps you moving: as the board stands, {0} of your 36 rolls play in full,"
        " instead of {1}."
    ),
    Idea.DOUBLES: "It gets ready for doubles: as the board stands, you can play {0}-{0} in full.",
    Idea.SQUEEZE: (
        "It cramps your opponent: {0} of their 36 rolls cannot be played in full, instead of {1}."
    ),
    Idea.SPREAD: "It spreads your checkers over {0} points instead of {1}.",
    Idea.HIT: "It hits on {at}, which sets your opponent back {0} pips.",
    Idea.HIT_IN_HOME: "It hits on {at}, so your opponent must enter before making any other move.",
    Idea.HIT_TWO: "It hits on {at}, so your opponent has {0} checkers on the bar.",
    Idea.SHOTS: "It leaves {0} shot{s} instead of {1}, out of 36 rolls.",
    Idea.BLOTS: "It leaves {0} blot{s} to be hit instead of {1}.",
    Idea.HOME_BOARD: "It {makes} the {at}-point, for a stronger home board.",
    Idea.BLOCK: "It {makes} the {at}-point, in the way of your opponent's back checkers.",
    Idea.ANCHOR: "It {makes} an anchor on {at}, a safe point in your opponent's home.",
    Idea.RUN: "It runs a back checker from {at} in time, out of your opponent's home.",
    Idea.SPLIT: "It splits the back checkers to {at}, to try for a better anchor.",
    Idea.STAY_BACK: "It stays back on {at} for a shot, as you trail the race by {0} pips.",
    Idea.RACE: "It gets past your opponent and makes it a race, which you lead by {0} pips.",
    Idea.IN_PLAY: "It keeps your checkers in play instead of burying one on the {at}-point.",
    Idea.ROW: "It {makes} {0} points in a row, {span}, in your opponent's way.",
    Idea.WIN: "It bears off the last checker and wins.",
    Idea.SAVE: "It bears off your first checker, so you can lose no more than a single game.",
    Idea.STAY_OUT: "It keeps a checker out of home on purpose: a mars costs 2, and a home mars 3.",
    Idea.BEAR_OFF: "It bears off {0} checker{s} instead of {1}.",
    Idea.BRING_HOME: "It fills your home faster, and leaves {0} checker{s} outside instead of {1}.",
    Idea.NO_WASTE: "It wastes less inside home, and leaves {0} pip{s} to get in instead of {1}.",
    Idea.FILL_GAP: "It leaves no gap on {at}, so fewer dice will miss when you bear off.",
}


def reason_text(reason: Reason, notation: Notation) -> str:
    """One short sentence about the better play."""
    idea, points, figures, kept = reason
    names = [notation.name(point) for point in points]
    # The numbers of a row may start again in its middle.
    wraps = idea is Idea.ROW and abs(int(names[0]) - int(names[-1])) >= figures[0]
    return _SENTENCES[idea].format(
        *(figure or zero for figure, zero in zip(figures, ("no", "none"), strict=False)),
        at=" and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])),
        span=(" round to " if wraps else " to ").join(names),
        s="s" * (figures[:1] != (1,)),
        makes="keeps" if kept else "makes",
        takes="keeps" if kept else "takes",
    )
