from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from core import SHORT, Seat
from core.actions import Move
from core.match import Match
from renderer import Look, Scene, draw
from renderer.animation import gif
from tests.core.random_play import random_match


def game(turns, look=Look.WALNUT):
    played = random_match(Match(SHORT), Random(1))
    positions = [m.game.seen_by(Seat.WHITE) for action, m in played if isinstance(action, Move)]
    scenes = [Scene(SHORT.variant, position, look=look) for position in positions[:turns]]
    return [*scenes, replace(scenes[-1], banner="White wins")]


def frames(content):
    with Image.open(BytesIO(content)) as image:
        assert image.info["loop"] == 0
        return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(image)]


def shows(frame, scene):
    """No patch the size of a checker is far from the picture of the scene."""
    picture = draw(scene)
    error = ImageChops.difference(frame, picture.reduce(round(picture.width / frame.width)))
    return max(high for _, high in ImageStat.Stat(error.reduce(24)).extrema) < 24


@pytest.mark.parametrize("look", Look)
def test_each_frame_shows_its_scene_and_the_result_is_held(look):
    scenes = game(4, look)
    *shown, tail = frames(gif(scenes))
    assert all(shows(frame, scene) for (frame, _), scene in zip(shown, scenes, strict=True))
    assert not shows(shown[0][0], scenes[1])
    assert tail[0].tobytes() == shown[-1][0].tobytes()
    assert shown[-1][1] >= 3 * shown[0][1]


def test_what_has_not_moved_is_not_stored_again():
    scenes = game(8)
    assert len(gif(scenes)) < 2 * len(gif(scenes[:1]))


def test_a_game_that_does_not_fit_is_drawn_smaller_before_any_turn_is_left_out():
    scenes = game(6)
    whole = gif(scenes)
    smaller = frames(gif(scenes, len(whole) - 1))
    assert len(smaller) == len(frames(whole))
    assert smaller[0][0].width < frames(whole)[0][0].width


def test_a_game_that_still_does_not_fit_keeps_its_start_and_its_result():
    scenes = game(30)
    content = gif(scenes, 130_000)
    shown = frames(content)
    assert len(content) <= 130_000
    assert 3 < len(shown) < len(scenes)
    assert shows(shown[0][0], scenes[0])
    assert shows(shown[-1][0], scenes[-1])
