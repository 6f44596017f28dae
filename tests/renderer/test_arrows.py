from dataclasses import replace

import pytest
from PIL import ImageChops

from core import Seat, Variant
from core.position import BAR, OFF
from renderer import Arrow, draw, layout
from renderer.routes import routes
from renderer.theme import WALNUT
from tests.renderer.scenes import BOARDS, around, difference, effect, game, scene

WHITE, BLACK = Seat


def accented(board):
    """A mask of the newest arrows."""
    picture = draw(board)
    plain = picture.copy()
    plain.paste(WALNUT.accent, (0, 0, *plain.size))
    return difference(picture, plain).point(lambda level: 255 * (level < 8))


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize(
    ("start", "end"), [(24, 23), (19, 18), (13, 12), (15, 9), (24, 1), (BAR, 20)]
)
def test_an_arrow_is_unbroken_from_where_a_checker_stood_to_where_it_stands(seat, start, end):
    board = scene(f"-/{end}:1" if seat else f"{end}:1/-", Variant.SHORT)
    mask = accented(replace(board, arrows=(Arrow(seat, start, end),)))
    for point in (start, end):
        assert mask.crop(around(layout.checker_spot(board, seat, point, 1), 30)).getbbox()
    shaft = mask.crop(mask.getbbox())
    for projection in shaft.getprojection():
        # Only the arrow's own outline parts it from the ring at its start.
        assert "0" * 5 not in "".join(map(str, projection))


@pytest.mark.parametrize("variant", BOARDS)
@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("start", [1, 6, 9])
@pytest.mark.parametrize("viewer", Seat)
def test_bearing_off_points_into_the_owners_tray(variant, seat, start, viewer):
    board = scene("3:4/3:4", variant, arrows=(Arrow(seat, start, OFF),), seen_from=viewer)
    mask = accented(board)
    assert mask.crop(layout.tray(board, seat)).getbbox()
    assert not mask.crop(layout.tray(board, seat.other)).getbbox()


def test_only_the_newest_run_stands_out():
    black = Arrow(BLACK, 24, 20)
    board = scene("24:13,22:1,20:1/24:14,20:1", arrows=(Arrow(WHITE, 24, 22), black))
    assert accented(board) == accented(replace(board, arrows=(black,)))
    assert effect(board, arrows=(black,)).getbbox()

    board = replace(board, arrows=(*board.arrows, Arrow(WHITE, 24, 20)))
    assert [route.newest for route in routes(board)] == [False, False, True]


def test_equal_arrows_merge_and_say_how_many():
    boards = [scene("24:11,20:4/24:15", arrows=(Arrow(WHITE, 24, 20),) * n) for n in range(1, 5)]
    assert [[route.checkers for route in routes(each)] for each in boards] == [[1], [2], [3], [4]]
    assert len({draw(each).tobytes() for each in boards}) == 4


@pytest.mark.parametrize("position", ["21:2/-", "22:1,21:2/-"])
def test_the_count_of_a_short_arrow_leaves_its_head_in_sight(position):
    board = scene(position, arrows=(Arrow(WHITE, 22, 21),))
    changed = effect(board, arrows=board.arrows * 2)
    assert changed.getbbox()
    assert not changed.crop(around(layout.checker_spot(board, WHITE, 21, 2), 32)).getbbox()


def test_bearing_off_from_a_tall_stack_still_says_how_many():
    board = scene("6:9/-", arrows=(Arrow(WHITE, 6, OFF),) * 2)
    assert effect(board, arrows=board.arrows * 2).getbbox()


def test_a_checker_that_moves_on_leaves_from_where_it_landed():
    arrows = Arrow(WHITE, 24, 18), Arrow(WHITE, 18, 15)
    first, second = routes(scene("24:12,18:2,15:1/24:15", arrows=arrows))
    assert first.end == second.start


def test_a_hit_is_marked_where_it_happened():
    board = scene("20:1/bar:1", Variant.SHORT, arrows=(Arrow(WHITE, 24, 20),))
    left, top, right, bottom = effect(board, arrows=(Arrow(WHITE, 24, 20, hit=True),)).getbbox()
    centre = (left + right) / 2, (top + bottom) / 2
    assert centre == pytest.approx(layout.checker_spot(board, WHITE, 20, 1), abs=2)


def _readable(board):
    """Boxes around the point numbers, the counts and the dice."""
    for place in layout.PLACES:
        yield around(layout.number_spot(place), 28, 16)
    for seat in Seat:
        left, top, right, _ = layout.tray(board, seat)
        yield around((left + 33 if left > layout.MIDDLE else right - 33, top + 33), 22, 16)
        for point in range(1, BAR + 1):
            if (count := board.position[seat][point]) > layout.tallest(board, point):
                yield around(layout.checker_spot(board, seat, point, count), 22)
    x, y = layout.throwing_spot(board, board.turn)
    for shift in (-46, 46):
        yield around((x + shift, y), 30)


@pytest.mark.parametrize("variant", BOARDS)
def test_arrows_hide_no_number_count_or_die_in_a_whole_game(variant):
    for board in game(variant, seed=5, turns_shown=3):
        changed = ImageChops.difference(draw(board), draw(replace(board, arrows=())))
        assert [box for box in _readable(board) if changed.crop(box).getbbox()] == [], board
