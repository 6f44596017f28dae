"""One table's log against its seed, its state, and what its players pressed and were told."""

import itertools
from collections import defaultdict

from bot.chat.buttons import Verb
from bot.tables import log, picker
from bot.tables.dealer import turn_of
from core import NardyError, Roll
from core.actions import CubeAction, Move, Start
from core.dice import seed_hash, throw
from core.match import Match


def audit_moves(game, table):
    """Nobody resigns or amends the terms, so a button's turn is a place in the log."""
    actions = log.actions(table.log)
    presses = defaultdict(list)
    for pressed in game.presses:
        if pressed.tap.is_a_move:
            presses[pressed.tap.turn].append(pressed)
    yield from _rolls_seen(game, table, actions)
    matches = [Match(table.terms.rules, table.terms.length)]
    try:
        for action in actions:
            matches.append(matches[-1].apply(action))
    except NardyError as error:
        yield f"no replay: {table.id} at turn {len(matches) - 1}: {error}"
        return
    if matches[-1] != table.match:
        yield f"no replay: the log of {table.id} leads to another state"
    yield from _rolls_thrown(table, matches, actions)
    for turn, (match, action) in enumerate(zip(matches, actions, strict=False)):
        if not match.between_games:
            faults = _turn(match.game, action, table.person(match.game.actor), presses[turn])
            yield from (f"{fault}, {table.id} at turn {turn}" for fault in faults)
    if any(pressed.acknowledged and pressed.tap.turn >= len(actions) for pressed in game.presses):
        yield f"lost move: the log of {table.id} ends before a press that was taken"


def _rolls_thrown(table, matches, actions):
    throws = (throw(table.seed, table.salt, number) for number in itertools.count())
    opening = []
    for match, action in zip(matches, actions, strict=False):
        if isinstance(action, Start):
            opening = match.opening(lambda: next(throws))
        if opening or isinstance(action, Roll):
            due = opening.pop(0) if opening else Roll(*next(throws))
            if action != due:
                yield f"changed roll: {table.id} has {action} where its seed gives {due}"
                return


def _rolls_seen(game, table, actions):
    if game.guest and game.promises != {seed_hash(table.seed)[:32]}:
        yield f"changed roll: the seed of {table.id} is not the one promised"
    for turn, roll in sorted(game.rolls):
        if actions[turn - 1 : turn] != [Roll.parse(roll)]:
            yield f"changed roll: {table.id} showed {roll} at turn {turn}"


def _turn(game, action, mover, presses):
    if any(pressed.acknowledged and pressed.by != mover.name for pressed in presses):
        yield "wrong player: a press out of turn was taken"
    own = [pressed for pressed in presses if pressed.by == mover.name]
    if isinstance(action, Move):
        yield from _play(game, action, mover, own)
        return
    words = {pressed.tap.detail or Verb.ROLL for pressed in own if pressed.acknowledged}
    if words - {Verb.ROLL if isinstance(action, Roll) else log.word(action)}:
        yield f"lost move: {sorted(words)} was taken, but the log has {action}"
    asked = {pressed.tap.detail for pressed in own}
    if isinstance(action, CubeAction) and not mover.is_bot and log.word(action) not in asked:
        yield f"applied twice: nobody pressed {action}"


def _play(game, move, mover, presses):
    turn = turn_of(game)
    played = turn.follow(move.steps).position
    drafts = {pressed.tap.detail for pressed in presses}
    try:
        begun = {draft: picker.drafted(game, draft) for draft in drafts}
    except NardyError as error:
        yield f"changed turn: the chat offered a move that the log's turn does not have ({error})"
        return
    ends = {draft: {play.position for play in turn.completions(begun[draft])} for draft in drafts}
    if not mover.is_bot and {played} not in ends.values() and len(turn.plays) > 1:
        yield "applied twice: nobody pressed the play in the log"
    taken = [pressed for pressed in presses if pressed.acknowledged]
    if sum(bool(pressed.toast) and len(ends[pressed.tap.detail]) == 1 for pressed in taken) > 1:
        yield "applied twice: two presses were each told that they ended the turn"
    for pressed in taken:
        draft = pressed.tap.detail
        # Until the turn ends, another button may take the place of this one.
        rival = any(not (each.startswith(draft) or draft.startswith(each)) for each in drafts)
        if played not in ends[draft] and (len(ends[draft]) == 1 or not rival):
            yield f"lost move: {pressed.by} was told {pressed.toast!r}"
