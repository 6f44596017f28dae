import pytest

from bot.rooms.profiles import PROFILE
from tests.fakes.club import ANN, BOB, private


async def test_a_tap_changes_a_private_chat_its_board_and_the_touch_board(club):
    await club.say(ANN, "/bot", private(ANN))
    board = club.last
    await club.say(ANN, "/language", private(ANN))
    assert list(club.last.buttons) == ["✓ English", "Русский"]
    await club.tap(ANN, club.last, "Русский")
    assert list(club.last.buttons) == ["English", "✓ Русский"]
    assert "по-русски" in club.last.text
    assert board.screen.scene.home == "Дом"
    assert (await club.store.get(PROFILE, ANN.id)).language == "ru"


@pytest.mark.parametrize("word", ["ru", " RU ", "Russian", "русский"])
async def test_in_a_group_an_admin_names_it_in_any_way(club, word):
    assert "admins" in await club.say(BOB, f"/language {word}")
    await club.say(ANN, f"/language {word}")
    assert "по-русски" in club.last.text


async def test_an_unknown_one_gets_the_known_ones(club):
    assert "English, Русский" in await club.say(ANN, "/language klingon")
