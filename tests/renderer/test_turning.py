from dataclasses import replace

import pytest

from core import Seat
from core.numbering import Numbering
from renderer import Arrow, CubeFace, Die, Score, draw, layout, theme
from renderer.drawing import Stencil
from renderer.scene import Look
from tests.renderer.scenes import BOARDS, scene

WHITE, BLACK = Seat


@pytest.mark.parametrize("variant", BOARDS)
@pytest.mark.parametrize("mover", Seat)
def test_black_sees_what_white_would_see_in_their_place(variant, mover, monkeypatch):
    # Both sides' pieces are made alike, so that only their places can differ.
    monkeypatch.setattr("renderer.checkers._mark", lambda *_: Stencil(1, 1))
    alike = replace(theme.WALNUT, pieces=(theme.WALNUT.pieces[0],) * 2)
    monkeypatch.setitem(theme.THEMES, Look.WALNUT, alike)

    def seen_by(viewer):
        seat = mover if viewer is WHITE else mover.other
        sides = ["bar:1,24:7,20:1,3:2", "bar:3,23:2,20:1,6:6"]
        board = scene(
            "/".join(sides[::-1] if viewer else sides),
            variant,
            numbering=Numbering.OWN,
            numbered_for=seat,
            turn=seat,
            dice=(Die(6), Die(3)),
            arrows=(Arrow(seat, 25, 20, hit=True), Arrow(seat, 3, 0)),
            cube=CubeFace(2, seat),
            score=Score(*((1, 4) if viewer else (4, 1)), 5, "Crawford"),
            seen_from=viewer,
        )
        return draw(board).tobytes()

    assert seen_by(BLACK) == seen_by(WHITE)


def test_fixed_numbers_travel_with_their_points():
    board = scene(seen_from=BLACK)
    assert [layout.number(board, place) for place in (24, 13, 12, 1)] == [13, 24, 1, 12]
