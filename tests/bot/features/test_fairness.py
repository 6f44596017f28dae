"""What one person, within every limit, cannot take from the rest."""

import asyncio
import itertools

import pytest

from bot.base.time import DAY
from bot.chat.intents import Attachment, Command, owner_of
from bot.engine.process import EngineProcess
from bot.features.review import reviewing, uploads
from bot.tables.table import Stage
from bot.ui import quotas
from tests.bot.features.club.results import gives_up, resigned
from tests.bot.features.club.standings import rows
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN, private
from tests.fakes.positions import MANY

SHORT_GAME = "short 6:2/6:2"
MIDDLE_GAME = "24:2,13:4,8:3,6:4,5:2/24:2,13:5,8:3,6:5"
_IDS = itertools.count()


def upload(person, content):
    file = Attachment(len(content), lambda: asyncio.sleep(0, content))
    return Command(f"file-{next(_IDS)}", private(person), person, "review", file=file)


async def kept_files(club):
    return len(await club.store._redis.keys(uploads.UPLOAD.key("*")))


async def exported(club, words=SHORT_GAME):
    await club.play_out(board := await club.start(words))
    await club.tap(ANN, board, "Export")
    return club.last.screen.file.content


@pytest.fixture
def engines(monkeypatch):
    """Holds the engines' calls until `go` is set, and notes them."""

    class Engines:
        def __init__(self):
            self.go, self.called, self.calls = asyncio.Event(), asyncio.Event(), []

        async def until(self, count):
            while len(self.calls) < count:
                self.called.clear()
                await self.called.wait()

    engines, run = Engines(), EngineProcess.run

    async def held(self, *call):
        engines.calls.append(call)
        engines.called.set()
        await engines.go.wait()
        return await run(self, *call)

    monkeypatch.setattr(EngineProcess, "run", held)
    return engines


async def test_a_refused_file_is_not_kept(club):
    for _ in range(3):
        await club.send(upload(EVE, b"junk " * 100_000))
        assert "I can't review that" in club.last.text
    assert await kept_files(club) == 0


async def test_only_a_persons_last_files_are_kept_and_none_after_forget(club, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_KEPT", 2)
    content = await exported(club)
    for person in (BOB, EVE, EVE, EVE):
        await club.send(upload(person, content))
        assert "error rate" in club.last.text
    assert await kept_files(club) == 3
    await club.say(EVE, "/forget")
    await club.tap(EVE, club.last, "Yes, forget me")
    assert await kept_files(club) == 1


async def test_a_game_past_the_limit_of_turns_is_refused(club, monkeypatch):
    content = await exported(club, "short 13:4/13:4")
    monkeypatch.setattr(reviewing, "LONGEST_GAME", 3)
    await club.send(upload(EVE, content))
    assert "at most 3 turns" in club.last.text
    assert await kept_files(club) == 0


async def test_people_take_turns_at_reviews_and_are_told_that_they_wait(club, engines):
    content = await exported(club)
    for _ in range(quotas.MOST_WAITING):
        await club.handle(upload(EVE, content))
    await engines.until(1)
    assert "waits its turn" in (await club.handle(upload(BOB, content))).toast
    await engines.until(2)
    engines.go.set()
    await club.settle()
    reviews = [each.chat for each in club.messages.values() if "error rate" in each.text]
    assert len(reviews) == 6
    assert private(BOB) in reviews[:2]


async def test_one_persons_many_games_have_one_place_at_the_engine(club, engines, monkeypatch):
    monkeypatch.setattr("bot.app.worker._DRAIN", 0)  # all 26 moves would be waited for at the end
    # Only the bot, which has Black, has a choice in this position.
    for person, games, white in ((EVE, 25, 20), (BOB, 1, 21)):
        words = f"beginner short {white}:1/13:3,8:3"
        for number in range(games):
            await club.handle(Command(str(number), private(person), person, "bot", words))
    await engines.until(2)
    assert len({call[1].game.rules.setup for call in engines.calls[:2]}) == 2
    engines.go.set()


async def test_a_person_has_three_live_boards_in_a_group(club):
    club.most_boards_each = 3
    commands = [Command(f"bot-{n}", GROUP, EVE, "bot") for n in range(10)]
    toasts = [answer.toast for answer in await asyncio.gather(*map(club.handle, commands))]
    assert sum("limit of 3 live boards" in toast for toast in toasts) == 7
    await club.settle()
    assert "3 live boards" in await club.say(EVE, "/play")
    await club.say(ANN, "/play")
    card = club.last
    assert "3 live boards" in await club.tap(EVE, card, "Accept")

    moved = await club.table_of(EVE)
    await club.say(EVE, f"/games {moved.id}", private(EVE))
    assert not await club.tap(EVE, card, "Accept")
    assert "3 live boards" in await club.say(EVE, f"/games {moved.id}")
    assert not await club.say(EVE, "/bot", private(EVE))


async def test_nobody_can_keep_posting_a_board_again(club, clock):
    clock.stopped_at = clock()
    await club.start()
    assert not await club.say(EVE, "/board")
    assert "once in five minutes" in await club.say(EVE, "/board")
    toasts = [await club.say(ANN, "/board") for _ in range(6)]
    assert [bool(toast) for toast in toasts] == [False] * 5 + [True]


async def test_a_player_who_keeps_changing_their_mind_spends_only_their_own_share(club):
    await club.arrange(board := await club.start(), MANY, "2-1")
    assert (await club.table(board)).owner == owner_of(ANN, BOB)
    for label in ["1→3", "Back"] * 5:
        await club.tap(ANN, board, label)
    assert (await club.table(board)).owner == owner_of(ANN)
    await club.say(ANN, "/move 1-4")
    assert (await club.table(board)).owner == owner_of(ANN, BOB)


@pytest.mark.parametrize(("quota", "command"), [("NEW_GAMES", "/play"), ("CARDS", "/invite")])
async def test_what_a_person_adds_to_the_store_is_limited_by_the_day(
    club, clock, monkeypatch, quota, command
):
    clock.stopped_at = clock()
    monkeypatch.setattr(quotas, quota, getattr(quotas, quota)._replace(most=2))
    toasts = [await club.say(EVE, command, private(EVE)) for _ in range(3)]
    assert [" a day" in toast for toast in toasts] == [False, False, True]
    assert not await club.say(BOB, command, private(BOB))
    clock.skip(DAY)
    assert not await club.say(EVE, command, private(EVE))


async def test_a_persons_reviews_are_limited_by_the_day(club, clock, monkeypatch):
    clock.stopped_at = clock()
    monkeypatch.setattr(quotas, "NEW_REVIEWS", quotas.NEW_REVIEWS._replace(most=1))
    assert not await club.send(upload(EVE, b"junk"))
    assert "reviews a day" in await club.send(upload(EVE, b"junk"))


async def test_a_long_match_given_up_at_once_earns_a_single_game_and_costs_in_full(club):
    await resigned(club, await club.start("25"), BOB)
    winner, loser = await rows(club)
    assert "Ann · 1510?" in winner
    assert "Bob · 1452?" in loser


async def test_so_does_one_whose_games_are_resigned_one_by_one(club):
    board = await club.start("9")
    while not all(player.has_moved for player in (await club.table(board)).players):
        await club.tap(board.screen.awaits, board, board.moves[0])
    while (await club.table(board)).stage is Stage.PLAYING:
        await club.say(BOB, "/resign")
        await club.tap(BOB, club.last, club.last.resign)
    winner, loser = await rows(club)
    assert "Ann · 1510?" in winner
    assert "Bob · 1471?" in loser


async def test_so_nearly_does_one_that_is_doubled_up_and_resigned(club):
    board = await club.start("short 25")
    while (await club.table(board)).game.stake < 32:
        offered = [label for label in board.buttons if label.startswith(("Double", "Take"))]
        await club.tap(board.screen.awaits, board, (offered or board.moves or ["Roll"])[0])
    assert 5 <= (await club.table(board)).game.turns_played < 10
    await club.say(BOB, "/resign")
    await club.tap(BOB, club.last, club.last.resign)
    assert "Ann · 1510?" in (await rows(club))[0]


async def test_points_that_were_played_for_count_though_the_match_is_given_up(club):
    board = await club.start("short 9")
    await club.arrange(board, MIDDLE_GAME, "3-1", score=(2, 2))
    while not all(player.has_moved for player in (await club.table(board)).players):
        await club.tap(board.screen.awaits, board, (board.moves or ["Roll"])[0])
    await gives_up(club, board, BOB)
    assert "Ann · 1520?" in (await rows(club))[0]


@pytest.fixture
async def rated(club):
    """Ann is to play 3-1 in a rated game."""
    await club.arrange(board := await club.start("short"), MIDDLE_GAME, "3-1")
    return board


async def practice(club, person, words=""):
    await club.say(person, f"/bot beginner short named {words} 13:9/13:9", private(person))
    await club.arrange(board := club.last, MIDDLE_GAME)
    await club.tap(person, board, "3-1")
    return board


async def test_no_hint_is_given_while_the_position_stands_in_ones_rated_game(club, rated):
    board = await practice(club, ANN)
    assert "stands in a rated game" in await club.tap(ANN, board, "Hint")
    assert "stands in a rated game" in await club.say(ANN, "/hint", private(ANN))
    assert not await club.tap(EVE, await practice(club, EVE), "Hint")
    await club.finish(rated)
    assert not await club.tap(ANN, board, "Hint")
    assert (await club.table(board)).coaching.hint


async def test_nor_does_the_coach_correct_a_play_there(club, rated):
    for person, stopped in ((EVE, True), (ANN, False)):
        await practice(club, person, "coach")
        await club.say(person, "/move 5/2 5/4", private(person))
        assert (await club.table_of(person)).coaching.stopped is stopped


async def test_nor_will_the_bot_play_that_position_itself(club, rated):
    mine, theirs = MIDDLE_GAME.split("/")
    command = f"/bot short {theirs}/{mine}"
    assert "stands in a rated game" in await club.say(ANN, command, private(ANN))
    assert not await club.say(EVE, command, private(EVE))


async def test_nor_is_a_game_with_that_position_reviewed(club, rated):
    either_way = "24:2,13:4,8:3,6:4,5:2/24:2,13:4,8:3,6:4,5:2"
    await club.arrange(rated, either_way, "3-1")
    await resigned(club, board := await club.start(f"short {either_way}", EVE, IVAN), EVE)
    await club.tap(EVE, board, "Export")
    content = club.last.screen.file.content
    for person, words in ((ANN, "stands in a rated game"), (EVE, "error rate")):
        await club.send(upload(person, content))
        assert words in club.last.text


async def test_an_opening_that_meets_a_rated_one_by_chance_still_gets_hints(club):
    await club.arrange(await club.start("short"), "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5", "3-1")
    await club.say(ANN, "/bot short named", private(ANN))
    await club.arrange(board := club.last, "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5", "6-5")
    assert not await club.tap(ANN, board, "Hint")
    await club.arrange(board, "24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5", "3-1")
    assert "stands in a rated game" in await club.say(ANN, "/hint", private(ANN))
