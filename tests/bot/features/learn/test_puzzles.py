from datetime import UTC, datetime
from itertools import product

import pytest

from bot.base.language import LANGUAGES, speaking
from bot.chat.buttons import command_button
from bot.chat.intents import Chat, Press
from bot.chat.platform import ChatForbidden, Migrated
from bot.engine.process import EngineProcess
from bot.engine.puzzles import PuzzlePlay
from bot.engine.reasons import Idea, Reason
from bot.engine.serving import EngineFault
from bot.features.learn.daily import GUESS, KEPT_FOR, PUZZLE, Daily, SolverCounts
from bot.features.learn.puzzle_screens import verdict
from bot.tables import log
from core import LONG, SHORT, Step
from core.numbering import Numbering
from tests.fakes.club import ANN, BOB, EVE, IVAN, private
from tests.fakes.puzzle import BLOCKS, KNOWN, skip_the_search

BEST, WRONG = "1→5 11→16", "5→9 11→16"


@pytest.fixture
def searches(monkeypatch):
    return skip_the_search(monkeypatch)


@pytest.fixture
async def posted(club, searches):
    await club.say(ANN, "/puzzle")
    return club.last


def today(club):
    return Daily.at(club.store.now(), LONG).key


async def test_the_engine_finds_a_puzzle_that_can_be_answered(club, clock):
    clock.skip(datetime(2100, 1, 1, 12, tzinfo=UTC).timestamp() - clock())
    topic = Chat("club", "group", thread="7")
    assert "Looking for" in await club.say(ANN, "/puzzle Short", topic)
    board = club.last
    assert (board.chat, board.screen.scene.variant) == (topic, "short")
    toast = await club.tap(BOB, board, board.moves[0])
    [best] = [play for play in board.moves if f" {play}." in toast]
    assert "Right" in await club.tap(EVE, board, best)


async def test_a_puzzle_is_found_once_for_all_chats_that_play_alike(club, posted, searches):
    toast = await club.say(BOB, "/puzzle 5 live named opening=play", private(BOB))
    assert "left out “5 live named opening=play”" in toast
    assert club.last is not posted
    assert club.last.screen.scene.position == posted.screen.scene.position
    assert len(searches) == 1
    await club.say(BOB, "/puzzle fence=home")
    assert len(set(searches)) == 2


async def test_a_play_by_hand_that_is_no_choice_uses_no_try_and_gives_nothing_away(club, posted):
    async def play(*steps):
        return await club.press(BOB, posted, posted.screen.exercise.data + log.letters(steps))

    assert await play((24, 20), (20, 15)) == (
        "That play is not one of the choices, so it does not count."
        f" They are: {' · '.join(posted.moves)}."
    )
    assert "Right" not in await play((14, 9))
    assert await club.store.get(GUESS, f"{today(club)}:{BOB.id}") is None
    assert (await play((14, 9), (24, 20))).startswith(f"✅ Right: {BEST}.")


async def test_everyone_answers_once_and_the_group_sees_nothing(club, posted):
    club.private_replies, sent = False, club.sent
    wrong = await club.tap(BOB, posted, WRONG)
    assert wrong.startswith(f"❌ No, the best play is {BEST}. It takes a checker off the head")
    assert await club.tap(BOB, posted, BEST) == f"Your first answer stands. {wrong}"
    right = await club.tap(EVE, posted, BEST)
    assert right.startswith(f"✅ Right: {BEST}. It takes 16, which blocks 3s")
    assert right.endswith("Solved here: 1 of 2.")
    assert club.sent == sent
    assert not posted.screen.scene.arrows


async def test_an_answer_seen_in_private_gives_no_second_try_in_the_group(club, posted):
    club.private_replies = False
    await club.say(BOB, "/puzzle", private(BOB))
    await club.tap(BOB, club.last, WRONG)
    assert f"{WRONG} · −0.27 pt · your answer" in club.last.text
    assert {(arrow.start, arrow.end) for arrow in club.last.screen.scene.arrows} == {
        (24, 20),
        (14, 9),
    }
    assert "❌" in await club.tap(BOB, posted, BEST)


async def test_one_who_answered_in_the_group_can_see_the_solution_in_private(club, posted):
    club.private_replies = False
    await club.tap(BOB, posted, WRONG)
    await club.say(BOB, "/puzzle", private(BOB))
    await club.tap(BOB, club.last, BEST)
    assert f"{WRONG} · −0.27 pt · your answer" in club.last.text


async def test_the_solution_is_whispered_in_a_group(club, posted):
    answer = await club.handle(Press("p", posted.chat, BOB, posted.buttons[BEST]))
    assert answer.private
    assert not answer.replaces
    assert answer.screen.scene.arrows


async def test_old_buttons_answer_for_their_day_until_it_expires(club, posted, searches, later):
    key = today(club)
    await later(days=1)
    await club.say(ANN, "/puzzle")
    assert searches == [key, today(club)] != [key, key]
    assert "Right" in await club.tap(BOB, posted, BEST)
    assert "❌" in await club.tap(BOB, list(club.messages.values())[-2], WRONG)
    redis = club.store._redis
    kept = await redis.keys(f"nardy:*:{key}*")
    assert GUESS.key(f"{key}:{BOB.id}").encode() in kept
    assert all([0 < await redis.ttl(record) <= KEPT_FOR for record in kept])
    await redis.delete(PUZZLE.key(key))
    assert "closed" in await club.tap(EVE, posted, BEST)


@pytest.mark.parametrize("words", ["", "{} fixed 3", "{} fixed -1", "{} roman 1", "1-long fixed 1"])
async def test_an_altered_button_is_refused_and_costs_no_try(club, posted, words):
    altered = command_button("", f"puzzle pick {words.format(today(club))}").data
    assert "closed" in await club.press(BOB, posted, altered)
    assert "Right" in await club.tap(BOB, posted, BEST)


async def test_a_puzzle_speaks_russian(club, searches):
    await club.say(IVAN, "/puzzle", private(IVAN))
    assert "Ход снимает шашку с головы" in await club.tap(IVAN, club.last, WRONG)
    assert "Лучший ход" in club.last.text


def test_the_longest_verdict_fits_a_toast():
    steps = tuple(Step(point, point - 1, hit=True) for point in (25, 22, 19, 16))
    for language, idea, kept in product(LANGUAGES, Idea, (False, True)):
        points = (24, 22, 20, 18) if idea is Idea.HIT_TWO else (24, 10)
        chosen = PuzzlePlay((), 0.1, Reason(idea, points, (12, 12), kept))
        puzzle = KNOWN._replace(rules=SHORT, choices=(PuzzlePlay(steps, 0.0, BLOCKS), chosen))
        with speaking(language):
            toast = verdict(puzzle, chosen, Numbering.OWN, SolverCounts(1000, 1000), again=True)
        assert len(toast) <= 200


async def test_a_failed_search_ends_with_a_message(club, monkeypatch):
    async def run(*_):
        raise EngineFault("died")

    monkeypatch.setattr(EngineProcess, "run", run)
    await club.say(ANN, "/puzzle")
    assert "could not find a puzzle" in club.last.text


async def test_a_chat_that_shuts_us_out_is_not_tried_again(club, searches, later):
    club.failure = ChatForbidden("kicked")
    await club.say(ANN, "/puzzle")
    club.failure = None
    await later(minutes=10)
    assert searches
    assert not club.messages


async def test_a_puzzle_follows_a_group_to_its_new_id(club, searches, monkeypatch):
    post = club.post

    async def moved(chat, screen):
        if chat.id != "super":
            raise Migrated("super")
        return await post(chat, screen)

    monkeypatch.setattr(club, "post", moved)
    await club.say(ANN, "/puzzle")
    assert club.last.chat.id == "super"
