"""Tests what Telegram and Discord have in common, with the whole bot behind them."""

from tests.fakes.both import venues


async def test_one_bot_plays_in_private_chats_on_both_platforms(store):
    async with venues(store) as both:
        for venue in both:
            venue.speaks("Ivan", "ru")
            await venue.say("Ivan", "/bot", private=True)
            before = await venue.board(of="Ivan")
            move = next(label for label in before.labels if "→" in label)
            await venue.tap("Ivan", move, private=True)
            assert (await venue.board(of="Ivan")).picture != before.picture
            assert await venue.shown() == []
