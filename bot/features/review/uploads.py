"""Keep the files that were sent for review: each person's last few, and none that was refused."""

import base64

from bot.chat.intents import Person
from bot.features.review.study import KEPT_FOR, STUDY, drop
from bot.store.records import Kind
from bot.store.store import Store
from bot.store.transaction import Transaction

MOST_KEPT = 5

UPLOAD = Kind("upload", str)
"""This holds a file's bytes, as base64, under its study's id."""


async def keep(
    store: Store, tx: Transaction, sender: Person, study_id: str, content: bytes
) -> None:
    """Store a file, and drop the sender's oldest. What was reviewed of that one stays."""
    kept, reader = 1, store.reader()
    for earlier in await store.ranked(_index(sender)):
        study = await reader.get(STUDY, earlier)
        if study and not study.refused and kept < MOST_KEPT:
            kept += 1
        else:
            _drop(tx, sender, earlier)
    tx.put(UPLOAD, study_id, base64.b64encode(content).decode(), KEPT_FOR)
    tx.rank(_index(sender), study_id, tx.now, KEPT_FOR)


async def read(store: Store, study_id: str) -> bytes | None:
    upload = await store.get(UPLOAD, study_id)
    return None if upload is None else base64.b64decode(upload)


async def note_review(tx: Transaction, person: Person, study_id: str) -> None:
    """List a file's review in a private chat for `/forget`, as it may outlast the file."""
    await tx.rank_recent(_reviews(person), study_id, tx.now, KEPT_FOR)


async def forget(store: Store, tx: Transaction, person: Person) -> None:
    for study_id in await store.ranked(_index(person)):
        _drop(tx, person, study_id)
    for study_id in await store.ranked(_reviews(person)):
        tx.unrank(_reviews(person), study_id)
        if study := await tx.get(STUDY, study_id):
            drop(tx, study)


def _drop(tx: Transaction, sender: Person, study_id: str) -> None:
    tx.drop(UPLOAD, study_id)
    tx.unrank(_index(sender), study_id)


def _index(sender: Person) -> str:
    return f"uploads:{sender.id}"


def _reviews(person: Person) -> str:
    return f"file-reviews:{person.id}"
