import asyncio

from bot.play.intents import Chat, Membership, Person, Press
from tests.fakes.club import ANN, BOB, GROUP


async def rows(club, chat=GROUP, words=""):
    await club.say(BOB, f"/top {words}", chat)
    return club.last.text.splitlines()[2:]


async def test_a_result_gives_rating_wins_losses_and_points(club):
    await club.finish(await club.start(), loser="10:15")
    assert await rows(club) == [
        "🥇 Ann · 1510 · won 1, lost 0 · 2 pts",
        "🥈 Bob · 1490 · won 0, lost 1 · 0 pts",
    ]


async def test_a_result_counts_once_whatever_races_with_it(club):
    boards = [await club.start() for _ in range(5)]
    presses = []
    for board in boards:
        await club.arrange(board, "4:1,1:1/6:5", "4-1")
        presses += [Press("tap", GROUP, ANN, board.buttons["21→off 24→off"])] * 3
    await asyncio.gather(*map(club.send, presses))
    await club.say(ANN, "/board", reply_to=boards[0])
    assert (await rows(club))[0].endswith("won 5, lost 0 · 5 pts")


async def test_games_with_the_bot_or_from_ones_own_position_do_not_count(club):
    await club.say(ANN, "/bot")
    await club.finish(club.last)
    await club.finish(await club.start("12:9,6:5/12:9,6:5"))
    assert "Nobody is on it yet" in (await rows(club))[0]


async def test_each_group_and_each_game_has_its_own(club):
    await club.finish(await club.start("short"))
    assert "Nobody" in (await rows(club, Chat("club", "other")))[0]
    assert "Nobody" in (await rows(club, words="long"))[0]
    await club.tap(BOB, club.last, "Backgammon")
    assert "Ann" in club.last.text
    assert len(await rows(club)) == 2


async def test_idle_players_are_all_listed(club, later):
    players = [Person(f"club:{n}", f"Player {n}") for n in range(8)]
    for host, guest in zip(players[::2], players[1::2], strict=True):
        await club.finish(await club.start(host=host, guest=guest))
    await later(days=400)
    assert len(await rows(club)) == 8


async def test_a_player_who_leaves_drops_off_and_returns_with_their_record(club):
    await club.finish(await club.start())
    before = await rows(club)
    await club.send(Membership(GROUP, ANN, present=False))
    assert await rows(club) == ["🥇 Bob · 1490 · won 0, lost 1 · 0 pts"]
    await club.send(Membership(GROUP, ANN, present=True))
    assert await rows(club) == before
    club.members[ANN.id] = False
    assert len(await rows(club)) == 1


async def test_the_longest_names_fit_every_screen(club):
    players = [Person(f"club:{n}", "😀" * 128 + "\n") for n in range(22)]
    for host, guest in zip(players[::2], players[1::2], strict=True):
        board = await club.start(host=host, guest=guest)
        await club.finish(board)
    assert len(await rows(club)) == 20
    board = await club.start("short 2", *players[:2])
    await club.play_out(board)
    assert "😀…" in board.text
