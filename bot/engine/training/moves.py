"""List legal plays in compiled code, for the trainer and the default fence rules."""

from typing import NamedTuple

import numpy as np

from bot.engine.evaluator import Boards
from bot.engine.training.compiled import Integers, compiled
from core.games.blocking import FENCE, THEIR_HEAD
from core.games.spec import FenceRule, GameSpec, HeadRule
from core.position import BAR, CHECKERS, FIRST_QUARTER, HEAD, HOME, OFF

MOST_PLAYS = 8192  # room for every part-played turn of one roll

_WIDTH = BAR + 1
# A node is a part-played turn: both sides' counts, then these notes, copied as eight words.
_LAST, _HEADS, _LOW_FIRST, _NODE = 52, 53, 54, 64


class MoveRules(NamedTuple):
    """This holds what the compiled code needs of a game's spec."""

    long: bool
    one_a_turn: bool
    first_passes: bool
    not_before_all: bool
    quarter_and_stack: bool


def move_rules(spec: GameSpec) -> MoveRules:
    heads = spec.head is HeadRule.ONE_A_TURN, spec.head is HeadRule.FIRST_PASSES
    fences = spec.fences is FenceRule.NOT_BEFORE_ALL, spec.fences is FenceRule.QUARTER_AND_STACK
    return MoveRules(not spec.hits, *heads, *fences)


@compiled
def list_plays(
    boards: Boards, dice: Integers, counts: Integers, rules: MoveRules, out: Boards
) -> Integers:
    """Write each board's legal results of up to `counts` steps to `out`. A lost turn gives itself.

    Returns where each board's results start, and their end. It stops early if `out` is full.
    """
    nodes = np.zeros((MOST_PLAYS, _NODE), np.int8)
    words = nodes.view(np.int64)
    flat, flat_out = boards.reshape(-1, 2 * _WIDTH), out.reshape(-1, 2 * _WIDTH)
    starts, levels = np.zeros(len(boards) + 1, np.int64), np.zeros(6, np.int64)
    kept = np.zeros(MOST_PLAYS, np.int64)
    for game in range(len(boards)):
        high, low = max(dice[game, 0], dice[game, 1]), min(dice[game, 0], dice[game, 1])
        for root in range(2):
            for cell in range(2 * _WIDTH):
                nodes[root, cell] = flat[game, cell]
            both = high == low and high in (3, 4, 6) and flat[game, HEAD] == CHECKERS
            nodes[root, _HEADS] = (2 if both else 1) if rules.one_a_turn else 4
            nodes[root, _LAST], nodes[root, _LOW_FIRST] = BAR, root
        depth, levels[1] = counts[game], 1 if high == low else 2
        for level in range(depth):
            end = levels[level + 1]
            for node in range(levels[level], levels[level + 1]):
                die = high if nodes[node, _LOW_FIRST] == level else low
                end = _step(nodes, words, node, die, rules, end)
            levels[level + 2] = end
        count = _legal_nodes(nodes, words, levels, depth, rules, kept)
        if rules.quarter_and_stack:
            count = _without_needless_traps(nodes, kept, count)
        if starts[game] + count > len(out):
            return starts[: game + 1]
        for play in range(count):
            row, source = starts[game] + play, kept[play]
            for cell in range(2 * _WIDTH):
                flat_out[row, cell] = nodes[source, cell]
        starts[game + 1] = starts[game] + count
    return starts


@compiled
def _step(nodes: Boards, words: Integers, node: int, die: int, rules: MoveRules, end: int) -> int:
    """Append each way to play a die. Steps go rearmost first, as their order changes nothing."""
    rear = BAR
    while rear and not nodes[node, rear]:
        rear -= 1
    if not rear:  # a finished game is a complete play
        _copy(words, node, end)
        return end + 1
    long, waits = rules.long, rules.first_passes and nodes[node, HEAD] < CHECKERS
    for point in range(THEIR_HEAD if waits else 0):
        waits &= not nodes[node, point]
    for start in range(min(rear, int(nodes[node, _LAST])), HEAD if rear == BAR else OFF, -1):
        if not nodes[node, start] or (start == HEAD and (waits or not nodes[node, _HEADS])):
            continue
        target = max(start - die, OFF)
        facing = _WIDTH + ((target + 11) % 24 + 1 if long else BAR - target)
        if target == OFF:
            if rear > HOME or (start != die and start != rear):
                continue
        elif nodes[node, facing] > (0 if long else 1):
            continue
        _copy(words, node, end)
        nodes[end, start] -= 1
        nodes[end, target] += 1
        nodes[end, _LAST] = BAR if waits else start  # it may have freed the head
        nodes[end, _HEADS] -= start == HEAD
        if target != OFF and nodes[end, facing]:
            nodes[end, facing] = 0
            nodes[end, _WIDTH + BAR] += 1
        end += 1
    return end


@compiled
def _copy(words: Integers, node: int, end: int) -> None:
    for word in range(8):
        words[end, word] = words[node, word]


@compiled
def _legal_nodes(
    nodes: Boards, words: Integers, levels: Integers, depth: int, rules: MoveRules, kept: Integers
) -> int:
    """List the distinct legal nodes that use the most dice, and return how many there are."""
    front = 0
    while rules.not_before_all and not nodes[0, _WIDTH + front]:
        front += 1
    for level in range(depth, 0, -1):
        count = 0
        for node in range(levels[level], levels[level + 1]):
            if level == 1 and count and nodes[node, _LOW_FIRST] > nodes[kept[0], _LOW_FIRST]:
                break  # the larger die can be played
            if rules.quarter_and_stack and _holds(nodes, node, FIRST_QUARTER):
                continue
            if _fenced(nodes, node, front) or (depth == 2 and _seen(words, node, kept, count)):
                continue
            kept[count] = node
            count += 1
        if count:
            return count
    kept[0] = 0
    return 1


@compiled
def _without_needless_traps(nodes: Boards, kept: Integers, count: int) -> int:
    """Drop the plays that shut in a side on one point, unless all do, and count the rest."""
    left = 0
    for stack in range(FENCE + 1, BAR):
        for play in range(count if nodes[0, _WIDTH + stack] == CHECKERS else 0):
            if not _holds(nodes, kept[play], stack - FENCE + THEIR_HEAD):
                kept[left] = kept[play]
                left += 1
    return left or count


@compiled
def _holds(nodes: Boards, node: int, lowest: int) -> bool:
    """Return whether the mover holds six points from this one up, round the board."""
    held = 0
    for point in range(lowest, lowest + FENCE):
        held += nodes[node, (point - 1) % HEAD + 1] > 0
    return held == FENCE


@compiled
def _fenced(nodes: Boards, node: int, front: int) -> bool:
    """Return whether six in a row stand before the opponent's leading checker."""
    row = 0
    for point in range(1, front):
        row = row + 1 if nodes[node, (point + 11) % 24 + 1] else 0
        if row == FENCE:
            return True
    return False


@compiled
def _seen(words: Integers, node: int, kept: Integers, count: int) -> bool:
    for play in range(count):
        other = kept[play]
        differs = (words[node, 6] ^ words[other, 6]) << 32  # the rest of this word is notes
        for word in range(6):
            differs |= words[node, word] ^ words[other, word]
        if not differs:
            return True
    return False
