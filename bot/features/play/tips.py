"""Tell a newcomer each rule in one line, on the turn on which it first matters."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.base.language import _, mark
from bot.chat.buttons import ButtonData
from bot.chat.screen import Answer
from bot.rooms.profiles import PROFILE, Profile, Tip
from bot.tables import dealer
from bot.tables.events import Played
from bot.tables.storage import live_ids, repaint
from bot.tables.table import Stage, Table
from bot.ui import seats
from bot.ui.context import RequestContext
from core import Seat
from core.games import GAME_SPECS
from core.games.spec import HeadRule
from core.position import BAR, HEAD, HOME, OFF
from core.turn import RuleFault

_MOST_RULES = 2
"""More at once would go unread, so the rest wait for their next turn."""
_FENCES = {RuleFault.FENCE_AHEAD, RuleFault.FENCE_HOME}
_TEXTS = {
    Tip.AIM: (
        mark("You are White. Be first to bring all your checkers home, to {home}, and then off."),
        mark("You are Black. Be first to bring all your checkers home, to {home}, and then off."),
    ),
    Tip.HEAD: (
        mark("Only one checker a turn may leave your head, point {head}. Take one if you can."),
        mark("One checker a turn may leave your head, point {head}. With this first roll two may."),
    ),
    Tip.DOUBLE: (mark("A double gives you four moves."),),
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
    Tip.BEARING_OFF: (
        mark("Once all your checkers are home you bear them off, one for each die."),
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
    return found[: 1 if on_touch else _MOST_RULES + (Tip.AIM in found)]


def lines(table: Table, profile: Profile, *, on_touch: bool = False) -> list[str]:
    return [f"💡 {_words(tip, table)}" for tip in due(table, profile, on_touch=on_touch)]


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
    steps = {step for play in turn.plays for step in play.steps}
    leaves_head = game.position.mine[HEAD] > 1 and any(step.start == HEAD for step in steps)
    matters = {
        Tip.AIM: True,
        Tip.HEAD: GAME_SPECS[game.rules.variant].head is HeadRule.ONE_A_TURN and leaves_head,
        Tip.DOUBLE: turn.roll.is_double,
        Tip.BAR: game.position.mine[BAR] > 0,
        Tip.HIT: any(step.hit for step in steps),
        # Finding the obstacles tries every step again, so it is spared once these two are learnt.
        Tip.CLOSED: Tip.CLOSED in wanted and RuleFault.CLOSED in turn.obstacles,
        Tip.FENCE: Tip.FENCE in wanted and bool(_FENCES & turn.obstacles),
        Tip.BEARING_OFF: any(step.end == OFF for step in steps),
    }
    return (tip for tip, does in matters.items() if does)


def _in_forced_turns(table: Table) -> Iterator[Tip]:
    """Yield the rules behind the player's turns that have just played themselves."""
    for event in table.events_of_this_game:
        if isinstance(event, Played) and event.forced and event.seat is table.game.turn:
            if not event.steps:
                yield Tip.CLOSED
            elif event.roll.is_double:
                yield Tip.DOUBLE
            if any(step.start == BAR for step in event.steps):
                yield Tip.BAR


def _words(tip: Tip, table: Table) -> str:
    game, turn = table.game, dealer.turn_of(table.game)
    differs = {
        Tip.AIM: game.turn is Seat.BLACK,
        Tip.HEAD: RuleFault.FIRST_HEAD in turn.obstacles,
        Tip.CLOSED: GAME_SPECS[game.rules.variant].hits,
        Tip.FENCE: RuleFault.FENCE_HOME in turn.obstacles,
    }
    name = table.notation(game.turn).name
    first, last = sorted((name(HOME), name(1)), key=int)
    return _(_TEXTS[tip][differs.get(tip, False)]).format(head=name(HEAD), home=f"{first}–{last}")
