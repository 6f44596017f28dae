"""Data that an earlier release stored must open and play on. Mend the code, not the files."""

import io
import json

import pytest

from bot.chat.buttons import ButtonData
from bot.chat.intents import Chat
from bot.chat.screen import Screen
from bot.features.review.study import STUDY
from bot.rooms.profiles import PROFILE
from bot.store.archive import Archive
from bot.tables import dealer, log
from bot.tables.jobs import Job
from bot.tables.table import TABLE
from core.match import Match
from tests.fakes.backups import restore_to
from tests.fakes.club import ANN, BOB, EVE, IVAN, Club, Message, running
from tests.stored.meaning import (
    BACKUP,
    CHATS,
    IN_FULL,
    LEAVER,
    facts,
    figures,
    in_full,
    kinds,
    records_of,
)

PEOPLE = {person.id: person for person in (ANN, BOB, EVE, IVAN)}
DOWNTIME = 600


@pytest.fixture(scope="module")
def archive():
    return Archive(io.BytesIO(BACKUP.read_bytes()), BACKUP.name)


@pytest.fixture(scope="module")
def chats():
    return json.loads(CHATS.read_text())


@pytest.fixture(scope="module")
def records(archive):
    return records_of(archive)


@pytest.fixture(scope="module")
def tables(records):
    return [TABLE.load(id_, document) for name, id_, document in records if name == TABLE.name]


def lost(old, new, path=""):
    """Where a document no longer says what it said. It may say more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in lost(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [at for pair in zip(old, new, strict=True) for at in lost(*pair, f"{path}[]")]
    return [] if old == new else [path]


def test_it_holds_every_kind_of_record_and_of_job(archive, records):
    assert {name for name, _, _ in records} == set(kinds())
    queues = {entry.key for entry in archive if entry.key.startswith("nardy:due:")}
    assert queues == {f"nardy:due:{job}" for job in Job}


def test_every_record_loads_with_no_field_lost_and_no_default_changed(records):
    written = [json.loads(line) for line in IN_FULL.read_text("utf-8").splitlines()]
    assert len(written) == len(records)
    for old, new in zip(written, in_full(records), strict=True):
        assert not lost(old, new)


def test_every_table_means_what_it_meant(tables, chats):
    assert not lost(chats["tables"], {table.id: facts(table) for table in tables})


def test_every_log_replays_to_its_state(tables):
    for table in tables:
        match = Match(table.terms.rules, table.terms.length)
        for action in log.actions(table.log):
            match = match.apply(action)
        assert match == table.match


async def test_the_club_opens_again_and_plays_on(
    store, redis_url, archive, chats, records, tables, clock, monkeypatch
):
    monkeypatch.setattr("bot.store.restore._ANSWERED_WITHIN", 0)
    clock.skip(archive.begun + DOWNTIME - clock())
    await restore_to(redis_url, BACKUP.read_bytes(), now=clock)
    club = Club(store)
    club._ids = iter(range(10_000, 20_000))
    for message, chat in chats["boards"].items():
        club.messages[message] = Message(message, Chat(*chat), Screen(("as it was",)))
    as_they_were = dict(club.messages)  # a player who is away has theirs posted anew
    [thinking] = filter(dealer.awaits_engine, tables)
    assert await store.get(PROFILE, LEAVER.id)

    async with running(club):
        await club.settle()
        assert (await store.get(TABLE, thinking.id)).log > thinking.log
        assert any(message.screen.file for message in club.messages.values())
        for name, record_id, _ in records:
            assert name != STUDY.name or (await store.get(STUDY, record_id)).reviews
        assert not await store.get(PROFILE, LEAVER.id)
        assert await figures(club) == chats["figures"]

        for press in chats["presses"]:
            person, message = PEOPLE[press["person"]], as_they_were[press["message"]]
            table_id = ButtonData.parse(press["data"]).table
            before = await store.get(TABLE, table_id)
            assert not await club.press(person, message, press["data"]), press["stage"]
            assert await store.get(TABLE, table_id) != before, press["stage"]
    assert not await store.quarantine.reports()
