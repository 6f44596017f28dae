from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from core import Seat
from renderer import Look, draw, encoding, jpeg
from renderer.encoding import encode
from tests.renderer.scenes import BOARDS, game
from tests.renderer.test_board import BUSY, CHANGES


def pixels(content):
    return Image.open(BytesIO(content)).tobytes()


def is_as_if_encoded_whole(scene):
    return pixels(jpeg(scene)) == pixels(encode(draw(scene)))


@pytest.mark.parametrize("field", CHANGES)
def test_no_patch_of_an_earlier_picture_outlives_a_change(field):
    jpeg(BUSY)
    for value in CHANGES[field]:
        assert is_as_if_encoded_whole(replace(BUSY, **{field: value})), value


@pytest.mark.parametrize("variant", BOARDS)
def test_patches_from_other_games_themes_and_sides_join_without_a_seam(variant):
    random = Random(3)
    scenes = [*game(variant, 1, turns_shown=2), *game(variant, 2)]
    for each in random.sample(scenes, 30):
        look, seat = random.choice([Look.WALNUT, Look.CONTRAST]), random.choice(list(Seat))
        assert is_as_if_encoded_whole(replace(each, look=look, seen_from=seat)), each


def test_restart_markers_count_up_as_a_strict_decoder_requires():
    content = jpeg(BUSY)
    scan = content[content.index(b"\xff\xda") + 2 :]
    *restarts, end = (part[0] for part in scan.split(b"\xff")[1:] if part[0])
    assert restarts
    assert restarts == [0xD0 + index % 8 for index in range(len(restarts))]
    assert end == 0xD9


def test_only_the_patches_that_changed_are_encoded(monkeypatch):
    jpeg(BUSY)
    areas, encode_runs = [], encoding.encode_runs

    def watched(image, run):
        areas.append(image.width * image.height)
        return encode_runs(image, run)

    monkeypatch.setattr(encoding, "encode_runs", watched)
    jpeg(BUSY)
    assert areas == []
    jpeg(replace(BUSY, score=BUSY.score._replace(white=17, length=19)))
    assert 0 < sum(areas) < draw(BUSY).width ** 2 / 10
