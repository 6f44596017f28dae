"""Plays games between two people against the whole bot, through the loopback Discord."""

import asyncio
import re
from contextlib import asynccontextmanager

from bot.adapters.discord import Discord
from bot.app.features import MENU
from bot.app.serve import serve
from bot.base.settings import Settings
from tests.fakes.discord_api import ANN, BOB, TOKEN, until


@asynccontextmanager
async def running(api, listener, *workers):
    """Run `nardy run` on the first store, and a `nardy worker` on each of the others."""
    settings = Settings(discord_bot_token=TOKEN)
    platforms = {store: Discord(settings, store, MENU) for store in (listener, *workers)}
    async with asyncio.TaskGroup() as tasks:
        bots = [
            tasks.create_task(serve(store, [platform], listening=store is listener))
            for store, platform in platforms.items()
        ]
        await until(lambda: platforms[listener].shards.published.is_set() and api.connected)
        api.requests.clear()
        yield
        for bot in bots:
            bot.cancel()


async def play(api, number, game, chance, pause, most_presses=1000):
    """Have two new people tap at random in server `number`. `pause` is told if a turn is new."""
    ann, bob = ANN | {"id": f"{number}7"}, BOB | {"id": f"{number}8"}
    channel, options = f"{number}2", [{"type": 3, "name": "game", "value": game}]
    await api.command(number, "play", user=ann, channel=channel, options=options)
    await until(lambda: channel in api.channels.values())
    (board,) = (message for message, place in api.channels.items() if place == channel)

    def is_over():
        posted = (message for message, place in api.channels.items() if place == channel)
        return any("Rematch" in api.buttons[message] for message in posted)

    async def tap(user, label):
        shown = api.buttons[board]
        await api.press(number, board, shown[label], user=user)
        await until(lambda: api.buttons[board] != shown or is_over())

    await tap(bob, "Accept")
    for _ in range(most_presses):
        labels = list(api.buttons[board])
        if is_over():
            return
        await pause("Back" not in labels)
        anns = re.search(rf"ann|<@{ann['id']}>", api.messages[board].splitlines()[0])
        await tap(ann if anns else bob, chance.choice([each for each in labels if "→" in each]))


def spending(api):
    """Count the boards that were sent, and the requests of any kind under the global limit."""
    free = ("/interactions/", "/webhooks/")
    boards = api.count("PATCH", "/messages/") + api.count("POST", "/messages")
    return boards, sum(not path.startswith(free) for _, path in api.requests)
