"""The fixtures, and what their data means in words that do not depend on how it is stored."""

import hashlib
import importlib
import re
from pathlib import Path
from typing import NamedTuple

import bot
from bot.app.features import JOBS
from bot.chat.intents import Person
from bot.store.backup import is_data
from bot.store.records import Kind
from core.dice import Run
from tests.fakes.club import ANN, BOB, GROUP

RELEASED = {
    1: "f7fc32ffb59e69ea152df65b728a8dae1ff4361144cefa5a62e122af0c85f3e5",
    2: "7c0e14e81c7e7d8820a5d0568f0f5ac417bb2be8f6806d5bab3b882555a2b774",
}
"""The digest of each released format's files, which never change."""
LEAVER = Person("club:Leo", "Leo")
"""This person has asked to be forgotten."""
READINGS = [
    (ANN, "/top", GROUP),
    (ANN, "/top week", GROUP),
    (ANN, "/season 1", GROUP),
    (ANN, "/stats", GROUP),
    (BOB, "/stats", GROUP),
    (BOB, "/history", GROUP),
]


class Fixture(NamedTuple):
    """The files of one format."""

    backup: Path
    chats: Path
    """What people saw, and the buttons that they may still press."""
    in_full: Path
    """Each record with the defaults that its stored form leaves out."""

    @classmethod
    def of(cls, number):
        endings = "jsonl", "chats.json", "full.jsonl"
        return cls(*(Path(__file__).with_name(f"format-{number}.{end}") for end in endings))

    def digest(self):
        return hashlib.sha256(b"".join(path.read_bytes() for path in self)).hexdigest()


def job_kinds():
    """The name of every kind of job in the code."""
    return set(JOBS)


def kinds():
    """Every kind of record in the code that a backup holds, by name."""
    package, found = Path(bot.__file__).parent, {}
    for path in package.rglob("*.py"):
        if re.search(r"= Kind[(\[]", path.read_text("utf-8")):
            name = ".".join(path.relative_to(package.parent).with_suffix("").parts)
            for value in vars(importlib.import_module(name)).values():
                if isinstance(value, Kind) and is_data(value.key("").encode()):
                    found[value.name] = value
    return found


def records_of(archive):
    """Each one's kind, id and document."""
    return [(*each.key.split(":", 2)[1:], each.string.encode()) for each in archive if each.string]


def in_full(records):
    known = kinds()
    for name, record_id, document in records:
        record = known[name].load(record_id, document)
        yield {f"{name}:{record_id}": known[name]._adapter.dump_python(record, mode="json")}


def facts(table):
    game = table.match.game
    told = {
        "rules": dict(table.terms.rules.options),
        "terms": [table.terms.length, table.terms.clock, table.terms.numbering.name, table.rated],
        "stage": table.stage.name,
        "level": table.bot and table.bot.level.name,
        "score": list(table.match.score),
    }
    if game:
        told["game"] = f"{game.turn.name} {game.position} {game.roll} for {game.stake}"
        if isinstance(game.roll, Run):
            told["run"] = [game.roll.steps, game.roll.inherited]
        told["result"] = game.result and f"{game.result.winner.name} {game.result.win.name}"
    return told


async def figures(club):
    """The numbers that people read, which a change of wording leaves alone."""
    found = []
    for person, command, chat in READINGS:
        assert not await club.say(person, command, chat)
        found.append(" ".join([command, *re.findall(r"\d+", club.last.text)]))
    return found
