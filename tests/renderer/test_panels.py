from dataclasses import replace
from itertools import pairwise

import pytest

from core import Seat
from renderer import Look, Score, jpeg, layout, panels
from renderer.theme import THEMES
from tests.renderer.scenes import effect, inside, scene


@pytest.mark.parametrize("score", [None, Score(2, 4, 5), Score(20, 24, 25)])
@pytest.mark.parametrize("figure", ["0:07", "48:08", "72 ч"])
def test_the_time_stands_clear_of_the_pips_and_the_score(score, figure):
    timed = scene(score=score, turn=Seat.WHITE, clocks=(figure, figure))
    for seat in Seat:
        _tray, _plate, *figures = panels.layers(THEMES[timed.look], timed, seat)
        assert len(figures) == (3 if score else 2)
        spans = sorted((each.corner[0], each.corner[0] + each.sprite.width) for each in figures)
        assert all(one[1] + 6 <= other[0] for one, other in pairwise(spans))
        assert spans[-1][1] < layout.plate(timed, seat)[2]
        # At a phone's 360 pixels this is a figure 8 pixels high.
        assert figures[-1].sprite.height >= 23


@pytest.mark.parametrize("look", Look)
def test_each_players_time_is_on_their_own_plate(look):
    timed = scene(look=look, turn=Seat.BLACK, seen_from=Seat.BLACK, clocks=("3:00", "3:00"))
    for seat, clocks in zip(Seat, [("2:41", "3:00"), ("3:00", "2:41")], strict=True):
        assert inside(effect(timed, clocks=clocks).getbbox(), layout.plate(timed, seat))
        assert jpeg(replace(timed, clocks=clocks)) != jpeg(timed)
