"""Sample games, which the heuristic plays against itself from fixed seeds."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat.intents import Person
from bot.engine import heuristic
from bot.features.history.animation import scenes
from bot.features.history.replay import moments
from bot.rooms.terms import Terms
from bot.tables import dealer
from bot.tables.table import Player, Stage, Table
from bot.ui.scenes import board_scene
from core import LONG, SHORT, Seat
from core.actions import CubeAction, Move
from core.position import HEAD, OFF, pips
from renderer import Look, Scene
from renderer.animation import gif

_LARGEST_ANIMATION = 1_100_000


def play_on(table: Table) -> Iterator[Table]:
    """The table after each choice. Whoever leads the race doubles once, and is taken."""
    while table.stage is Stage.PLAYING:
        game = table.game
        if game.roll:
            play = heuristic.choose(game.rules, game.position, game.roll)
            table = dealer.play(table, Move.of(play) if play else Move())
        elif game.stake == 1 and pips(game.position.mine) + 20 < pips(game.position.theirs):
            table = dealer.act(dealer.act(table, CubeAction.DOUBLE), CubeAction.TAKE)
        else:
            table = dealer.act(table, None)
        yield table


def animation() -> bytes:
    *_, table = _self_play(Terms(LONG))
    return gif(scenes(table, moments(table, 1), Seat.WHITE, Look.WALNUT), _LARGEST_ANIMATION)


def themes() -> list[Scene]:
    long = map(board_scene, _self_play(Terms(LONG)))
    race = next(s for s in long if s.position.mine[HEAD] <= 4 and len(set(s.arrows)) > 1)
    fight = next(filter(_is_a_fight, map(board_scene, _self_play(Terms(SHORT, length=7)))))
    boards = zip((race, fight, race, fight), Look, strict=True)
    return [replace(scene, look=look) for scene, look in boards]


def _self_play(terms: Terms) -> Iterator[Table]:
    players = [Player(Person(name, name)) for name in ("Ann", "Bob")]
    return play_on(dealer.begin(replace(Table.new("", terms, players, 0), seed="1"), ""))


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
