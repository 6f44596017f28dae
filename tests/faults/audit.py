"""What must hold after a fault run. Each finding begins with its kind."""

import math
from collections import Counter, defaultdict
from itertools import pairwise

from bot.features.club.careers import tag
from bot.rooms.rooms import OUTSIDE
from bot.tables.storage import past
from bot.tables.table import Stage
from core import Seat
from core.dice import seed_hash
from core.rating import Rating
from tests.fakes import discord_api
from tests.fakes.telegram.server import TOKEN
from tests.faults.moves import audit_moves
from tests.faults.pairings import audit_pairings
from tests.faults.telegram import SECRET

_CLOCK_ACCURACY = 5
"""Seconds: uptime is counted between heartbeats, and a gap of this length still counts."""
_SECRETS = (TOKEN.partition(":")[2], SECRET, discord_api.TOKEN, "interaction.secret")


def audit(evidence):
    checks = (_games, _hashes, _silences, _idlers, _boards, _standings, _careers, _history)
    checks += (audit_pairings, _half_commits, _leftovers, _logs)
    return [finding for check in checks for finding in check(evidence)]


def _games(evidence):
    for game in evidence.games:
        if not (table := evidence.tables.get(game.table)):
            yield f"lost game: {game.host.name}'s {game.words} has no table"
            continue
        if table.timed_out or table.stage in (Stage.UNPLAYED, Stage.UNSEEN):
            yield f"lost on time: {table.id} at turn {table.turn}"
        elif table.stage is not Stage.FINISHED or not game.over:
            yield f"stuck: {table.id} is {table.stage} at turn {table.turn}, seen to {game.turn}"
        yield from audit_moves(game, table)
    asked_for = {game.table for game in (*evidence.games, *evidence.idle_games)}
    for table_id in evidence.tables.keys() - asked_for:
        yield f"applied twice: nobody asked for table {table_id}"


def _hashes(evidence):
    for shown in evidence.hashes - {seed_hash(table.seed) for table in evidence.tables.values()}:
        yield f"changed roll: no table has the seed that {shown} promised"


def _silences(evidence):
    for game in evidence.games:
        for began, ended in pairwise(game.heard_at):
            if _is_too_long(evidence, began, ended):
                yield f"silent: {game.table} had no board for {ended - began:.0f} s"


def _idlers(evidence):
    """Time runs out when it should for those who never move, however the wall clock steps."""
    allowed = evidence.plan.idle_clock
    for game in evidence.idle_games:
        table = evidence.tables.get(game.table)
        if not game.ended_at or not table or table.stage is not Stage.UNPLAYED:
            yield f"spared: {game.table} did not end on time"
        elif (lasted := game.ended_at - game.accepted_at) < allowed - _CLOCK_ACCURACY:
            yield f"lost on time: {game.table} ended after {lasted:.0f} s of {allowed}"
        elif _is_too_long(evidence, game.shown_at + allowed, game.ended_at, since=game.shown_at):
            yield f"spared: {game.table} ended after {lasted:.0f} s of {allowed}"


def _is_too_long(evidence, due, came, since=None):
    """Say whether something came far too late, and no outage explains it."""
    excused = any(began < came and (since or due) < ended for began, ended in evidence.outages)
    return came - due > evidence.plan.longest_silence and not excused


def _boards(evidence):
    for name, (due, shown) in evidence.boards.items():
        if not shown:
            yield f"stale board: {name} has no message"
        elif parts := [part for part in due._fields if getattr(due, part) != getattr(shown, part)]:
            yield f"stale board: {name} differs in its {' and '.join(parts)}"


def _results(evidence):
    """Each person's part in each finished match."""
    for table in evidence.tables.values():
        for seat in Seat if table.stage is Stage.FINISHED else ():
            if not table.person(seat).is_bot:
                yield table, seat, "wins" if seat is table.match.winner else "losses"


def _standings(evidence):
    due = defaultdict(Counter)
    for table, seat, result in _results(evidence):
        if table.rated:
            before, after = table.players[seat].rating or (0, math.inf)
            key = f"{table.room}:{table.terms.rules.variant}:{table.person(seat).id}"
            due[key].update({result: 1, "points": table.match.score[seat], "gain": after - before})
    for name, standing in evidence.standings.items():
        club, season, variant, person = name.split(":", 3)
        total = due.pop(f"{club}:{variant}:{person}", Counter())
        counted = standing.wins, standing.losses, standing.points
        if counted != (total["wins"], total["losses"], total["points"]):
            yield f"miscounted: standing {name} has {counted}, not {dict(total)}"
        elif not math.isclose(standing.rating.value, Rating().value + total["gain"]):
            yield f"miscounted: rating {name} is not the sum of its changes"
        # Nobody here agrees to be listed outside a group.
        listed = person in evidence.indexes.get(f"top:{club}:{season}:{variant}", ())
        if listed == (club == OUTSIDE):
            yield f"miscounted: {name} is {'' if listed else 'not '}on the leaderboard"
    yield from (f"miscounted: there is no standing {name}" for name in due)


def _careers(evidence):
    due, counted = Counter(), Counter()
    for table, seat, result in _results(evidence):
        name = f"{table.room}:{tag(table.person(seat))}"
        due[name, table.terms.rules.variant, bool(table.bot), result] += 1
    for name, career in evidence.careers.items():
        for variant, record in career.records.items():
            for against_bot, score in enumerate((record.score, record.against_bot)):
                for result, count in score._asdict().items():
                    counted[name, variant, bool(against_bot), result] = count
    for key in (due - counted) + (counted - due):
        yield f"miscounted: career {key} has {counted[key]}, not {due[key]}"


def _history(evidence):
    due = defaultdict(set)
    for table in evidence.tables.values():
        for player in table.players if table.ended else ():
            for room in () if player.person.is_bot else (table.room, None):
                due[past(room, player.person)].add(table.id)
    for name in due.keys() | {name for name in evidence.indexes if name.startswith("past:")}:
        if set(evidence.indexes.get(name, ())) != due[name]:
            yield f"miscounted: history {name} does not list its matches"


def _half_commits(evidence):
    for key in evidence.half_commits:
        yield f"half a commit: {key} changed at the second start after a tear"


def _leftovers(evidence):
    yield from (f"set aside: {reason}" for reason in evidence.set_aside.values())
    yield from (f"left over: job {job}" for job in evidence.jobs)
    live = ("live:", "events:live:", "lobby:")
    yield from (f"left over: {name}" for name in evidence.indexes if name.startswith(live))


def _logs(evidence):
    logs = evidence.logs
    if any(secret in logs for secret in _SECRETS):
        yield "leak: a log holds a token or the webhook's secret"
    for table in evidence.tables.values():
        if table.seed in logs:
            yield f"leak: a log holds the seed of {table.id}"
    if crashes := logs.count("Traceback (most recent call last)"):
        yield f"crash: the logs hold {crashes} tracebacks"
