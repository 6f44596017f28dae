"""Plays a small club's evening, and writes it down as the fixture of today's format.

    python -m tests.stored.make

Run it whenever the format in development changes. A released format's files are never made again:
they stand for the data that hosts have.
"""

import asyncio
import io
import json
import random
from dataclasses import astuple

from bot.adapters.page.transcript import TranscriptStore
from bot.app.features import HOOKS, PLANNERS
from bot.chat.intents import Attachment, Command
from bot.chat.screen import Screen
from bot.delivery import painter
from bot.features.learn import daily_posts, puzzles
from bot.features.learn.daily import PUZZLE, Daily
from bot.features.learn.lesson import Question
from bot.features.learn.lessons import LESSONS
from bot.rooms.rooms import known_room
from bot.store.archive import Archive
from bot.store.client import client
from bot.store.records import FORMAT
from bot.store.store import connect
from bot.tables import dealer
from bot.tables.match_file import match_file
from bot.tables.table import TABLE
from bot.ui.context import JobContext
from core import LONG, Move, Roll, Seat, Start
from tests.core.mat.matches import export
from tests.fakes import events
from tests.fakes.backups import backup_of
from tests.fakes.club import ANN, BOB, EVE, GROUP, IVAN, Club, private, running
from tests.fakes.redis_server import another_redis
from tests.stored.meaning import (
    LEAVER,
    RELEASED,
    Fixture,
    facts,
    figures,
    in_full,
    kinds,
    records_of,
)

ADAPTERS = {
    "discord-commands": "0123abcd",
    "discord-logins": 1.5,
    "discord-nonce": "0123abcd",
    "obeyed": "0123abcd",
    "telegram-description": True,
    "webhook": "0123abcd",
}
"""A value for each kind that is written only for a real platform."""
RACE = "6:2/6:2"
BLOCKS_FOURS = "24:1,20:1/24:1,20:1"


class Evening:
    def __init__(self, club):
        self.club = club
        self.chance = random.Random(0)
        self.presses = []

    def leave(self, stage, person, message, label=None):
        """Note a button that the test is to press."""
        data = message.buttons[label or message.moves[0]]
        self.presses.append(
            {"stage": stage, "person": person.id, "message": message.id, "data": data}
        )

    async def move(self, board):
        label = "Roll" if "Roll" in board.buttons else self.chance.choice(board.moves)
        assert not await self.club.tap(board.screen.awaits, board, label)

    async def until(self, board, condition):
        for _ in range(60):
            if condition(await self.club.table(board)):
                return
            await self.move(board)
        raise SystemExit("The dice did not bring a stage about: run this again")

    async def begun(self, words=""):
        board = await self.club.start(words)
        await self.until(board, lambda table: all(each.has_moved for each in table.players))
        return board

    async def resign(self, person, board, label="Resign"):
        await self.club.say(person, "/resign", board.chat, reply_to=board)
        label = next(each for each in self.club.last.buttons if each.startswith(label))
        await self.club.tap(person, self.club.last, label)

    async def finished_games(self):
        club = self.club
        await self.resign(ANN, await self.begun("short"))
        await club.say(ANN, "/season new")
        await club.tap(ANN, club.last, "Yes, start afresh")
        await self.resign(BOB, board := await self.begun())
        self.leave("resigned", ANN, board, "Rematch")
        await club.play_out(board := await club.start(f"short {RACE}"))
        await club.tap(ANN, board, "Review")
        self.leave("borne off", BOB, board, "Rematch")
        await club.say(EVE, "/play")
        await club.tap(EVE, club.last, "Cancel (Eve)")
        return await club.table(board)

    async def live_games(self):
        club = self.club
        await club.say(ANN, "/play short 3")
        self.leave("an open challenge", BOB, club.last, "Accept")
        await club.say(IVAN, "/play", private(IVAN))
        await club.say(BOB, f"/join {club.last.code}", private(BOB))
        self.leave("an invitation", BOB, club.last, next(iter(club.last.buttons)))

        board = await self.begun("live")
        self.leave("on a short clock", board.screen.awaits, board)
        board = await club.start("short")
        await self.until(board, lambda table: table.draft)
        self.leave("a part of a turn", board.screen.awaits, board)
        await self.resign(ANN, board := await self.begun(), "Offer 1 point")
        self.leave("a resignation offered", BOB, board, "Take the win (Bob)")

        board = await club.start("short 5")
        await self.until(board, lambda table: not table.game.roll)
        self.leave("before a roll", board.screen.awaits, board, "Roll")
        board = await club.start("short 7")
        await self.until(board, lambda table: not table.game.roll)
        await club.tap(board.screen.awaits, board, "Double to 2")
        self.leave("a double waiting", board.screen.awaits, board, "Take")
        await self.resign(BOB, board := await self.begun("short 9"))
        self.leave("between games", board.screen.awaits, board)

        board = await club.start("named", EVE)
        await self.until(board, lambda table: not table.game.roll)
        self.leave("named dice", board.screen.awaits, board, "6-5")
        board = next(each for each in await club.invite("", EVE, ANN) if each.moves)
        self.leave("private boards", board.screen.awaits, board)

        await club.say(EVE, "/bot short coach beginner", private(EVE))
        await self.until(board := club.last, lambda table: table.coaching.stopped)
        label = next(label for label in board.buttons if label.startswith("Keep"))
        self.leave("held by the coach", EVE, board, label)

    async def further_games(self):
        club = self.club
        for game in ("khachapuri", "fevga", "hyper"):
            board = await club.start(game, EVE, BOB)
            self.leave(game, board.screen.awaits, board)
        board = await club.start("gulbara named run=first", EVE, BOB)
        await club.tap(board.screen.awaits, board, "3-3")
        await self.until(board, lambda table: table.run_so_far)
        self.leave("in the middle of a run", board.screen.awaits, board)
        board = await club.start(f"gulbara named run=first {BLOCKS_FOURS}", EVE, BOB)
        await club.tap(board.screen.awaits, board, "4-4")
        self.leave("inherited steps", board.screen.awaits, board)

    async def settings_and_lessons(self):
        club = self.club
        await club.say(ANN, "/settings felt 3days")
        await club.say(BOB, "/prefs night own", private(BOB))
        number, lesson = next(
            (number, lesson)
            for number, lesson in enumerate(LESSONS, 1)
            if isinstance(lesson.task, Question)
        )
        await club.say(ANN, f"/learn {number}", private(ANN))
        await club.tap(ANN, club.last, next(c.label for c in lesson.task.choices if c.right))

    async def events_and_the_lobby(self):
        club = self.club
        for person in (ANN, BOB):
            await club.say(person, "/find long", private(person))
        await club.tap(BOB, events.pairing_of(club, BOB), "Never pair us again")
        event = await events.Evening.begin(club, "2 lives", (ANN, BOB, EVE, IVAN))
        (one, other), (winner, loser) = await event.pairs()
        await event.ready(one, winner, loser)
        pairing = event.pairing(other)
        self.leave("a pairing", other, pairing, next(iter(pairing.buttons)))
        await event.withdraw(loser)
        await club.say(BOB, "/tournament league in 3 days")
        await club.say(ANN, "/weekly on")

    async def positions_and_a_drill(self):
        club = self.club
        await club.say(BOB, "/position short 4:1/1:1 money")
        await club.tap(EVE, club.last, "No double")
        text = "short 6:2,5:1/6:2,4:2 2-1 length=7 score=4-1 cube=2 owner=me"
        await club.say(EVE, text, private(EVE))
        await club.tap(EVE, club.last, "Play from here")
        self.leave("from a position", EVE, club.last)
        rules = LONG.with_options({"setup": "6:1,1:1/1:1"})
        slip = [Start(Seat.WHITE), Roll(6, 1), Move(((6, 5), (5, 0)))]
        content = export(rules, 1, [*slip, Roll(2, 1), Move(((1, 0),))]).encode()
        upload = Attachment(len(content), lambda: asyncio.sleep(0, content))
        await club.send(Command("slip", private(ANN), ANN, "review", file=upload))
        await club.tap(ANN, club.last, "Drill as ⚪ Ann")

    async def daily_puzzle(self, context):
        club = self.club
        await club.say(ANN, "/daily 9")
        room = await known_room(club.store.reader(), GROUP)
        daily = Daily.at(club.store.now(), room.defaults.rules)
        await club.store.transact(lambda tx: daily_posts._publish(tx, room, daily))
        await painter.paint(PLANNERS, context, f"daily-{room.id}-{daily.day}")
        post, puzzle = club.last, await club.store.get(PUZZLE, daily.key)
        await club.tap(BOB, post, list(post.buttons)[puzzle.choices.index(puzzle.best)])

    async def work_left_undone(self, redis, played, against_the_bot):
        """No worker runs now, so each job stays in its queue."""
        club = self.club
        club.settle = lambda: asyncio.sleep(0)
        context = JobContext(club.store, {club.name: club}, HOOKS)
        table = await club.table(against_the_bot)
        while not dealer.awaits_engine(await club.store.get(TABLE, table.id)):
            await club.tap(BOB, against_the_bot, against_the_bot.moves[0])
            await painter.paint(PLANNERS, context, f"{table.id}.0")
        await club.say(BOB, "/board", private(BOB), reply_to=against_the_bot)
        await painter.paint(PLANNERS, context, f"{table.id}.0")

        await club.say(ANN, "/puzzle")
        [job] = await redis.zrange("nardy:due:puzzle", 0, -1)
        await puzzles.post(context, job.decode().partition(":")[2])
        await club.tap(ANN, puzzle := club.last, next(iter(puzzle.buttons)))
        await self.daily_puzzle(context)
        await context.close()

        await club.say(ANN, f"/history {played.id}")
        await club.tap(ANN, club.last, "Animation")
        file = await match_file(played)
        upload = Attachment(len(file.content), lambda: asyncio.sleep(0, file.content))
        await club.send(Command("upload", private(IVAN), IVAN, "review", file=upload))
        await club.say(ANN, "/position 9:2,7:1/8:2,7:1 6-2")
        await club.say(IVAN, "/bot", private(IVAN))
        await club.say(IVAN, "/resign", private(IVAN))
        await club.tap(IVAN, club.last, list(club.last.buttons)[-2])
        await club.say(LEAVER, "/prefs night")
        await club.say(LEAVER, "/forget")
        await club.tap(LEAVER, club.last, "Yes, forget me")

    async def adapters(self, played):
        async def note(tx):
            for name, value in ADAPTERS.items():
                tx.put(kinds()[name], "1", value)

        await self.club.store.transact(note)
        await self.club.say(ANN, f"/history {played.id}")
        page = TranscriptStore(self.club.store)
        await page.add(self.club.last.screen, posted=True)
        await page.add(Screen(("A file",), file=await match_file(played)), posted=False)


async def make(url):
    async with connect(url) as store, client(url) as redis:
        async with running(Club(store)) as club:
            evening = Evening(club)
            played = await evening.finished_games()
            await evening.live_games()
            await evening.further_games()
            await evening.events_and_the_lobby()
            await evening.positions_and_a_drill()
            await club.say(BOB, "/bot beginner", private(BOB))
            against_the_bot = club.last
            await evening.settings_and_lessons()
        await evening.work_left_undone(redis, played, against_the_bot)
        await evening.adapters(played)
        ids = [key.decode().rpartition(":")[2] for key in await redis.keys(TABLE.key("*"))]
        chats = {
            "presses": evening.presses,
            "boards": {
                message.id: astuple(message.chat)
                for message in club.messages.values()
                if message.buttons
            },
            "figures": await figures(club),
            "tables": {each: facts(await store.get(TABLE, each)) for each in sorted(ids)},
        }
        await redis.delete(*(await redis.keys("nardy:seen:*"))[1:])  # one shows the kind
    return await backup_of(url), chats


def main():
    if FORMAT in RELEASED:
        raise SystemExit(f"Format {FORMAT} is released: raise FORMAT to make a new fixture")
    fixture = Fixture.of(FORMAT)
    with another_redis() as url:
        backup, chats = asyncio.run(make(url))
    fixture.backup.write_bytes(backup)
    records = in_full(records_of(Archive(io.BytesIO(backup), "")))
    lines = (json.dumps(each, separators=(",", ":")) + "\n" for each in records)
    fixture.in_full.write_text("".join(lines))
    fixture.chats.write_text(json.dumps(chats, indent=1) + "\n")
    print(f"{fixture.backup.name}: {len(backup):,} bytes, digest {fixture.digest()}")


if __name__ == "__main__":
    main()
