"""Keep a match going: roll the dice, and play whatever needs no choice."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from bot.engine.situation import Situation
from bot.tables import log
from bot.tables.coaching import Coaching
from bot.tables.events import Ended, Event, Opened, Played, Refused, Took, plays_by_turn
from bot.tables.table import Stage, Table
from core import Play, Position, Roll, Rules, Seat
from core.actions import Action, CubeAction, Move, Resign, Start, Verdict
from core.dice import ROLLS, throw
from core.game import Game
from core.house_rules import Dice
from core.position import OFF
from core.turn import Turn

_EVENTS_KEPT = 6

Decision = Move | CubeAction | None
"""This is a choice that the coach can judge. None is to roll without doubling."""

_ROLL = "roll"


def begin(table: Table, salt: str) -> Table:
    return advance(replace(table, stage=Stage.PLAYING, salt=salt))


def act(table: Table, action: Action | None) -> Table:
    """Apply any action, and go on to the next choice. None is to roll without doubling."""
    return advance(_apply(table, action) if action else _rolled(table))


def play(table: Table, move: Move) -> Table:
    """Apply a person's own play, and clear the events that they have seen by now.

    The steps of runs that they have played in this turn stay, for the opponent to read.
    """
    seat = table.game.turn
    table = table.with_player(seat, guided=False, unseen_result=None)
    if _bears_off(move):
        table = table.with_player(seat, new_to_bearing_off=False)
    own = next((turn for turn in plays_by_turn(table.events)[-1:] if turn[0].seat is seat), ())
    return act(replace(table, events=own), move)


def advance(table: Table) -> Table:
    """Roll, and make forced plays, until somebody has a choice or the match is over."""
    while table.match.winner is None:
        if table.match.between_games:
            table = _opened(table)
        elif following := _unprompted(table):
            table = following
        else:
            return table
    return replace(table, stage=Stage.FINISHED)


def turn_of(game: Game) -> Turn:
    assert game.roll, "the dice have not been rolled"
    return _turn(game.rules, game.position, game.roll)


def has_one_end(turn: Turn, draft: Play) -> bool:
    """Say whether all ways to finish leave one position, without listing them if not."""
    ends = _ends(turn, draft)
    first = next(ends)
    return all(position == first for position in ends)


def _ends(turn: Turn, draft: Play) -> Iterator[Position]:
    if turn.is_whole(draft):
        yield draft.position
    else:
        for longer in turn.next_steps(draft):
            yield from _ends(turn, longer)


def may_double(table: Table) -> bool:
    return Situation.of(table.match).may_double


def engine_seat(table: Table) -> Seat | None:
    """Return the seat for which the engine must now decide, if any."""
    if table.stage is not Stage.PLAYING:
        return None
    game = table.game
    if game.resignation and table.person(game.resignation.seat.other).is_bot:
        return game.resignation.seat.other
    racing = table.on_autopilot(game.actor) and not game.doubled
    return game.actor if table.person(game.actor).is_bot or racing else None


def awaits_engine(table: Table) -> bool:
    return engine_seat(table) is not None or (table.is_live and table.coaching.pending)


@lru_cache(maxsize=64)
def _turn(rules: Rules, position: Position, roll: Roll) -> Turn:
    """Cache a turn's legal plays, since the dealer, the painter and the next press all ask."""
    return rules.turn(position, roll)


def _unprompted(table: Table) -> Table | None:
    game = table.game
    if game.doubled:
        return None
    if game.roll:
        turn = turn_of(game)
        if not has_one_end(turn, turn.start):
            return None
        move = Move.of(turn.plays[0]) if turn.plays else Move()
        return None if move.steps and _is_a_first(table, move) else _apply(table, move, forced=True)
    asked = table.players[game.turn].asked_to_double
    if asked and not table.on_autopilot(game.turn) and may_double(table):
        return None
    if game.rules.dice is Dice.ROLLED:
        return _rolled(table)
    return _apply(table, game.stock[0]) if len(game.stock) == 1 else None


def _is_a_first(table: Table, move: Move) -> bool:
    """Say whether a newcomer must make this play themselves, even if it is forced."""
    player = table.players[table.game.turn]
    if table.on_autopilot(table.game.turn):
        return False
    return player.guided or (player.new_to_bearing_off and _bears_off(move))


def _bears_off(move: Move) -> bool:
    return any(end == OFF for _start, end in move.steps)


def _rolled(table: Table) -> Table:
    dice = throw(table.seed, table.salt, table.throws)
    return _apply(replace(table, throws=table.throws + 1), Roll(*dice))


def _opened(table: Table) -> Table:
    thrown: list[tuple[int, int]] = []

    def throw_one_each() -> tuple[int, int]:
        thrown.append(throw(table.seed, table.salt, table.throws + len(thrown)))
        return thrown[-1]

    start, *first_roll = table.match.opening(throw_one_each)
    assert isinstance(start, Start)
    told = () if table.match.first else (Opened(start.seat, thrown[-1] if thrown else None),)
    opened = replace(
        table,
        throws=table.throws + len(thrown),
        games=table.games + 1,
        events=(*table.events, *told),
    )
    for action in (start, *first_roll):
        opened = _apply(opened, action)
    return opened


def _apply(table: Table, action: Action, *, forced: bool = False) -> Table:
    match = table.match.apply(action)
    assert match.game
    events = _events_after(table, action, forced)
    if match.game.result:
        events.append(Ended(match.game.result))
    table = replace(
        table,
        match=match,
        log=f"{table.log} {log.word(action)}".lstrip(),
        events=tuple(events[-_EVENTS_KEPT:]),
    )
    if match.game.result:
        unseen = match.game.result if match.winner is None else None
        for seat in Seat:
            if not table.person(seat).is_bot:
                table = table.with_player(seat, unseen_result=unseen)
    if isinstance(action, Resign | Verdict) and not match.game.result:
        # An offer to resign leaves the turn, and its buttons, as they were.
        return table
    return replace(table, turn=table.turn + 1, draft="", presses=(), panel="", coaching=Coaching())


def _events_after(table: Table, action: Action, forced: bool) -> list[Event]:
    """Add an action's event. A run's groups share one, so that they crowd out no other turn."""
    game, events = table.match.game, list(table.events)
    if game and isinstance(action, Move):
        played = Played.of(game, turn_of(game).follow(action.steps), forced=forced)
        if earlier := table.run_so_far:
            events = [event for event in events if event is not earlier]
            played = earlier.joined(played)
        events.append(played)
    elif game and action is CubeAction.TAKE:
        events.append(Took(game.actor, game.stake * 2))
    elif game and game.resignation and action is Verdict.REFUSE:
        events.append(Refused(game.resignation.seat.other))
    return events


def choose(table: Table, choice: Decision) -> Table:
    """Take a person's choice: hold it for the coach, if that is on, or else carry it out."""
    if not table.bot or not table.bot.coach:
        return carry_out(table, choice)
    # What the rules forbid is refused now, and not after the coach has looked.
    table.match.apply(choice or ROLLS[0])
    held = Coaching(held=log.word(choice) if choice else _ROLL)
    return replace(table, coaching=held, turn=table.turn + 1, draft="", panel="")


def held_choice(table: Table) -> Decision:
    choice = None if table.coaching.held == _ROLL else log.action(table.coaching.held)
    assert isinstance(choice, Decision)
    return choice


def let_stand(table: Table) -> Table:
    """Carry out the choice that was held for the coach."""
    return carry_out(table, held_choice(table))


def carry_out(table: Table, choice: Decision) -> Table:
    return play(table, choice) if isinstance(choice, Move) else act(table, choice)
