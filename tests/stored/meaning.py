"""What the stored data means, in words that do not depend on how it is stored."""

import importlib
import re
from pathlib import Path

import bot
from bot.chat.intents import Person
from bot.store.backup import is_data
from bot.store.records import FORMAT, Kind
from tests.fakes.club import ANN, BOB, GROUP

BACKUP = Path(__file__).with_name(f"format-{FORMAT}.jsonl")
CHATS = BACKUP.with_suffix(".chats.json")
IN_FULL = BACKUP.with_suffix(".full.jsonl")
"""Each record with the defaults that its stored form leaves out."""
LEAVER = Person("club:Leo", "Leo")
"""Has asked to be forgotten."""
READINGS = [
    (ANN, "/top", GROUP),
    (ANN, "/top week", GROUP),
    (ANN, "/season 1", GROUP),
    (ANN, "/stats", GROUP),
    (BOB, "/stats", GROUP),
    (BOB, "/history", GROUP),
]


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
        told["result"] = game.result and f"{game.result.winner.name} {game.result.win.name}"
    return told


async def figures(club):
    """The numbers that people read, which a change of wording leaves alone."""
    found = []
    for person, command, chat in READINGS:
        assert not await club.say(person, command, chat)
        found.append(" ".join([command, *re.findall(r"\d+", club.last.text)]))
    return found
