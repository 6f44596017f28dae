import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat, JpegImagePlugin

from core import Position, Seat, Variant
from core.numbering import Numbering
from renderer import Arrow, CubeFace, Die, Look, RunTag, Scene, Score, draw, jpeg, layout, markings
from renderer.board import SIZE
from renderer.theme import THEMES
from tests.renderer.scenes import BOARDS, around, difference, effect, game, inside, scene

WHITE, BLACK = Seat
BUSY = scene(
    "24:13,20:2/24:14,18:1",
    numbering=Numbering.OWN,
    turn=WHITE,
    dice=(Die(6), Die(3)),
    cube=CubeFace(2),
    score=Score(1, 2, 5),
)
CHANGES = {
    "run": [RunTag("Run", ()), RunTag("Run", (6,)), RunTag("Inherited", (2, 3, 4, 5, 6))],
    "variant": [Variant.SHORT],
    "position": [Position.parse("24:12,20:3/24:14,18:1")],
    "numbering": [Numbering.FIXED, Numbering.ZERO],
    "numbered_for": [BLACK],
    "turn": [BLACK, None],
    "dice": [(), (Die(6), Die(2)), (Die(6, used=True), Die(3)), (Die(6),) * 4],
    "arrows": [(Arrow(BLACK, 24, 18),), (Arrow(BLACK, 24, 18, hit=True),)],
    "cube": [None, CubeFace(4), CubeFace(2, WHITE), CubeFace(2, BLACK), CubeFace(2, offered=True)],
    "score": [
        None,
        Score(2, 2, 5),
        Score(1, 3, 5),
        Score(1, 2, 7),
        Score(1, 2, 5, "Crawford"),
        Score(1, 2, 5, "Кроуфорд"),
    ],
    "winner": [WHITE, BLACK],
    "banner": ["White wins", "Победа белых", "Победа чёрных"],
    "subtitle": ["Mars · 2 points"],
    "seen_from": [BLACK],
    "look": [Look.FELT, Look.NIGHT, Look.CONTRAST],
    "clocks": [("3:00", ""), ("", "3:00"), ("3:00", "3:00"), ("2:59", "3:00"), ("24 h", "")],
    "names": [("Ann", ""), ("", "Ann"), ("Ann", "Bob"), ("Аня", "Bob")],
    "movable": [(24,), (20,), (20, 24)],
    "home": ["Home", "Дом"],
}


@pytest.mark.parametrize("field", [field.name for field in fields(Scene)])
def test_every_value_of_a_field_has_its_own_picture(field):
    scenes = [BUSY, *(replace(BUSY, **{field: value}) for value in CHANGES[field])]
    assert len({draw(each).tobytes() for each in scenes}) == len(scenes)


def test_the_file_is_a_jpeg_in_full_colour_that_telegram_need_not_shrink():
    picture = Image.open(BytesIO(jpeg(BUSY)))
    assert (picture.format, picture.size) == ("JPEG", SIZE)
    assert max(SIZE) <= 1280
    assert JpegImagePlugin.get_sampling(picture) == 0


def test_scribbling_on_a_picture_does_not_spoil_the_next():
    before = jpeg(BUSY)
    draw(BUSY).paste("red", (0, 0, *SIZE))
    assert jpeg(BUSY) == before


def test_a_fresh_process_gives_the_same_bytes_from_many_threads():
    program = """
import sys
from concurrent.futures import ThreadPoolExecutor
from tests.renderer.test_board import BUSY, jpeg
with ThreadPoolExecutor(4) as pool:
    sys.stdout.buffer.writelines(pool.map(jpeg, [BUSY] * 4))
"""
    root = Path(__file__).parents[2]
    run = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True, check=True)
    assert run.stdout == jpeg(BUSY) * 4


def test_threads_do_not_mix_their_scenes():
    scenes = [
        replace(each, banner=f"Turn {turn}" * (turn % 2))
        for turn, each in enumerate(list(game(Variant.SHORT, 1))[:32])
    ]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(jpeg, scenes)) == [jpeg(each) for each in scenes]


def _pips(picture, centre, seat):
    """Counts the spots that stand out from a die's body."""
    x, y = centre
    grey = picture.convert("L")
    spots = [grey.getpixel((x + 19 * i, y + 19 * j)) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    return sum(level < 128 if seat is WHITE else level > 128 for level in spots)


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_shows_its_pips_in_the_movers_colour(seat, value):
    picture = draw(scene(turn=seat, dice=(Die(value),)))
    assert _pips(picture, layout.throwing_spot(scene(), seat), seat) == value


@pytest.mark.parametrize("seat", Seat)
def test_a_used_die_is_dimmer_and_smaller(seat):
    base, spot = scene(turn=seat), layout.throwing_spot(scene(), seat)
    fresh, used = (Die(5),), (Die(5, used=True),)

    def contrast(dice):
        face = draw(replace(base, dice=dice)).crop(around(spot, 24))
        return ImageStat.Stat(face.convert("L")).stddev[0]

    assert contrast(used) < 0.6 * contrast(fresh)
    assert inside(effect(base, dice=used).getbbox(), around(spot, layout.DIE // 2))
    assert not inside(effect(base, dice=fresh).getbbox(), around(spot, layout.DIE // 2))


@pytest.mark.parametrize("variant", BOARDS)
@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("field", ["turn", "winner"])
def test_only_the_plate_of_the_mover_or_winner_lights_up(variant, seat, field):
    base, plate = scene("6:15/6:15", variant), layout.plate(scene(variant=variant), seat)
    changed = effect(base, **{field: seat})
    changed.paste(0, (0, layout.FIELD_TOP, SIZE[0], SIZE[1] - layout.FIELD_TOP))  # the mover's way
    assert inside(changed.getbbox(), plate)
    unlit, lit = (
        ImageStat.Stat(draw(each).crop(plate).convert("L")).median[0]
        for each in (base, replace(base, **{field: seat}))
    )
    assert lit > unlit + 100


def test_each_side_has_its_own_pips_name_and_score():
    base = scene("24:15/24:15", score=Score(0, 0, 5))
    moved = effect(base, position=Position.parse("24:15/24:14,20:1"))
    assert moved.crop(layout.tray(base, BLACK)).getbbox()
    assert not moved.crop(layout.tray(base, WHITE)).getbbox()
    assert inside(effect(base, score=Score(3, 0, 5)).getbbox(), layout.plate(base, WHITE))
    assert inside(effect(base, names=("", "Bob")).getbbox(), layout.plate(base, BLACK))


@pytest.mark.parametrize("near", Seat)
@pytest.mark.parametrize("seat", Seat)
def test_in_long_nardy_a_plate_is_beside_its_own_head(near, seat):
    base = scene(seen_from=near)
    (left, top, right, _), (x, y) = layout.plate(base, seat), layout.checker_spot(base, seat, 24, 1)
    assert left < x < right
    assert abs(top - y) < 2 * layout.FIELD_TOP


@pytest.mark.parametrize("variant", BOARDS)
def test_the_cube_lies_beside_its_owners_plate(variant):
    base = scene(variant=variant)
    for seat in Seat:
        _, top, _, bottom = effect(base, cube=CubeFace(64, seat)).getbbox()
        assert top < layout.plate(base, seat)[1] + layout.WELL_HEIGHT // 2 < bottom
    _, top, _, bottom = effect(base, cube=CubeFace(64)).getbbox()
    assert top < layout.MIDDLE < bottom


@pytest.mark.parametrize("variant", BOARDS)
@pytest.mark.parametrize("near", Seat)
@pytest.mark.parametrize("seat", Seat)
def test_a_home_has_its_sides_colour_and_the_chevrons_lead_to_it(variant, near, seat):
    base = scene("-/1:1", variant, seen_from=near, turn=seat)
    picture = draw(base).convert("L")
    for point in range(1, 7):
        cell = picture.crop(around(layout.number_spot(layout.place(base, seat, point)), 38, 20))
        assert (ImageStat.Stat(cell).median[0] > 200) is (seat is WHITE)
    *_, last, _turning = markings.way(THEMES[base.look], base, seat)
    tip = last.sprite.getchannel("A").crop((0, 25, 52, 27)).getbbox()
    assert (last.corner[0] > layout.MIDDLE) is (tip[0] > 20) is layout.home_is_right(base, seat)


def test_a_ring_is_on_the_top_checker_of_a_point_that_can_move():
    spot = layout.checker_spot(BUSY, WHITE, 20, 2)
    assert inside(effect(BUSY, movable=(20,)).getbbox(), around(spot, layout.CHECKER // 2 + 8))


@pytest.mark.parametrize(
    "words", ["W" * 500, "Длинные нарды до двадцати пяти очков", "two\nlines", "Ẫ\u0301jЩ", "a"]
)
def test_any_words_stay_on_the_plaque(words):
    blank = scene(banner=" ", subtitle=" ")
    box = effect(blank, banner=words, subtitle=words).getbbox()
    assert inside(box, around((layout.MIDDLE, layout.MIDDLE), 336, 102))


@pytest.mark.parametrize("note", ["Crawford", "Кроуфорд", "Щ" * 200])
def test_a_note_keeps_to_the_half_without_the_dice(note):
    box = effect(BUSY, score=Score(1, 2, 5, note)).getbbox()
    assert inside(box, around(layout.throwing_spot(BUSY, BLACK), layout.HALF // 2, 48))


def test_a_banner_hides_no_count():
    one, other = (
        draw(scene(f"13:{count}/13:{count}", banner="Who will play?", subtitle="Long nardy"))
        for count in (14, 15)
    )
    changed = difference(one, other).point(lambda level: 255 * (level > 100))
    assert changed.crop((0, layout.FIELD_TOP, layout.MIDDLE, layout.MIDDLE)).getbbox()
    assert changed.crop((layout.MIDDLE, layout.MIDDLE, SIZE[0], 900)).getbbox()


@pytest.mark.parametrize("position", ["bar:15/bar:15", "24:15/24:15", "13:15/13:15", "-/1:15"])
def test_extreme_scenes_leave_the_edge_of_the_frame_clear(position):
    ways = [(25, 0), (24, 1), (24, 23), (13, 12), (12, 1), (24, 13), (1, 0), (7, 7)]
    crowded = scene(
        position,
        Variant.SHORT,
        turn=BLACK,
        dice=(Die(6),) * 4,
        arrows=tuple(Arrow(seat, *way, hit=way[1] > 0) for seat in Seat for way in ways * 2),
        cube=CubeFace(4096, WHITE),
        score=Score(24, 24, 25, "Crawford"),
    )
    changed = ImageChops.difference(draw(crowded), draw(scene()))
    assert inside(changed.getbbox(), (4, 4, SIZE[0] - 4, SIZE[1] - 4))
