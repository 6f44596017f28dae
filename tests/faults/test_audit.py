from collections import Counter
from copy import copy
from dataclasses import replace

from bot.adapters.telegram import Telegram
from bot.app.features import MENU
from bot.app.serve import serve
from bot.chat.buttons import Verb
from tests.fakes.idle import idle
from tests.fakes.telegram.host import running, settings
from tests.fakes.telegram.server import TOKEN
from tests.faults.audit import audit
from tests.faults.evidence import gather
from tests.faults.hall import Hall
from tests.faults.plan import Plan
from tests.faults.telegram import UnrulyApi


async def one_calm_game(store, url, folder):
    plan, counts = Plan(games=1, at_once=1, polling=True), Counter()
    async with UnrulyApi(plan, counts).serving() as api:
        hall = Hall(api, plan, counts)
        async with running(serve(store, [Telegram(settings(api), store, MENU)])):
            await hall.play()
            await idle(store)
        return await gather(url, hall, api, folder)


def tamperings(evidence):
    """The kind of finding that each must give, and what it changes."""
    [game], [table] = evidence.games, evidence.tables.values()
    [(board, (due, shown))] = evidence.boards.items()
    name, standing = next(iter(evidence.standings.items()))
    echoed = [each for each in game.presses if each.tap.verb == Verb.DRAFT and each.acknowledged]
    last = [each for each in echoed if each.toast][-1]

    def stored(**changes):
        return {"tables": {table.id: replace(table, **changes)}}

    def remembered(**changes):
        vars(other := copy(game)).update(changes)
        return {"games": [other]}

    yield "lost game", {"tables": {}}
    yield "lost move", stored(log=" ".join(table.log.split()[: last.tap.turn]))
    yield "no replay", stored(match=replace(table.match, score=(9, 9)))
    yield "changed roll", stored(salt="another")
    yield "lost on time", stored(timed_out=True)
    yield "changed roll", remembered(rolls={(2, "6-6"), (2, "1-1")})
    yield "applied twice", remembered(presses=[*game.presses, replace(last, id="again")])
    yield "applied twice", remembered(presses=[])
    yield "wrong player", remembered(presses=[*game.presses, replace(last, by="Nobody")])
    yield "stuck", remembered(over=False)
    yield "stale board", {"boards": {board: (due, shown._replace(buttons=[]))}}
    yield "miscounted", {"standings": evidence.standings | {name: replace(standing, wins=2)}}
    yield "miscounted", {"careers": {}}
    yield "miscounted", {"indexes": {k: v for k, v in evidence.indexes.items() if "past" not in k}}
    yield "left over", {"jobs": ["paint:1"]}
    yield "set aside", {"set_aside": {"paint:1": "it failed"}}
    yield "leak", {"logs": table.seed}
    yield "leak", {"logs": TOKEN}
    yield "crash", {"logs": "Traceback (most recent call last):"}


async def test_the_audit_passes_a_sound_game_and_catches_each_tampering(store, redis_url, tmp_path):
    evidence = await one_calm_game(store, redis_url, tmp_path)
    assert audit(evidence) == []
    for kind, changes in tamperings(evidence):
        findings = audit(replace(evidence, **changes))
        assert kind in {finding.partition(":")[0] for finding in findings}, (kind, changes.keys())
