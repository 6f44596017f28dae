"""Quick ways to a finished match."""


async def resigned(club, board, loser):
    """After a move each, so that it counts. Unlike an arranged game, it can be reviewed."""
    while not all(player.has_moved for player in (await club.table(board)).players):
        await club.tap(board.screen.awaits, board, board.moves[0])
    await gives_up(club, board, loser)


async def gives_up(club, board, loser):
    await club.say(loser, "/resign", board.chat)
    *_offers, everything, _play_on = club.last.buttons
    await club.tap(loser, club.last, everything)


async def beats(club, winner, loser, words="", left="6:14"):
    await club.finish(await club.start(words, host=winner, guest=loser), left)


async def beats_in_private(club, winner, loser):
    boards = await club.invite(host=winner, guest=loser)
    await club.finish(next(board for board in boards if board.buttons))
