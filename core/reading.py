"""From a typed play to the steps that it means, or to the rule that it breaks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from core.errors import AmbiguousPlay, IllegalPlay, either, mark
from core.notation import Notation, Path, Typed
from core.position import OFF
from core.turn import Fault, Play, Turn

_Route = tuple[tuple[int, int], ...]
"""Steps in order, each a start and a die."""


def read(turn: Turn, text: str, notation: Notation, draft: Play | None = None) -> Play:
    """The whole play that the text means, or else the legal beginning of one.

    The order of its parts is free. Of two routes, the one that hits nothing unsaid is meant.
    """
    draft = draft or turn.start
    typed = notation.parse(text)
    if typed.roll and typed.roll != turn.roll:
        raise IllegalPlay("the roll is {roll}, not {typed}", roll=turn.roll, typed=typed.roll)
    reached: list[Play] = []
    stopped: list[tuple[int, Fault, _Route]] = []
    for route in _routes(typed.paths, draft.dice):
        play, fault = _walk(turn, draft, route)
        if fault:
            stopped.append((len(play.steps) - len(draft.steps), fault, route))
        elif turn.is_whole(play) and typed.starred <= _hits(play, draft) <= _stops(typed):
            return play
        else:
            reached.append(play)
    legal = list(filter(turn.is_whole, reached)) or list(filter(turn.can_complete, reached))
    if legal:
        return _likeliest(legal, draft, typed, notation)
    if reached:
        raise IllegalPlay(turn.shortfall(min(reached, key=lambda play: len(play.dice))))
    if stopped:
        made, fault, route = max(stopped, key=lambda stop: stop[0])
        start, die = route[made]
        end = max(start - die, OFF)
        raise IllegalPlay(fault, start=notation.name(start), end=notation.name(end), die=die)
    raise _misfit(turn, draft, typed, notation)


def _routes(paths: Sequence[Path], dice: tuple[int, ...]) -> Iterator[_Route]:
    """Each way to cover the paths with the dice, whatever stands on the board."""
    if not paths:
        yield ()
    if len(paths) > len(dice):
        return
    for path in dict.fromkeys(paths):
        others = list(paths)
        others.remove(path)
        start, stop, *later = path
        for die in dict.fromkeys(dice):
            end = max(start - die, OFF)
            if not stop <= end < start:
                continue
            rest = (end, *later) if end == stop else (end, stop, *later)
            left = dice[1:] if die == dice[0] else dice[:1]
            for route in _routes([rest, *others] if len(rest) > 1 else others, left):
                yield ((start, die), *route)


def _walk(turn: Turn, play: Play, route: _Route) -> tuple[Play, Fault | None]:
    """How far a route gets, and what stops it."""
    for start, die in route:
        if fault := turn.fault(play, start, die):
            return play, fault
        play = turn.step(play, start, die)
    return play, None


def _hits(play: Play, draft: Play) -> set[int]:
    return {step.end for step in play.steps[len(draft.steps) :] if step.hit}


def _stops(typed: Typed) -> set[int]:
    return {stop for path in typed.paths for stop in path[1:]}


def _likeliest(plays: list[Play], draft: Play, typed: Typed, notation: Notation) -> Play:
    def surprise(play: Play) -> int:
        """A star on a point where nothing is hit speaks of a hit on the way there."""
        hits = _hits(play, draft)
        return abs(len(hits - _stops(typed)) - len(typed.starred - hits))

    least = min(map(surprise, plays))
    meanings = {play.position: play for play in reversed(plays) if surprise(play) == least}
    if len(meanings) > 1:
        choices = either(sorted(notation.write(play.steps) for play in meanings.values()))
        raise AmbiguousPlay("that could be {plays}: name the point between", plays=choices)
    return next(iter(meanings.values()))


def _misfit(turn: Turn, draft: Play, typed: Typed, notation: Notation) -> IllegalPlay:
    """Why the dice cannot cover the paths."""
    if len(draft.dice) == 1:
        too_far = mark("a checker cannot go from {start} to {end} with the {die} that is left")
        too_many = mark("each die is played once, and that takes more than the {die} that is left")
        dice: dict[str, object] = {"die": draft.dice[0]}
    else:
        too_far = mark("a checker cannot go from {start} to {end} with {roll}")
        too_many = mark("each die is played once, and that takes more than {roll}")
        dice = {"roll": turn.roll}
    for path in typed.paths:
        way = {"start": notation.name(path[0]), "end": notation.name(path[-1])}
        if any(start <= end for start, end in pairwise(path)):
            return IllegalPlay("checkers only move forward, not from {start} to {end}", **way)
        if not any(_routes([path], draft.dice)):
            return IllegalPlay(too_far, **way, **dice)
    return IllegalPlay(too_many, **dice)
