from collections import Counter
from copy import copy
from dataclasses import replace
from types import SimpleNamespace

from bot.adapters.telegram import Telegram
from bot.app.features import MENU
from bot.app.serve import serve
from bot.chat.buttons import Verb
from bot.features.tournament.event import ROUND_ROBIN, Phase
from bot.rooms.rooms import titles
from bot.tables import log
from bot.tables.pairing import Outcome
from bot.tables.table import LOBBY, Stage
from core import Move
from core.dice import seed_hash
from tests.fakes import discord_api
from tests.fakes.idle import idle
from tests.fakes.telegram.host import running, settings
from tests.fakes.telegram.server import TOKEN
from tests.faults.audit import audit
from tests.faults.evidence import gather, hurry_deadlines
from tests.faults.hall import Hall
from tests.faults.launcher import brief_pairings
from tests.faults.plan import Plan
from tests.faults.telegram import UnrulyTelegram


async def calm_run(store, url, folder, plan):
    counts = Counter()
    async with UnrulyTelegram(plan, counts).serving() as api:
        hall = Hall([api], plan, counts)
        async with running(serve(store, [Telegram(settings(api), store, MENU)])):
            await hall.play()
            await hurry_deadlines(store._redis)
            await idle(store)
        return await gather(url, hall, folder)


def tamperings(evidence):
    """The kind of finding that each must give, or None for no finding, and what it changes."""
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

    def left_idle(lasted, stage=Stage.UNPLAYED):
        times = SimpleNamespace(table="idle", accepted_at=1000, shown_at=1001)
        times.ended_at = lasted and 1000 + lasted
        unplayed = replace(table, id="idle", stage=stage, ended=0)
        return {"idle_games": [times], "tables": evidence.tables | {"idle": unplayed}}

    yield None, left_idle(62)
    yield "lost on time", left_idle(30)
    yield "spared", left_idle(160)
    yield "spared", left_idle(None)
    yield "spared", left_idle(62, Stage.UNSEEN)
    yield None, left_idle(160) | {"outages": [(1010, 1085)]}
    yield "silent", remembered(heard_at=[0, 1, 97, 98]) | {"outages": [(200, 275)]}
    yield None, remembered(heard_at=[0, 1, 97, 98]) | {"outages": [(10, 85)]}
    yield "half a commit", {"half_commits": ["nardy:table:1"]}
    yield "lost game", {"tables": {}}
    yield "lost move", stored(log=" ".join(table.log.split()[: last.tap.turn]))
    yield "no replay", stored(match=replace(table.match, score=(9, 9)))
    yield "changed roll", stored(salt="another")
    yield "lost on time", stored(timed_out=True)
    yield "changed roll", remembered(rolls={(2, "6-6"), (2, "1-1")})
    yield "changed roll", remembered(promises=game.promises | {"0" * 32})
    yield "changed roll", remembered(promises=set())
    yield None, {"hashes": {seed_hash(table.seed)}}
    yield "changed roll", {"hashes": {seed_hash("0" * 64)}}
    yield "applied twice", remembered(presses=[*game.presses, replace(last, id="again")])
    yield "applied twice", remembered(presses=[])
    yield "wrong player", remembered(presses=[*game.presses, replace(last, by="Nobody")])
    stray = replace(last, tap=last.tap._replace(detail=log.word(Move(((24, 1),)))))
    yield "changed turn", remembered(presses=[*game.presses, stray])
    yield "stuck", remembered(over=False)
    yield "stale board", {"boards": {board: (due, shown._replace(buttons=[]))}}
    yield "miscounted", {"standings": evidence.standings | {name: replace(standing, wins=2)}}
    yield "miscounted", {"careers": {}}
    yield "miscounted", {"indexes": {k: v for k, v in evidence.indexes.items() if "past" not in k}}
    yield "left over", {"jobs": ["paint:1"]}
    yield "set aside", {"set_aside": {"paint:1": "it failed"}}
    yield "leak", {"logs": table.seed}
    yield "leak", {"logs": TOKEN}
    yield "leak", {"logs": discord_api.TOKEN}
    yield "leak", {"logs": "PATCH /webhooks/1/interaction.secret.7/messages/@original"}
    yield "crash", {"logs": "Traceback (most recent call last):"}


def tamperings_with_pairings(evidence):
    [evening], [event] = evidence.evenings, evidence.events.values()
    first, final = event.rounds
    [opener], [decider] = first.encounters, final.encounters
    [found] = (each for each in evidence.pairings.values() if each.table.origin.kind == LOBBY)
    champion, runner_up = (
        event.entrants[at].person for at in (decider.winner, sum(decider.players) - decider.winner)
    )
    own, others = (titles(event.card.room, person) for person in (champion, runner_up))

    def stored(**changes):
        return {"events": {event.id: replace(event, **changes)}}

    def with_final(*encounters):
        return stored(rounds=(first, replace(final, encounters=encounters)))

    def paired(key, like=None, **changes):
        pairing = replace(evidence.pairings[like or key], **changes)
        return {"pairings": evidence.pairings | {key: pairing}}

    def without(field, key):
        return {field: {k: v for k, v in getattr(evidence, field).items() if k != key}}

    def announced(*people):
        names = {person.name for person in people}
        return {"evenings": [SimpleNamespace(id=event.id, people=evening.people, champions=names)]}

    def only_one_told():
        vars(other := copy(evidence.games[0])).update(told={other.host.name: None})
        return {"games": [other, *evidence.games[1:]]}

    late = replace(evidence.tables[opener.table], ended=evidence.tables[decider.table].ended + 10)
    yield "lost pairing", without("pairings", opener.table)
    yield "lost pairing", paired(found.table.id, outcome=Outcome.MISSED)
    yield "lost pairing", only_one_told()
    yield "lost pairing", {"searches": dict.fromkeys(evidence.searches, 2)}
    yield "doubled pairing", paired("another", like=opener.table)
    yield "paired twice", {"searches": dict.fromkeys(evidence.searches, 0)}
    yield "paired twice", paired("another", like=found.table.id)
    yield "paired twice", {"tables": evidence.tables | {late.id: late}}
    yield "paired twice", stored(rounds=(replace(first, byes=opener.players[:1]), final))
    yield "lost result", with_final(replace(decider, score=None))
    yield "lost result", with_final(replace(decider, winner=event.place_of(runner_up)))
    yield "doubled result", stored(rounds=(first, final, final))
    yield "lost title", without("indexes", own)
    yield "lost title", announced()
    yield "doubled title", {"indexes": evidence.indexes | {others: [event.id]}}
    yield "doubled title", announced(champion, runner_up)
    yield "wrong champion", announced(runner_up)
    yield "wrong champion", stored(lives=2)
    yield "wrong champion", stored(lives=ROUND_ROBIN)
    yield "stuck", stored(phase=Phase.RUNNING)
    yield "stuck", {"events": {}}
    yield "applied twice", {"events": evidence.events | {"another": event}}
    yield "miscounted", stored(entrants=(*event.entrants, event.entrants[0]))
    yield "left over", {"indexes": evidence.indexes | {"lobby:short": ["a search"]}}


def check_each(evidence, tampered):
    assert audit(evidence) == []
    for kind, changes in tampered(evidence):
        findings = audit(replace(evidence, **changes))
        kinds = {finding.partition(":")[0] for finding in findings}
        assert kind in (kinds or {None}), (kind, findings, changes.keys())


async def test_the_audit_passes_a_sound_game_and_catches_each_tampering(store, redis_url, tmp_path):
    plan = Plan(games=1, at_once=1, evenings=0, seekers=0, polling=True)
    check_each(await calm_run(store, redis_url, tmp_path, plan), tamperings)


async def test_it_does_the_same_for_an_event_and_the_lobby(store, redis_url, tmp_path):
    plan = Plan(games=0, at_once=0, evenings=1, seekers=2, brief_pairings=True, polling=True)
    with brief_pairings(plan):
        check_each(await calm_run(store, redis_url, tmp_path, plan), tamperings_with_pairings)
