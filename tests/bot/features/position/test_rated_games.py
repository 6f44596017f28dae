"""No way of asking about a position gives help with a live rated game."""

import pytest

from bot.engine import player
from bot.engine.process import EngineProcess
from core import Run
from tests.fakes.club import ANN, BOB, EVE, private

MINE, THEIRS = "13:2,6:5,5:3/", "11:1,8:2,6:5,4:3"
LIVE = MINE + THEIRS
HOME = private(ANN)


async def rated_game(club, position=LIVE, words="short"):
    board = await club.start(words)
    await club.arrange(board, position, "4-1")
    return board


async def test_its_position_is_refused_in_every_disguise(club):
    await rated_game(club)
    for words in (
        f"{LIVE} 4-1",
        f"{LIVE} 6-6",
        f"{LIVE} 4-1 length=7 score=3-5 cube=2 owner=them turn=black",
        f"{LIVE} money",
        f"{LIVE} 4-1 scoring=traditional",
        f"{THEIRS}/{MINE[:-1]} money",
        f"{THEIRS}/13:1,8:1,6:5,5:3 money",
        f"13:1,8:1,6:5,5:3/{THEIRS} money",
    ):
        for person in (ANN, BOB):
            toast = await club.say(person, f"short {words}", private(person))
            assert "rated game of yours" in toast
    assert not await club.say(EVE, f"short {LIVE} 4-1", private(EVE))
    assert not await club.say(ANN, f"short 13:2,6:4,5:4/{THEIRS} 6-6", HOME)


async def test_the_board_after_a_hit_is_refused_too(club):
    await rated_game(club, "13:2,6:5/16:1,6:5")
    toast = await club.say(ANN, "short bar:1,6:5/13:1,8:1,6:5 money", HOME)
    assert "rated game of yours" in toast


async def test_another_game_on_the_same_board_is_no_disguise(club):
    await rated_game(club, "13:2,6:1/11:1,8:2", "hyper")
    await rated_game(club, "24:5,13:10/24:5,14:10", "fevga")
    for words in "short 13:2,6:1/11:1,8:2 4-1", "long 24:5,13:10/24:5,14:10 4-1":
        assert "rated game of yours" in await club.say(ANN, words, HOME)
    assert not await club.say(ANN, "long 13:2,6:1/11:1,8:2 4-1", HOME)


async def test_a_board_several_groups_into_a_run_is_refused(club):
    board = await club.start("gulbara run=first")
    await club.arrange(board, "24:5,20:10/24:5,19:10", Run.of(12))
    later = "gulbara 24:5,20:2,16:4,15:4/24:5,19:10 6-6"
    assert "rated game of yours" in await club.say(ANN, later, HOME)
    assert not await club.say(ANN, "gulbara 24:5,6:10/24:5,19:10 6-6", HOME)


async def test_an_unrated_or_finished_game_is_no_bar(club):
    await rated_game(club, words="short hints")
    assert not await club.say(ANN, f"short {LIVE} 4-1", HOME)
    board = await rated_game(club)
    await club.finish(board)
    assert not await club.say(ANN, f"short {LIVE} 4-1", HOME)


async def test_an_onlooker_cannot_have_it_analysed_in_front_of_its_players(club):
    await rated_game(club)
    assert "rated game here" in await club.say(EVE, f"/position short {LIVE} 4-1")


@pytest.mark.parametrize(
    ("asker", "presser", "refusal"),
    [(EVE, ANN, "of yours"), (ANN, EVE, "of its asker")],
)
async def test_a_vote_is_not_ended_once_a_game_has_reached_it(club, asker, presser, refusal):
    await club.say(asker, f"/position short {LIVE} 4-1")
    poll = club.last
    await club.tap(presser, poll, next(iter(poll.buttons)))
    board = next(each for each in await club.invite("short") if each.moves)
    await club.arrange(board, LIVE, "4-1")
    assert refusal in await club.tap(presser, poll, "Show the answer")
    assert "of yours" in await club.tap(ANN, poll, "Play from here")
    assert "%" not in poll.text


async def test_a_game_from_a_position_gets_no_help_where_it_meets_a_rated_one(club, monkeypatch):
    await club.say(ANN, f"short {LIVE} 4-1", HOME)
    await club.tap(ANN, club.last, "Play from here")
    practice = club.last
    await rated_game(club)
    assert "rated game of yours" in await club.tap(ANN, practice, "Hint")

    calls, run = [], EngineProcess.run

    async def noted(self, function, *arguments):
        calls.append(function)
        return await run(self, function, *arguments)

    monkeypatch.setattr(EngineProcess, "run", noted)
    await club.say(ANN, "/move 13/8", HOME, reply_to=practice)
    assert len((await club.table(practice)).log.split()) > 4
    assert player.decide not in calls
