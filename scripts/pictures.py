"""Draws docs/pictures: `python -m scripts.pictures`.

Points are given as the pictures number them, so they can be compared with docs/rules.md. Every
play goes through the rules: an illegal one, or a forbidden one that they allow, stops the script.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bot.engine import plain
from bot.play import dealer
from bot.play.intents import Person
from bot.play.table import Player, Stage, Table
from bot.play.terms import Terms
from bot.screens import wording
from bot.screens.scenes import board_scene
from core import LONG, SHORT, IllegalPlay, Play, Position, Roll, Rules, Seat, Variant, long, short
from core.actions import CubeAction, Move
from core.notation import Notation
from core.numbering import Numbering
from core.position import BAR, CHECKERS, HEAD, OFF, Side, pips
from core.reading import read
from core.scoring import Win
from core.turn import Fault
from renderer import Arrow, CubeFace, Die, Look, Scene, Score, draw

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
_GAP = 10

Stacks = dict[int, int]


def board(rules: Rules, white: Stacks, black: Stacks) -> Scene:
    """Checkers that are not listed are borne off."""
    numbering = Terms(rules).numbering
    across = long.across if rules.variant is Variant.LONG else short.across
    numbers = {point: numbering.number(Seat.WHITE, point) for point in range(1, HEAD + 1)}

    def side(stacks: Stacks, seat: Seat) -> Side:
        places = (across(point) if seat is Seat.BLACK else point for point in numbers)
        counts = [*(stacks.get(numbers[place], 0) for place in places), stacks.get(BAR, 0)]
        return CHECKERS - sum(counts), *counts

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

    refused(start, Roll(5, 3), "1-6 1-4", Fault.HEAD)
    refused(start, Roll(6, 6), "1-7-13", Fault.CLOSED, end=13)
    yield "head", played(start, Roll(6, 6), "1-7 1-7")

    scene = board(LONG, {1: 12, 4: 1, 8: 1, 10: 1}, {13: 11, 15: 1, 16: 1, 20: 1, 22: 1})
    refused(scene, Roll(5, 3), "10-13-18", Fault.CLOSED, end=13)
    refused(scene, Roll(5, 3), "10-15-18", Fault.CLOSED, end=15)
    yield "closed", played(scene, Roll(5, 3), "1-6 8-11")

    yield from _fences()

    scene = board(LONG, {8: 1, 22: 4, 23: 5, 24: 5}, {18: 1, 3: 2, 7: 4, 9: 4, 10: 4})
    refused(scene, Roll(6, 4), "8-12", Fault.LARGER_DIE)
    yield "forced", played(scene, Roll(6, 4), "8-14")

    scene = board(LONG, {20: 2, 21: 3, 22: 3, 23: 2, 24: 2}, {7: 2, 8: 3, 9: 3, 10: 3, 11: 2})
    yield "bearing-off", played(scene, Roll(6, 3), "20-off 22-off")

    yield "backgammon", Scene(Variant.SHORT, SHORT.start, Numbering.OWN)

    white = {BAR: 1, 24: 1, 13: 4, 8: 3, 6: 4, 5: 2}
    scene = board(SHORT, white, {1: 2, 12: 4, 16: 1, 17: 2, 19: 4, 20: 2})
    refused(scene, Roll(6, 3), "bar/19/16", Fault.CLOSED, end=19)
    refused(scene, Roll(6, 3), "13/7 13/10", Fault.ON_BAR)
    hit = played(scene, Roll(6, 3), "bar/22/16*")
    yield "hit", replace(hit, cube=CubeFace(2, Seat.WHITE), score=Score(2, 1, 5))


def _fences() -> Iterator[tuple[str, Scene]]:
    white = {1: 4, 6: 1, 8: 1, 17: 2, 18: 2, 19: 2, 20: 2, 21: 1}
    roll, text = Roll(4, 2), "18-22 6-8"
    legal = played(board(LONG, white, {13: 9, 14: 2, 15: 2, 16: 1, 3: 1}), roll, text)
    yield "fence", legal

    locked = board(LONG, white, {13: 9, 14: 2, 15: 2, 16: 2})
    refused(locked, roll, text, Fault.FENCE_AHEAD)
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
        worth = wording.points(LONG.points(win))
        yield Scene(Variant.LONG, end, winner=Seat.WHITE, banner=win.capitalize(), subtitle=worth)


def self_play(terms: Terms, seed: str) -> Iterator[Table]:
    """The table after each choice. Whoever leads the race doubles once, and is taken."""
    people = [Person("white", "White"), Person("black", "Black")]
    table = dealer.begin(replace(Table.new("", terms, list(map(Player, people)), 0), seed=seed), "")
    while table.stage is Stage.PLAYING:
        game = table.game
        if game.roll:
            play = plain.choose(game.rules, game.position, game.roll)
            table = dealer.act(table, Move.of(play) if play else Move())
        elif game.stake == 1 and pips(game.position.mine) + 20 < pips(game.position.theirs):
            table = dealer.act(dealer.act(table, CubeAction.DOUBLE), CubeAction.TAKE)
        else:
            table = dealer.act(table, None)
        yield table


def showcase() -> Iterator[Scene]:
    scenes = map(board_scene, self_play(Terms(LONG), "1"))
    yield next(s for s in scenes if s.position.mine[HEAD] <= 4 and len(set(s.arrows)) > 1)

    scenes = map(board_scene, self_play(Terms(SHORT, length=7), "1"))
    yield next(filter(_is_a_fight, scenes))

    ends = (list(self_play(Terms(LONG), str(seed)))[-1] for seed in range(100))
    yield board_scene(next(end for end in ends if end.match.score == (2, 0)))


def _is_a_fight(scene: Scene) -> bool:
    """A hit after the first game of a match, with the cube turned and nothing borne off."""
    assert scene.score
    starts = {arrow.start for arrow in scene.arrows}
    return bool(
        scene.score.white + scene.score.black
        and scene.cube
        and scene.cube.value > 1
        and scene.dice
        and any(arrow.hit and arrow.end not in starts for arrow in scene.arrows)
        and not any(side[OFF] for side in scene.position)
    )


def save(name: str, scenes: Sequence[Scene], size: int = 520, columns: int = 1) -> None:
    boards = [draw(scene).resize((size, size)) for scene in scenes]
    pitch = size + _GAP
    width, height = columns * pitch - _GAP, len(boards) // columns * pitch - _GAP
    # Cropping past the edge makes a larger picture, black where there was nothing.
    sheet = boards[0].crop((0, 0, width, height))
    for index, picture in enumerate(boards):
        row, column = divmod(index, columns)
        sheet.paste(picture, (column * pitch, row * pitch))
    sheet.save(FOLDER / f"{name}.jpg", quality=80, optimize=True)


def main() -> None:
    for name, scene in lessons():
        save(name, [scene])
    save("results", list(results()), size=340, columns=2)
    race, fight, end = showcase()
    save("game", [race, fight, end], size=460, columns=3)
    boards = zip((race, fight, race, fight), Look, strict=True)
    save("themes", [replace(scene, look=look) for scene, look in boards], size=460, columns=2)


if __name__ == "__main__":
    main()
