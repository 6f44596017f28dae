"""The positions that docs/rules.md shows.

Points are given as the pictures number them, so they can be compared with docs/rules.md. Every
play goes through the rules: an illegal one, or a forbidden one that they allow, stops the script.
"""

from collections.abc import Iterator
from dataclasses import replace

from bot.rooms.terms import Terms
from bot.ui import labels
from bot.ui.scenes import game_scene
from core import LONG, SHORT, IllegalPlay, Play, Position, Roll, Rules, Seat, Variant
from core.dice import Run
from core.game import Game
from core.games import GAME_SPECS
from core.games.fevga import FIRST_CHECKER
from core.notation import Notation, read
from core.numbering import Numbering
from core.position import BAR, HEAD, Side
from core.scoring import Win
from core.turn import Fault, RuleFault
from renderer import Arrow, CubeFace, Die, Scene, Score

Stacks = dict[int, int]


def board(rules: Rules, white: Stacks, black: Stacks) -> Scene:
    """Checkers that are not listed are borne off."""
    numbering = Terms(rules).numbering
    across = GAME_SPECS[rules.variant].across
    numbers = {point: numbering.number(Seat.WHITE, point) for point in range(1, HEAD + 1)}

    def side(stacks: Stacks, seat: Seat) -> Side:
        places = (across(point) if seat is Seat.BLACK else point for point in numbers)
        counts = [*(stacks.get(numbers[place], 0) for place in places), stacks.get(BAR, 0)]
        return GAME_SPECS[rules.variant].checkers - sum(counts), *counts

    position = rules.check(Position(side(white, Seat.WHITE), side(black, Seat.BLACK)))
    return Scene(rules.variant, position, numbering)


def played(scene: Scene, roll: Roll, text: str, seat: Seat = Seat.WHITE) -> Scene:
    """The board after a play, with an arrow for each step."""
    play = _play(scene, roll, text, seat)
    return replace(
        scene,
        position=play.position if seat is Seat.WHITE else play.position.swapped(),
        turn=seat,
        dice=tuple(map(Die, roll.dice)),
        arrows=(*scene.arrows, *(Arrow(seat, *step) for step in play.steps)),
    )


def refused(scene: Scene, roll: Roll, text: str, fault: Fault, **points: int) -> None:
    """Make sure that White may not play this, and for the reason that the page gives."""
    try:
        _play(scene, roll, text, Seat.WHITE)
    except IllegalPlay as refusal:
        if str(refusal) != fault.format(**points):
            raise
    else:
        raise ValueError(f"{text} is legal with {roll}")


def _play(scene: Scene, roll: Roll, text: str, seat: Seat) -> Play:
    position = scene.position if seat is Seat.WHITE else scene.position.swapped()
    turn = Rules.preset(scene.variant).turn(position, roll)
    play = read(turn, text, Notation(scene.numbering, seat))
    if not turn.is_whole(play):
        raise IllegalPlay(turn.shortfall(play))
    return play


def lessons() -> Iterator[tuple[str, Scene]]:
    start = Scene(Variant.LONG, LONG.start, Numbering.FIXED)
    yield "board", played(played(start, Roll(5, 3), "1-6-9"), Roll(6, 4), "13-19-23", Seat.BLACK)

    refused(start, Roll(5, 3), "1-6 1-4", RuleFault.HEAD)
    refused(start, Roll(6, 6), "1-7-13", RuleFault.CLOSED, end=13)
    yield "head", played(start, Roll(6, 6), "1-7 1-7")

    scene = board(LONG, {1: 12, 4: 1, 8: 1, 10: 1}, {13: 11, 15: 1, 16: 1, 20: 1, 22: 1})
    refused(scene, Roll(5, 3), "10-13-18", RuleFault.CLOSED, end=13)
    refused(scene, Roll(5, 3), "10-15-18", RuleFault.CLOSED, end=15)
    yield "closed", played(scene, Roll(5, 3), "1-6 8-11")

    yield from _fences()

    scene = board(LONG, {8: 1, 22: 4, 23: 5, 24: 5}, {18: 1, 3: 2, 7: 4, 9: 4, 10: 4})
    refused(scene, Roll(6, 4), "8-12", RuleFault.LARGER_DIE)
    yield "forced", played(scene, Roll(6, 4), "8-14")

    scene = board(LONG, {20: 2, 21: 3, 22: 3, 23: 2, 24: 2}, {7: 2, 8: 3, 9: 3, 10: 3, 11: 2})
    yield "bearing-off", played(scene, Roll(6, 3), "20-off 22-off")

    yield "backgammon", Scene(Variant.SHORT, SHORT.start, Numbering.OWN)

    white = {BAR: 1, 24: 1, 13: 4, 8: 3, 6: 4, 5: 2}
    scene = board(SHORT, white, {1: 2, 12: 4, 16: 1, 17: 2, 19: 4, 20: 2})
    refused(scene, Roll(6, 3), "bar/19/16", RuleFault.CLOSED, end=19)
    refused(scene, Roll(6, 3), "13/7 13/10", RuleFault.ON_BAR)
    hit = played(scene, Roll(6, 3), "bar/22/16*")
    yield "hit", replace(hit, cube=CubeFace(2, Seat.WHITE), score=Score(2, 1, 5))

    yield from _more_games()


def _more_games() -> Iterator[tuple[str, Scene]]:
    start = board(Rules.preset(Variant.KHACHAPURI), {1: 4, 19: 11}, {13: 4, 7: 11})
    refused(start, Roll(6, 1), "1-7 1-2", RuleFault.CLOSED, end=7)
    yield "khachapuri", played(start, Roll(5, 3), "1-6 1-4")

    rules = Rules.preset(Variant.GULBARA)
    scene = board(rules, {1: 11, 4: 1, 6: 1, 7: 1, 10: 1}, {13: 11, 16: 1, 17: 1, 19: 1, 23: 1})
    fours = played(scene, Roll(4, 4), "1-5 1-5 6-10 7-11")
    fives = Game(rules, fours.position, Seat.WHITE, roll=Run.of(8))
    yield "gulbara", replace(game_scene(fives, fours.numbering), arrows=fours.arrows)

    scene = board(Rules.preset(Variant.FEVGA), {1: 14, 10: 1}, {13: 14, 21: 1})
    refused(scene, Roll(5, 2), "10-12 1-6", FIRST_CHECKER)
    yield "fevga", played(scene, Roll(5, 2), "10-15 1-3")

    yield "hypergammon", Scene(Variant.HYPER, Rules.preset(Variant.HYPER).start, Numbering.OWN)


def _fences() -> Iterator[tuple[str, Scene]]:
    white = {1: 4, 6: 1, 8: 1, 17: 2, 18: 2, 19: 2, 20: 2, 21: 1}
    roll, text = Roll(4, 2), "18-22 6-8"
    legal = played(board(LONG, white, {13: 9, 14: 2, 15: 2, 16: 1, 3: 1}), roll, text)
    yield "fence", legal

    locked = board(LONG, white, {13: 9, 14: 2, 15: 2, 16: 2})
    refused(locked, roll, text, RuleFault.FENCE_AHEAD)
    wished = Position(legal.position.mine, locked.position.theirs)
    yield "fence-forbidden", replace(legal, position=wished, dice=(), banner="Not allowed")


def results() -> Iterator[Scene]:
    """White bears off the last checker, against each of the four ways to lose."""
    for black in (
        {9: 3, 10: 4, 11: 4},
        {3: 2, 7: 4, 8: 3, 9: 3, 10: 3},
        {7: 4, 8: 4, 9: 3, 10: 2, 11: 2},
        {16: 2, 7: 4, 8: 3, 9: 3, 10: 3},
    ):
        end = played(board(LONG, {24: 1}, black), Roll(2, 1), "24-off").position
        win = Win.against(end.theirs)
        worth = labels.points(LONG.points(win))
        yield Scene(Variant.LONG, end, winner=Seat.WHITE, banner=win.capitalize(), subtitle=worth)
