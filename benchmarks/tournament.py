"""What a knock-out of 16 costs its Telegram group under the real limits, from command to champion.

It has the default terms. Its people join 3 to 9 s apart, and half of them have never opened the
bot. Each presses Ready 3 to 30 s after a pairing comes, and plays by buttons as those of `limits`
do. The group's cost is all that counts against its limit: messages, edits and deletions.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.limits import REAL_LIMITS, describe, usual_settings
from benchmarks.players import PATIENCE, Waits, as_a_person, percentile
from benchmarks.report import report
from tests.fakes.telegram.chats import Chat, Message
from tests.fakes.telegram.host import process
from tests.fakes.telegram.server import BotApi, bot_api
from tests.fakes.telegram.users import NEVER_STARTED, User

PLAYERS = 16
MOST_IN_THE_GROUP = 60
MOST_SECONDS = 1
_LONGEST_EVENT = 3 * 3600
_STRAGGLERS = 60
"""The group is watched for so many seconds after the champion, for edits that were put off."""


async def shown(api: BotApi, chat: Chat, words: str, seconds: float = PATIENCE) -> Message:
    found = await api.until(lambda: [m for m in chat.from_bot if words in m.text], seconds)
    return found[-1]


async def join(person: User, card: Message) -> None:
    query = person.press(card, card.data("Join"))
    await person.toast(query)
    if link := person.api.opened.get(query):
        await as_a_person(new_turn=False)
        person.follow(link)
    await shown(person.api, person.private, "You are in.")


async def take_part(person: User, waits: Waits) -> None:
    api, chat, chance = person.api, person.private, random.Random(person.name)

    def waiting() -> list[Message]:
        return [each for each in chat.from_bot if each.moves or "Ready" in each.labels]

    while True:
        *_, message = await api.until(waiting, _LONGEST_EVENT)
        if message.moves:
            await move(person, message, chance, waits)
        else:
            await asyncio.sleep(random.uniform(3, 30))
            await person.tap(message, "Ready")
            await api.until(lambda message=message: "Ready" not in message.labels, PATIENCE)


async def move(person: User, board: Message, chance: random.Random, waits: Waits) -> None:
    await as_a_person(new_turn="So far" not in board.text)
    buttons, began = board.buttons, time.monotonic()
    await person.tap(board, chance.choice(board.moves))
    await person.api.until(
        lambda: board.buttons != buttons or board.id not in board.chat.messages, PATIENCE
    )
    waits.boards.append(time.monotonic() - began)


async def evening(api: BotApi, group: Chat, waits: Waits) -> None:
    people = [User(api, f"Player {number:02}", group) for number in range(PLAYERS)]
    for regular, newcomer in zip(people[::2], people[1::2], strict=True):
        regular.say("/start", regular.private)
        newcomer.private.forbidden = NEVER_STARTED
    began = time.monotonic()
    people[0].say("/tournament knockout")
    card = await shown(api, group, "Tournament")
    for person in people:
        await as_a_person(new_turn=True)
        await join(person, card)
    await shown(api, group, f"{PLAYERS} players:")
    print(f"All had joined after {len(group.sent_at)} messages and edits", flush=True)
    await people[0].tap(card, "Start")
    async with asyncio.TaskGroup() as tasks:
        players = [tasks.create_task(take_part(person, waits)) for person in people]
        # A walkover would not be counted among the matches.
        await shown(api, group, f"{PLAYERS} players · {PLAYERS - 1} matches", _LONGEST_EVENT)
        for player in players:
            player.cancel()
    print(f"The champion came {(time.monotonic() - began) / 60:.0f} minutes after the command")
    await asyncio.sleep(_STRAGGLERS)


async def measure(folder: Path) -> bool:
    async with (
        bot_api() as api,
        process(api, folder, "bot", "run", NARDY_DATA_DIR=str(folder), **usual_settings()),
    ):
        api.limits = REAL_LIMITS
        await api.until(lambda: "getUpdates" in api.calls, 60)
        await evening(api, group := api.group(), waits := Waits())

    describe("From a press to its board", waits)
    median, cost = percentile(waits.boards, 50), len(group.sent_at)
    refused = sum(refusal.code == 429 for refusal in api.refusals)
    in_the_group = f"In the group: {cost} messages and edits, which left {len(group.from_bot)}"
    return all(
        [
            report(f"The median: {median:.2f} s", f"under {MOST_SECONDS}", median < MOST_SECONDS),
            report(in_the_group, f"at most {MOST_IN_THE_GROUP}", cost <= MOST_IN_THE_GROUP),
            report(f"Answers of 429: {refused}", "none", not refused),
        ]
    )


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        return 0 if asyncio.run(measure(Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
