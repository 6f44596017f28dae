"""Answer `/rules` with the rules in brief, under a chat's house rules."""

from bot.base.language import _, mark
from bot.chat.buttons import Button, command_button, rows
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import lines, phrase
from bot.ui import game_choice
from bot.ui.aliases import spelt_games
from bot.ui.context import RequestContext
from bot.ui.game_words import GAME_WORDS
from bot.ui.guide import left_out, not_known, play_the_bot, show_the_board
from bot.ui.labels import GAMES
from bot.ui.parse_terms import UnknownWord, amended, without_effect
from bot.ui.which_table import likely_terms, meant
from core import Rules, Variant
from core.games import GAME_SPECS
from core.games.spec import FenceRule, HeadRule
from core.house_rules import (
    CubeUse,
    Dice,
    Fence,
    FenceInPassing,
    Leftover,
    NextGame,
    Opening,
    RunsFrom,
    Scoring,
)
from core.rules import OPTIONS

_WORDS = {"game", "preset", "setup", *OPTIONS}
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
_HEADS = {
    HeadRule.FREE: mark("<b>Head.</b> Any number of checkers may leave it in a turn."),
    HeadRule.ONE_A_TURN: mark(
        "<b>Head.</b> Only one checker a turn may leave it. On your first throw, with all 15 still"
        " there, 6-6, 4-4 and 3-3 let two leave."
    ),
    HeadRule.FIRST_PASSES: mark(
        "<b>Head.</b> Your first checker must pass your opponent's head before a second may leave"
        " yours. Then all are free, even in the same turn."
    ),
}
_ANY_FENCE = mark("<b>Fence.</b> You may hold any number of points in a row.")
_QUARTER_AND_STACK = mark(
    "<b>Fence.</b> You may not end a turn holding all six points of your starting quarter. Any"
    " other fence is allowed, with one exception: if all 15 opposing checkers stand on one point,"
    " leave one of the next six open if you can."
)
_RUNS = {
    RunsFrom.FOURTH: mark(
        "<b>Runs.</b> From your fourth roll on, a double runs: four steps of its number, then four"
        " of the next, and so on through the sixes."
    ),
    RunsFrom.FIRST: mark(
        "<b>Runs.</b> Every double runs: four steps of its number, then four of the next, and so"
        " on through the sixes."
    ),
}
_LEFTOVERS = {
    Leftover.PASSED: mark(
        "It stops at the first step that you cannot make. Your opponent plays the rest, as far as"
        " it goes, and then rolls as usual."
    ),
    Leftover.LOST: mark("It stops at the first step that you cannot make, and the rest is lost."),
}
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
    if game_choice.asks_for_more(command.words):
        return Answer(screen=game_choice.screen(_("Which game's rules?"), _rules_button))
    if command.pressed and command.words not in ("", *Variant):
        raise Refusal(_("This button no longer works. Send /rules again."))
    usual = request.room.defaults if command.words.strip() else await likely_terms(request)
    try:
        terms = amended(usual, command.words, _WORDS)
    except UnknownWord as word:
        advice = _("Send /rules alone, or with {games} or {last}.").format(**spelt_games())
        raise Refusal(not_known(str(word), advice)) from None
    note = left_out(without_effect(terms, command.words, _WORDS))
    playing = {table.terms.rules.variant for table in await meant(request, "")}
    return Answer(note, screen=_screen(terms.rules, playing=terms.rules.variant in playing))


def _screen(rules: Rules, *, playing: bool) -> Screen:
    text = [phrase(_("📖 <b>{game}: the rules in brief</b>"), game=_(GAMES[rules.variant]))]
    for sentences in _paragraphs(rules):
        text += [(), phrase(" ".join(map(_, sentences)))]
    game = rules.variant
    more = _rules_button(game_choice.more_label(), game_choice.MORE)
    lessons = "learn" if game in game_choice.FIRST_GAMES else f"learn {game}"
    buttons = [
        *game_choice.offered(_rules_button, more, but=game),
        command_button(_("Learn to play"), lessons),
    ]
    onward = show_the_board() if playing else play_the_bot(game)
    return Screen(lines(text), (*rows(buttons), (onward,)))


def _rules_button(label: str, word: str) -> Button:
    return command_button(label, f"rules {word}", in_place=True)


def _paragraphs(rules: Rules) -> list[list[str]]:
    named = rules.dice is Dice.NAMED
    words = GAME_WORDS[rules.variant]
    return [
        [words.aim],
        [words.setups.get(rules.setup, _OWN_SETUP), _BY_LOT if named else _OPENINGS[rules.opening]],
        *([[_NAMED_DICE]] if named else []),
        *_moving(rules),
        [_BEARING_OFF],
        [words.scores[rules.scoring]],
        *([[_STAYING_OUT]] if rules.scoring is Scoring.TRADITIONAL else []),
        [_NEXT_GAMES[rules.next_game]],
        [_CUBES[rules.cube]],
    ]


def _moving(rules: Rules) -> list[list[str]]:
    spec = GAME_SPECS[rules.variant]
    runs = [[_RUNS[rules.run], _LEFTOVERS[rules.leftover]]] if spec.runs else []
    if spec.hits:
        return [[_MOVES], *runs, [_HITTING]]
    fences = {
        FenceRule.FREE: [_ANY_FENCE],
        FenceRule.NOT_BEFORE_ALL: [_FENCES[rules.fence], _PASSING[rules.fence_in_passing]],
        FenceRule.QUARTER_AND_STACK: [_QUARTER_AND_STACK],
    }
    return [[_MOVES, _CLOSED], *runs, [_HEADS[spec.head]], fences[spec.fences]]
