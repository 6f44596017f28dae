from dataclasses import dataclass

import pytest

from bot.app.doctor.storage import checkup
from bot.base.settings import Settings
from bot.store.records import Kind, NewerData, UnreadableRecord
from tests.fakes.backups import backup_of, restore_to


@dataclass(frozen=True)
class Wallet:
    owners: tuple[str, ...]
    cents: int = 0


def coins_to_cents(data):
    data["cents"] = 100 * data.pop("coins", 0)
    return data


def owner_to_owners(data):
    data["owners"] = [data.pop("owner")]
    return data


WALLET = Kind("wallet", Wallet, upgrades=[coins_to_cents, owner_to_owners])
ANNS = Wallet(("Ann",), 300)
DOCUMENTS = {
    "1": b'{"v":1,"data":{"owner":"Ann","coins":3}}',
    "2": b'{"v":2,"data":{"owner":"Ann","cents":300}}',
    "3": b'{"v":3,"data":{"owners":["Ann"],"cents":300}}',
}


@pytest.fixture
async def wallets(store):
    await store._redis.mset({WALLET.key(name): each for name, each in DOCUMENTS.items()})


async def stored(store):
    return {name: await store._redis.get(WALLET.key(name)) for name in DOCUMENTS}


def test_the_version_follows_from_the_upgrades():
    assert Kind("count", int).dump(7) == b'{"v":1,"data":7}'
    assert WALLET.dump(ANNS) == DOCUMENTS["3"]


async def test_every_version_reads_alike_and_a_read_changes_nothing(store, wallets):
    assert [await store.get(WALLET, name) for name in DOCUMENTS] == [ANNS] * 3
    assert await stored(store) == DOCUMENTS


async def test_an_old_record_is_saved_in_the_newest_version(store, wallets):
    async def rewrite(tx):
        for name in DOCUMENTS:
            tx.put(WALLET, name, await tx.need(WALLET, name))

    await store.transact(rewrite)
    assert set((await stored(store)).values()) == {DOCUMENTS["3"]}


async def test_old_records_come_through_a_backup_and_do_not_trouble_the_doctor(
    store, redis_url, wallets
):
    backup = await backup_of(redis_url)
    await store._redis.flushall()
    await restore_to(redis_url, backup)
    assert [await store.get(WALLET, name) for name in DOCUMENTS] == [ANNS] * 3
    levels = {found.subject: found.level for found in await checkup(Settings(redis_url=redis_url))}
    assert levels["Stored data"] == levels["Set aside"] == "ok"


def test_a_newer_version_is_refused():
    with pytest.raises(NewerData, match="nardy:wallet:a has version 4"):
        WALLET.load("a", b'{"v":4,"data":{"owners":["Ann"]}}')


@pytest.mark.parametrize(
    "document",
    [
        b'{"v":0,"data":{"owner":"secret"}}',
        b'{"v":1,"data":{"secret":1}}',
        b'{"v":1,"data":"secret"}',
        b'{"v":1,"data":{"owner":"secret"',
        b'{"v":2,"data":{"owner":"Ann","cents":"secret"}}',
        b'{"v":2}',
    ],
)
def test_an_old_record_that_cannot_be_upgraded_is_damaged_and_is_not_quoted(document):
    with pytest.raises(UnreadableRecord, match=r"^nardy:wallet:a is damaged$") as caught:
        WALLET.load("a", document)
    assert caught.value.__context__ is None
