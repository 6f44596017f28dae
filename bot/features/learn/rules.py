"""`/rules`: the short version, under a chat's house rules."""

from bot.base.language import _, mark
from bot.chat.buttons import command_button, rows
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import clipped, lines, phrase
from bot.ui.aliases import spelt
from bot.ui.context import RequestContext
from bot.ui.labels import GAMES
from bot.ui.parse_terms import UnknownWord, amended
from core import Rules, Variant
from core.house_rules import CubeUse, Dice, Fence, FenceInPassing, NextGame, Opening, Scoring

_AIM = {
    Variant.LONG: mark(
        "<b>Aim.</b> Both sides run their 15 checkers counter-clockwise to their last six points,"
        " home, and bear them off. The first to finish wins."
    ),
    Variant.SHORT: mark(
        "<b>Aim.</b> The sides run their 15 checkers opposite ways, each from its own point 24"
        " to its home, 6 to 1, and bear them off. The first to finish wins."
    ),
}
_HEAD_SETUP = mark("<b>Start.</b> Each side has all 15 on one point, its head.")
_SHORT_SETUPS = {
    "standard": mark("<b>Start.</b> Each side has 2 on 24, 5 on 13, 3 on 8 and 5 on 6."),
    "nack": mark("<b>Start.</b> Each side has 2 on 24, 2 on 23, 4 on 13, 3 on 8 and 4 on 6."),
    "stack": mark("<b>Start.</b> Each side has all 15 on 24."),
}
_OWN_SETUP = mark("<b>Start.</b> Games begin from a set position, and are not rated.")
_OPENINGS = {
    Opening.REROLL: mark("Each throws one die, again if tied: the higher starts, and rolls anew."),
    Opening.PLAY: mark(
        "Each throws one die, again if tied: the higher starts, with those two numbers."
    ),
}
_BY_LOT = mark("The starter is drawn by lot.")
_NAMED_DICE = mark(
    "<b>No dice.</b> You name your roll, from your own stock of the 21. A roll comes back only"
    " when you have used them all."
)
_MOVES = mark(
    "<b>Moves.</b> Each die moves one checker by its number, and a double is played four times."
    " One checker may take both dice if the point between is open. Play all that you can; if"
    " either die can be played but not both, the larger. With no move, you miss the turn."
    " Any number of your checkers may share a point."
)
_CLOSED = mark("One opposing checker closes a point. Nothing is hit.")
_HITTING = mark(
    "<b>Hitting.</b> Two opposing checkers close a point. Land on a lone one and it goes to the"
    " bar. Checkers on the bar must enter the opponent's home before any other moves."
)
_HEAD = mark(
    "<b>Head.</b> Only one checker a turn may leave it. On your first throw, with all 15 still"
    " there, 6-6, 4-4 and 3-3 let two leave."
)
_FENCES = {
    Fence.AHEAD: mark(
        "<b>Fence.</b> You may hold six points in a row in your opponent's way only if one of"
        " their checkers is already ahead of the row, or borne off."
    ),
    Fence.HOME: mark(
        "<b>Fence.</b> You may hold six points in a row in your opponent's way only if one of"
        " their checkers is already home, or borne off."
    ),
}
_PASSING = {
    FenceInPassing.YES: mark("Only the position at the end of your turn counts."),
    FenceInPassing.NO: mark("This holds even in the middle of a turn."),
}
_BEARING_OFF = mark(
    "<b>Bearing off.</b> While all your checkers are home, a die takes one off the point that"
    " many from the edge, or moves one inside home. A die too large for every checker takes off"
    " the rearmost."
)
_SCORES = {
    (Variant.LONG, Scoring.TRADITIONAL): mark(
        "<b>Score</b>, by where the loser stands:\n"
        "1 · single: has borne off a checker. Otherwise:\n"
        "2 · mars: not all are home\n"
        "3 · home mars: all are home\n"
        "4 · koks: a mars with one still in the starting quarter"
    ),
    (Variant.SHORT, Scoring.TRADITIONAL): mark(
        "<b>Score</b>, by where the loser stands:\n"
        "1 · single: has borne off a checker. Otherwise:\n"
        "2 · mars: not all are home\n"
        "3 · home mars: all are home\n"
        "4 · koks: a mars with one on the bar or in the winner's home"
    ),
    (Variant.LONG, Scoring.TOURNAMENT): mark(
        "<b>Score.</b> A win is 1 point. If the loser has borne off nothing it is a mars, 2."
    ),
    (Variant.SHORT, Scoring.TOURNAMENT): mark(
        "<b>Score.</b> A win is 1 point. If the loser has borne off nothing it is a gammon, 2;"
        " with a checker also on the bar or in the winner's home, a backgammon, 3."
    ),
}
_STAYING_OUT = mark("By custom a home mars costs more, so a sure loser may keep a checker out.")
_NEXT_GAMES = {
    NextGame.WINNER: mark(
        "<b>A match</b> runs to a set number of points. The winner of a game starts the next."
    ),
    NextGame.THROW: mark(
        "<b>A match</b> runs to a set number of points. Each game's starter is decided anew."
    ),
}
_CUBES = {
    CubeUse.ON: mark(
        "<b>Cube</b>, in matches only. Before your roll you may offer to double the stake. Your"
        " opponent passes and loses the old stake, or takes and alone may double next. The game"
        " after a player first comes within a point of the match has no cube (Crawford)."
    ),
    CubeUse.OFF: mark("There is no doubling cube."),
}


async def rules(request: RequestContext, command: Command) -> Answer:
    if command.pressed and command.words not in ("", *Variant):
        raise Refusal(_("This button no longer works. Send /rules again."))
    try:
        terms = amended(request.room.defaults, command.words)
    except UnknownWord as word:
        text = _("I do not know “{word}”. Send /rules alone, or with {long} or {short}.")
        long, short = map(spelt, Variant)
        raise Refusal(text.format(word=clipped(str(word), 30), long=long, short=short)) from None
    return Answer(screen=_screen(terms.rules))


def _screen(rules: Rules) -> Screen:
    text = [phrase(_("📖 <b>{game}: the rules in brief</b>"), game=_(GAMES[rules.variant]))]
    for sentences in _paragraphs(rules):
        text += [(), phrase(" ".join(map(_, sentences)))]
    other = Variant.SHORT if rules.variant is Variant.LONG else Variant.LONG
    buttons = [
        command_button(_(GAMES[other]), f"rules {other}", in_place=True),
        command_button(_("Learn by playing"), "learn"),
        command_button(_("Play the bot"), f"bot {rules.variant}"),
    ]
    return Screen(lines(text), rows(buttons))


def _paragraphs(rules: Rules) -> list[list[str]]:
    named = rules.dice is Dice.NAMED
    if rules.variant is Variant.LONG:
        setup = _HEAD_SETUP if rules.setup in rules.setups else _OWN_SETUP
        fence = [_FENCES[rules.fence], _PASSING[rules.fence_in_passing]]
        moving = [[_MOVES, _CLOSED], [_HEAD], fence]
    else:
        setup = _SHORT_SETUPS.get(rules.setup, _OWN_SETUP)
        moving = [[_MOVES], [_HITTING]]
    return [
        [_AIM[rules.variant]],
        [setup, _BY_LOT if named else _OPENINGS[rules.opening]],
        *([[_NAMED_DICE]] if named else []),
        *moving,
        [_BEARING_OFF],
        [_SCORES[rules.variant, rules.scoring]],
        *([[_STAYING_OUT]] if rules.scoring is Scoring.TRADITIONAL else []),
        [_NEXT_GAMES[rules.next_game]],
        [_CUBES[rules.cube]],
    ]
