"""From a typed play to the steps that it means, or to the rule that it breaks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from core.errors import AmbiguousPlay, IllegalPlay
from core.notation import Notation, Path, Typed
from core.position import OFF
from core.turn import Play, Turn

_Route = tuple[tuple[int, int], ...]
"""Steps in order, each a start and a die."""


def read(turn: Turn, text: str, notation: Notation, draft: Play | None = None) -> Play:
    """The whole play that the text means, or else the legal beginning of one.

    The order of its parts is free. Of two routes, the one that hits nothing unsaid is meant.
    """
    draft = draft or turn.start
    typed = notation.parse(text)
    reached: list[Play] = []
    refusals: list[tuple[int, str]] = []
    for route in _routes(typed.paths, draft.dice):
        play, refusal = _walk(turn, draft, route, notation)
        if refusal:
            refusals.append((len(play.steps), refusal))
        elif turn.is_whole(play) and typed.starred <= _hits(play, draft) <= _stops(typed):
            return play
        else:
            reached.append(play)
    legal = list(filter(turn.is_whole, reached)) or list(filter(turn.can_complete, reached))
    if legal:
        return _likeliest(legal, draft, typed, notation)
    if reached:
        raise IllegalPlay(turn.shortfall(min(reached, key=lambda play: len(play.dice))))
    if refusals:
        raise IllegalPlay(max(refusals, key=lambda refusal: refusal[0])[1])
    raise IllegalPlay(_misfit(turn, draft, typed, notation))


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


def _walk(turn: Turn, play: Play, route: _Route, notation: Notation) -> tuple[Play, str]:
    """How far a route gets, and what stops it."""
    for start, die in route:
        if fault := turn.fault(play, start, die):
            end = notation.name(max(start - die, OFF))
            return play, fault.format(start=notation.name(start), end=end, die=die)
        play = turn.step(play, start, die)
    return play, ""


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
        choices = " or ".join(sorted(notation.write(play.steps) for play in meanings.values()))
        raise AmbiguousPlay(f"that could be {choices}: name the point between")
    return next(iter(meanings.values()))


def _misfit(turn: Turn, draft: Play, typed: Typed, notation: Notation) -> str:
    """Why the dice cannot cover the paths."""
    dice = f"the {draft.dice[0]} that is left" if len(draft.dice) == 1 else str(turn.roll)
    for path in typed.paths:
        way = f"from {notation.name(path[0])} to {notation.name(path[-1])}"
        if any(start <= end for start, end in pairwise(path)):
            return f"checkers only move forward, not {way}"
        if not any(_routes([path], draft.dice)):
            return f"a checker cannot go {way} with {dice}"
    return f"each die is played once, and that takes more than {dice}"
