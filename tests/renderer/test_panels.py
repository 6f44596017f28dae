from dataclasses import replace
from itertools import pairwise

import pytest

from core import Seat
from renderer import Look, Score, case, jpeg, layout, panels
from renderer.theme import THEMES
from tests.renderer.scenes import difference, effect, inside, scene


@pytest.mark.parametrize("score", [None, Score(2, 4, 5), Score(20, 24, 25)])
@pytest.mark.parametrize("figure", ["0:07", "48:08", "72 ч"])
def test_the_name_the_time_and_the_score_stand_clear_of_each_other(score, figure):
    timed = scene(score=score, turn=Seat.WHITE, clocks=(figure, figure), names=("Щ" * 40, "Ann"))
    for seat in Seat:
        _tray, _tag, _pips, _plate, *figures = panels.layers(THEMES[timed.look], timed, seat)
        assert len(figures) == (3 if score else 2)
        spans = sorted((each.corner[0], each.corner[0] + each.sprite.width) for each in figures)
        assert all(one[1] + 6 <= other[0] for one, other in pairwise(spans))
        assert spans[-1][1] < layout.plate(timed, seat)[2]
        # At a phone's 360 pixels these are figures 8 pixels high.
        assert min(each.sprite.height for each in figures) >= 23


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("off", [0, 1, 9, 10, 14])
def test_what_is_in_a_tray_stands_clear_of_the_pips(seat, off):
    side = f"24:{15 - off}"
    board = scene(f"{side}/{side}", home="Домашняя четверть")
    tray, tag, pips, *_plate = panels.layers(THEMES[board.look], board, seat)
    empty = case.empty(THEMES[board.look]).crop(layout.tray(board, seat))
    left, _, right, _ = difference(tray.sprite, empty).getbbox()
    start = tag.corner[0] - tray.corner[0]
    end = start + tag.sprite.width
    assert pips.corner[0] + pips.sprite.width < tag.corner[0] + tag.sprite.width
    assert right <= start or end <= left


@pytest.mark.parametrize("look", Look)
def test_each_players_time_is_on_their_own_plate(look):
    timed = scene(look=look, turn=Seat.BLACK, seen_from=Seat.BLACK, clocks=("3:00", "3:00"))
    for seat, clocks in zip(Seat, [("2:41", "3:00"), ("3:00", "2:41")], strict=True):
        assert inside(effect(timed, clocks=clocks).getbbox(), layout.plate(timed, seat))
        assert jpeg(replace(timed, clocks=clocks)) != jpeg(timed)
