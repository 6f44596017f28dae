import pytest

from bot.chat.intents import Person
from bot.engine.reasons import Idea
from bot.features.learn.lessons import LESSONS
from tests.fakes.club import ANN, private

NINA = Person("club:Nina", "Nina")


async def lose(club, person, words=""):
    """Give up a game against the bot, and return its board."""
    await club.say(person, f"/bot {words}", private(person))
    board = club.last
    await club.say(person, "/resign", private(person))
    await club.tap(person, club.last, club.last.resign)
    return board


def test_every_idea_has_its_lesson():
    assert set(Idea) <= {lesson.key for lesson in LESSONS}


async def test_the_costliest_habit_is_named_with_its_lesson(club):
    await club.say(ANN, "/bot", private(ANN))
    board = club.last
    for _turn in range(6):
        await club.tap(ANN, board, board.moves[-1])  # which never leaves the head
    await club.say(ANN, "/resign", private(ANN))
    await club.tap(ANN, club.last, club.last.resign)
    advice = club.last
    assert "Ann, one thing to do better: Use the head every turn" in advice.text
    await club.tap(ANN, advice, *advice.buttons)
    assert ". Use the head every turn" in club.last.text


@pytest.mark.parametrize(("game", "title"), [("long", "Use the head"), ("short", "When in doubt")])
async def test_with_no_mistake_to_name_the_next_lesson_is_offered(club, game, title):
    await lose(club, ANN, game)
    assert f"one thing to learn for the next game: {title}" in club.last.text


async def test_no_advice_follows_a_win_or_with_tips_off(club):
    await club.say(ANN, "/bot", private(ANN))
    await club.finish(club.last)
    await club.say(ANN, "/prefs notips", private(ANN))
    await lose(club, ANN)
    assert not [message for message in club.messages.values() if "one thing" in message.text]


async def test_two_losses_in_a_row_bring_the_offer_of_an_easier_level(club):
    assert "Easier level: casual" not in (await lose(club, ANN, "club")).buttons
    await club.say(ANN, "/bot", private(ANN))
    await club.finish(club.last)
    assert "Easier level: casual" not in (await lose(club, ANN)).buttons
    board = await lose(club, ANN)
    await club.tap(ANN, board, "Easier level: casual")
    assert "casual level" in club.last.text
    await club.say(ANN, "/resign", private(ANN))
    await club.tap(ANN, club.last, club.last.resign)
    assert not [m for m in club.messages.values() if "Easier level: beginner" in m.buttons]


async def test_below_the_novice_there_is_the_coach(club):
    await lose(club, NINA)
    await club.tap(NINA, await lose(club, NINA), "Rematch with the coach")
    bot = (await club.table_of(NINA)).bot
    assert (bot.level, bot.coach) == ("novice", True)


@pytest.mark.parametrize("words", ["club", "beginner 2 nocube"])
async def test_no_advice_follows_a_loss_to_a_higher_level_or_in_a_match(club, words):
    await lose(club, ANN, words)
    assert [message for message in club.messages.values() if "Review" in message.buttons]
    assert not await club.store.ranked(f"live:{ANN.id}")
    assert not [message for message in club.messages.values() if "one thing" in message.text]
