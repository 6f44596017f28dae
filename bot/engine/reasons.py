"""Describe why one play is better than another, as data and as a sentence."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from bot.base.language import _, ngettext
from core.notation import Notation


class Idea(StrEnum):
    # Without hits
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
    # With hits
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
    # In every game
    ROW = auto()
    WIN = auto()
    SAVE = auto()
    STAY_OUT = auto()
    BEAR_OFF = auto()
    BRING_HOME = auto()
    NO_WASTE = auto()
    FILL_GAP = auto()


class Reason(NamedTuple):
    """This states a fact that is true after the better play, and not after the other."""

    idea: Idea
    points: tuple[int, ...] = ()  # the points that it names, in the mover's own numbering
    figures: tuple[int, ...] = ()  # what it counts, after the better play and then after the other
    kept: bool = False  # the points were the mover's before the play


_Sentence = Callable[[int], str]
"""This gives a sentence in the current language, in the plural form that suits its first figure."""

_SENTENCES: dict[Idea, _Sentence] = {
    Idea.HEAD: lambda n: _(
        "It takes a checker off the head: only one may leave each turn, so use every turn."
    ),
    Idea.LAST_FROM_HEAD: lambda n: _(
        "It takes the last checker off the head while the way is open."
    ),
    Idea.GUARD_HEAD: lambda n: _(
        "It takes {at}, so your opponent cannot get three points in a row next to your head."
    ),
    Idea.WAY_OUT: lambda n: _("It takes {at}, so a {n} stays open for the checkers on your head."),
    Idea.BLOCK_HEAD: lambda n: _("It takes {at}, which blocks {n}s from your opponent's head."),
    Idea.AIM: lambda n: ngettext(
        "It aims at {n} free point by your opponent's head instead of {other}.",
        "It aims at {n} free points by your opponent's head instead of {other}.",
        n,
    ),
    Idea.LANDING: lambda n: _(
        "It takes {at}, a landing place on your opponent's side for those behind."
    ),
    Idea.STRAGGLER: lambda n: ngettext(
        "It leaves no straggler on {at}, {n} point behind the rest.",
        "It leaves no straggler on {at}, {n} points behind the rest.",
        n,
    ),
    Idea.KEEP_MOVING: lambda n: ngettext(
        "It keeps you moving: as the board stands, {n} of your 36 rolls plays in full,"
        " instead of {other}.",
        "It keeps you moving: as the board stands, {n} of your 36 rolls play in full,"
        " instead of {other}.",
        n,
    ),
    Idea.DOUBLES: lambda n: _(
        "It gets ready for doubles: as the board stands, you can play {n}-{n} in full."
    ),
    Idea.SQUEEZE: lambda n: ngettext(
        "It cramps your opponent: {n} of their 36 rolls cannot be played in full, instead of"
        " {other}.",
        "It cramps your opponent: {n} of their 36 rolls cannot be played in full, instead of"
        " {other}.",
        n,
    ),
    Idea.SPREAD: lambda n: ngettext(
        "It spreads your checkers over {n} point instead of {other}.",
        "It spreads your checkers over {n} points instead of {other}.",
        n,
    ),
    Idea.HIT: lambda n: ngettext(
        "It hits on {at}, which sets your opponent back {n} pip.",
        "It hits on {at}, which sets your opponent back {n} pips.",
        n,
    ),
    Idea.HIT_IN_HOME: lambda n: _(
        "It hits on {at}, so your opponent must enter before making any other move."
    ),
    Idea.HIT_TWO: lambda n: ngettext(
        "It hits on {at}, so your opponent has {n} checker on the bar.",
        "It hits on {at}, so your opponent has {n} checkers on the bar.",
        n,
    ),
    Idea.SHOTS: lambda n: ngettext(
        "It leaves {n} shot instead of {other}, out of 36 rolls.",
        "It leaves {n} shots instead of {other}, out of 36 rolls.",
        n,
    ),
    Idea.BLOTS: lambda n: ngettext(
        "It leaves {n} blot to be hit instead of {other}.",
        "It leaves {n} blots to be hit instead of {other}.",
        n,
    ),
    Idea.HOME_BOARD: lambda n: _("It makes the {at}-point, for a stronger home board."),
    Idea.BLOCK: lambda n: _(
        "It makes the {at}-point, in the way of your opponent's back checkers."
    ),
    Idea.ANCHOR: lambda n: _("It makes an anchor on {at}, a safe point in your opponent's home."),
    Idea.RUN: lambda n: _("It runs a back checker from {at} in time, out of your opponent's home."),
    Idea.SPLIT: lambda n: _("It splits the back checkers to {at}, to try for a better anchor."),
    Idea.STAY_BACK: lambda n: ngettext(
        "It stays back on {at} for a shot, as you trail the race by {n} pip.",
        "It stays back on {at} for a shot, as you trail the race by {n} pips.",
        n,
    ),
    Idea.RACE: lambda n: ngettext(
        "It gets past your opponent and makes it a race, which you lead by {n} pip.",
        "It gets past your opponent and makes it a race, which you lead by {n} pips.",
        n,
    ),
    Idea.IN_PLAY: lambda n: _(
        "It keeps your checkers in play instead of burying one on the {at}-point."
    ),
    Idea.ROW: lambda n: ngettext(
        "It makes {n} point in a row, {first} to {last}, in your opponent's way.",
        "It makes {n} points in a row, {first} to {last}, in your opponent's way.",
        n,
    ),
    Idea.WIN: lambda n: _("It bears off the last checker and wins."),
    Idea.SAVE: lambda n: _(
        "It bears off your first checker, so you can lose no more than a single game."
    ),
    Idea.STAY_OUT: lambda n: _(
        "It keeps a checker out of home on purpose: a mars costs 2, and a home mars 3."
    ),
    Idea.BEAR_OFF: lambda n: ngettext(
        "It bears off {n} checker instead of {other}.",
        "It bears off {n} checkers instead of {other}.",
        n,
    ),
    Idea.BRING_HOME: lambda n: ngettext(
        "It fills your home faster, and leaves {n} checker outside instead of {other}.",
        "It fills your home faster, and leaves {n} checkers outside instead of {other}.",
        n,
    ),
    Idea.NO_WASTE: lambda n: ngettext(
        "It wastes less inside home, and leaves {n} pip to get in instead of {other}.",
        "It wastes less inside home, and leaves {n} pips to get in instead of {other}.",
        n,
    ),
    Idea.FILL_GAP: lambda n: _(
        "It leaves no gap on {at}, so fewer dice will miss when you bear off."
    ),
}

_KEPT: dict[Idea, _Sentence] = {
    Idea.GUARD_HEAD: lambda n: _(
        "It keeps {at}, so your opponent cannot get three points in a row next to your head."
    ),
    Idea.WAY_OUT: lambda n: _("It keeps {at}, so a {n} stays open for the checkers on your head."),
    Idea.BLOCK_HEAD: lambda n: _("It keeps {at}, which blocks {n}s from your opponent's head."),
    Idea.LANDING: lambda n: _(
        "It keeps {at}, a landing place on your opponent's side for those behind."
    ),
    Idea.HOME_BOARD: lambda n: _("It keeps the {at}-point, for a stronger home board."),
    Idea.BLOCK: lambda n: _(
        "It keeps the {at}-point, in the way of your opponent's back checkers."
    ),
    Idea.ANCHOR: lambda n: _("It keeps an anchor on {at}, a safe point in your opponent's home."),
    Idea.ROW: lambda n: ngettext(
        "It keeps {n} point in a row, {first} to {last}, in your opponent's way.",
        "It keeps {n} points in a row, {first} to {last}, in your opponent's way.",
        n,
    ),
}
"""These are used when the points were the mover's already."""

_ROUND: dict[bool, _Sentence] = {
    False: lambda n: ngettext(
        "It makes {n} point in a row, {first} round to {last}, in your opponent's way.",
        "It makes {n} points in a row, {first} round to {last}, in your opponent's way.",
        n,
    ),
    True: lambda n: ngettext(
        "It keeps {n} point in a row, {first} round to {last}, in your opponent's way.",
        "It keeps {n} points in a row, {first} round to {last}, in your opponent's way.",
        n,
    ),
}
"""These tell of a row that runs past the end of the numbering, as kept (True) or as made."""

_NONE_LEFT: dict[Idea, _Sentence] = {
    Idea.SHOTS: lambda n: _("It leaves no shots instead of {other}, out of 36 rolls."),
    Idea.BLOTS: lambda n: _("It leaves no blots to be hit instead of {other}."),
    Idea.BRING_HOME: lambda n: _(
        "It fills your home faster, and leaves no checkers outside instead of {other}."
    ),
}
"""These are used when the count is 0 after the better play."""

_NONE_OTHERWISE: dict[Idea, _Sentence] = {
    Idea.AIM: lambda n: ngettext(
        "It aims at {n} free point by your opponent's head instead of none.",
        "It aims at {n} free points by your opponent's head instead of none.",
        n,
    ),
    Idea.KEEP_MOVING: lambda n: ngettext(
        "It keeps you moving: as the board stands, {n} of your 36 rolls plays in full,"
        " instead of none.",
        "It keeps you moving: as the board stands, {n} of your 36 rolls play in full,"
        " instead of none.",
        n,
    ),
    Idea.SQUEEZE: lambda n: ngettext(
        "It cramps your opponent: {n} of their 36 rolls cannot be played in full, instead of none.",
        "It cramps your opponent: {n} of their 36 rolls cannot be played in full, instead of none.",
        n,
    ),
    Idea.BEAR_OFF: lambda n: ngettext(
        "It bears off {n} checker instead of none.", "It bears off {n} checkers instead of none.", n
    ),
}
"""These are used when the count is 0 after the other play."""


def reason_text(reason: Reason, notation: Notation) -> str:
    names = [notation.name(point) for point in reason.points] or [""]
    first, last = names[0], names[-1]
    at = _("{points} and {last}").format(points=", ".join(names[:-1]), last=last)
    n, other = (*reason.figures, 0, 0)[:2]
    idea = reason.idea
    if idea is Idea.ROW and abs(int(first) - int(last)) >= n:
        sentence = _ROUND[reason.kept]
    elif reason.kept and idea in _KEPT:
        sentence = _KEPT[idea]
    elif not n and idea in _NONE_LEFT:
        sentence = _NONE_LEFT[idea]
    elif not other and idea in _NONE_OTHERWISE:
        sentence = _NONE_OTHERWISE[idea]
    else:
        sentence = _SENTENCES[idea]
    return sentence(n).format(
        n=n, other=other, at=at if names[1:] else first, first=first, last=last
    )
