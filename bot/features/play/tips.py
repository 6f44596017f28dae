"""Tell a player each rule in one line, on the turn on which it first matters."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from bot.base.language import _, mark
from bot.chat.buttons import ButtonData
from bot.chat.screen import Answer
from bot.rooms.profiles import PROFILE, Profile, Tip
from bot.tables import dealer
from bot.tables.events import Played, of_latest_game
from bot.tables.storage import live_ids, repaint
from bot.tables.table import Stage, Table
from bot.ui import seats
from bot.ui.context import RequestContext
from bot.ui.newcomers import own_tips
from core import Seat, Step
from core.dice import Run
from core.games import GAME_SPECS
from core.games.blocking import THEIR_HEAD
from core.games.fevga import FIRST_CHECKER, FULL_QUARTER, TRAPPED
from core.games.spec import FenceRule, HeadRule
from core.house_rules import Leftover
from core.position import BAR, HEAD, HOME, OFF
from core.turn import Fault, RuleFault

_MOST_AT_ONCE = 2
"""More would push the picture off a phone's screen, so the rest wait for their next turn."""
_FAULTS: dict[Tip, set[Fault]] = {
    Tip.CLOSED: {RuleFault.CLOSED},
    Tip.FENCE: {RuleFault.FENCE_AHEAD, RuleFault.FENCE_HOME},
    Tip.FIRST_CHECKER: {FIRST_CHECKER},
    Tip.FULL_QUARTER: {FULL_QUARTER},
    Tip.TRAP: {TRAPPED},
}
"""Each of these tips is due when one of its faults stands in the player's way."""
_TEXTS = {
    Tip.AIM: (
        mark("You are White. Be first to bring all your checkers home, to {home}, and then off."),
        mark("You are Black. Be first to bring all your checkers home, to {home}, and then off."),
    ),
    Tip.HEAD: (
        mark("Only one checker a turn may leave your head, point {head}. Take one if you can."),
        mark("One checker a turn may leave your head, point {head}. With this first roll two may."),
    ),
    Tip.FREE_HEAD: (
        mark("In this game any number of checkers may leave your head, point {head}, in a turn."),
    ),
    Tip.FIRST_CHECKER: (
        mark("Your first checker must get past point {their_head} before any other may move."),
    ),
    Tip.DOUBLE: (mark("A double gives you four moves."),),
    Tip.RUN: (
        mark(
            "This double runs: four steps of each number, up to the sixes. If you get stuck, your"
            " opponent plays the rest."
        ),
        mark(
            "This double runs: four steps of each number, up to the sixes. If you get stuck, the"
            " rest is lost."
        ),
    ),
    Tip.LEFTOVER: (
        mark("Your opponent's run got stuck, so you play the rest of it. Then you roll as usual."),
    ),
    Tip.BAR: (
        mark("A checker that is hit waits on the bar, and must come in before others move."),
    ),
    Tip.HIT: (mark("Land on a lone checker to hit it, and it starts again. A * marks a hit."),),
    Tip.CLOSED: (
        mark("A point with even one of your opponent's checkers is closed to you."),
        mark("A point with two or more of your opponent's checkers is closed to you."),
    ),
    Tip.FENCE: (
        mark(
            "Some moves are barred: no fence of six in a row until an opposing checker is past it."
        ),
        mark("Some moves are barred: no fence of six in a row until an opposing checker is home."),
    ),
    Tip.FULL_QUARTER: (
        mark("Some moves are barred: you may not hold all six points of your starting quarter."),
    ),
    Tip.TRAP: (
        mark("Some moves are barred: a side that is all on one point must be left a way out."),
    ),
    Tip.BEARING_OFF: (
        mark("Once all your checkers are home you bear them off, one for each die."),
        mark("Once all your checkers are home you bear them off. Tap a checker to do so."),
    ),
}
"""A tip's second text is for the case that `_words` names."""


def due(table: Table, profile: Profile, *, on_touch: bool = False) -> list[Tip]:
    """List the tips for the player on turn, whose profile this is. They last the whole turn."""
    if not profile.tips_to_come or table.stage is not Stage.PLAYING:
        return []
    if not table.game.roll or dealer.engine_seat(table) is not None:
        return []
    now = {*_in_this_turn(table, profile.tips_to_come), *_in_forced_turns(table)}
    found = [tip for tip in Tip if tip in now and tip in profile.tips_to_come]
    # Beside the touch board there is room for just one.
    return found[: 1 if on_touch else _MOST_AT_ONCE]


def lines(table: Table, profile: Profile, *, on_touch: bool = False) -> list[str]:
    return [f"💡 {_words(tip, table, on_touch)}" for tip in due(table, profile, on_touch=on_touch)]


def learn(request: RequestContext, before: Table, after: Table) -> None:
    """Count a turn's tips as learnt once the sender has handed in their play."""
    profile = request.profile
    if after.turn != before.turn and (told := due(before, profile, on_touch=request.on_touch)):
        to_learn = tuple(tip for tip in profile.to_learn if tip not in told)
        request.tx.put(PROFILE, request.sender.id, replace(profile, to_learn=to_learn))


async def switch_off(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    seats.seat_for_button(request, data, table)
    request.tx.put(PROFILE, request.sender.id, replace(request.profile, tips=False))
    repaint(request.tx, await live_ids(request.store, request.sender.id))
    return Answer(_("Tips are off. /prefs turns them on again."))


def _in_this_turn(table: Table, wanted: Collection[Tip]) -> Iterator[Tip]:
    game, turn = table.game, dealer.turn_of(table.game)
    spec, run = GAME_SPECS[game.rules.variant], game.roll if isinstance(game.roll, Run) else None
    own = own_tips(game.rules.variant)
    mine = game.position.mine
    nearly_home = sum(mine[HOME + 1 :]) < len(turn.roll.dice)

    def may(tip: Tip, wants: Callable[[Step], bool]) -> bool:
        return tip in wanted and any(wants(step) for play in turn.plays for step in play.steps)

    def leaves_head(tip: Tip) -> bool:
        return mine[HEAD] > 1 and may(tip, lambda step: step.start == HEAD)

    # Listing the plays or the obstacles is slow, so it is spared unless it can bring a tip.
    fences = [Tip.FENCE] if spec.fences is FenceRule.NOT_BEFORE_ALL else []
    sought = [tip for tip in _FAULTS if tip in wanted and tip in (Tip.CLOSED, *fences, *own)]
    matters = {
        Tip.AIM: True,
        Tip.HEAD: spec.head is HeadRule.ONE_A_TURN and leaves_head(Tip.HEAD),
        Tip.FREE_HEAD: Tip.FREE_HEAD in own and leaves_head(Tip.FREE_HEAD),
        Tip.DOUBLE: turn.roll.is_double and not spec.runs,
        Tip.RUN: run is not None and not run.inherited,
        Tip.LEFTOVER: run is not None and run.inherited,
        Tip.BAR: mine[BAR] > 0,
        Tip.HIT: spec.hits and may(Tip.HIT, lambda step: step.hit),
        Tip.BEARING_OFF: nearly_home and may(Tip.BEARING_OFF, lambda step: step.end == OFF),
        **{tip: bool(_FAULTS[tip] & turn.obstacles) for tip in sought},
    }
    return (tip for tip, does in matters.items() if does)


def _in_forced_turns(table: Table) -> Iterator[Tip]:
    """Yield the rules behind the player's turns that have just played themselves."""
    for event in of_latest_game(table.events):
        if isinstance(event, Played) and event.forced and event.seat is table.game.turn:
            if not event.steps:
                yield Tip.CLOSED
            elif event.roll.is_double and not GAME_SPECS[table.game.rules.variant].runs:
                yield Tip.DOUBLE
            if any(step.start == BAR for step in event.steps):
                yield Tip.BAR


def _words(tip: Tip, table: Table, on_touch: bool) -> str:
    game, turn = table.game, dealer.turn_of(table.game)
    differs = {
        Tip.AIM: game.turn is Seat.BLACK,
        Tip.HEAD: RuleFault.FIRST_HEAD in turn.obstacles,
        Tip.CLOSED: GAME_SPECS[game.rules.variant].hits,
        Tip.FENCE: RuleFault.FENCE_HOME in turn.obstacles,
        Tip.RUN: game.rules.leftover is Leftover.LOST,
        Tip.BEARING_OFF: on_touch,
    }
    name = table.notation(game.turn).name
    first, last = sorted((name(HOME), name(1)), key=int)
    return _(_TEXTS[tip][differs.get(tip, False)]).format(
        head=name(HEAD), their_head=name(THEIR_HEAD), home=f"{first}–{last}"
    )
