"""Tournaments and the lobby against their tables, and against what their people were told."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise

from bot.features.tournament.event import Phase
from bot.rooms.rooms import titles
from bot.tables.pairing import Outcome
from bot.tables.table import LOBBY
from tests.faults.events import PairedGame

_CLOCKS_DIFFER_BY = 2
"""Seconds, between two processes after the wall clock has stepped."""


def audit_pairings(evidence):
    for check in (_pairings, _one_at_a_time, _lobby, _events, _titles):
        yield from check(evidence)


def _pairings(evidence):
    games = {game.table: game for game in evidence.games if isinstance(game, PairedGame)}
    for table_id in games.keys() | evidence.pairings.keys():
        pairing, game = evidence.pairings.get(table_id), games.get(table_id)
        if not pairing or pairing.outcome is not Outcome.BEGUN:
            yield f"lost pairing: {table_id} is {pairing and pairing.outcome}, though both came"
        elif not game or set(game.told) != _names(pairing.table.players):
            yield f"lost pairing: not both players of {table_id} were told of it"


def _one_at_a_time(evidence):
    spans = defaultdict(list)
    for table_id, pairing in evidence.pairings.items():
        table = evidence.tables.get(table_id)
        for name in _names(pairing.table.players):
            spans[name].append((pairing.table.created, (table and table.ended) or float("inf")))
    for name, own in spans.items():
        for (_, ended), (began, _) in pairwise(sorted(own)):
            if began < ended - _CLOCKS_DIFFER_BY:
                yield f"paired twice: {name} got an opponent while they had one"


def _lobby(evidence):
    tables = (each.table for each in evidence.pairings.values() if each.table.origin.kind == LOBBY)
    found = Counter(name for table in tables for name in _names(table.players))
    for name in found.keys() | evidence.searches.keys():
        if found[name] != (asked := evidence.searches.get(name, 0)):
            kind = "paired twice" if found[name] > asked else "lost pairing"
            yield f"{kind}: {name} looked {asked} times, and got {found[name]} opponents"


def _events(evidence):
    for event_id in evidence.events.keys() - {evening.id for evening in evidence.evenings}:
        yield f"applied twice: nobody asked for event {event_id}"
    for evening in evidence.evenings:
        event = evidence.events.get(evening.id)
        if not event or event.phase is not Phase.FINISHED:
            yield f"stuck: {evening.people[0].name}'s event is {event and event.phase}"
            continue
        entered = sorted(entrant.person.name for entrant in event.entrants)
        if entered != sorted(person.name for person in evening.people):
            yield f"miscounted: event {event.id} has the entrants {entered}"
        yield from _rounds(evidence, event)
        yield from _results(evidence, event)
        yield from _champion(evidence, evening, event)


def _rounds(evidence, event):
    for number, round_ in enumerate(event.rounds, 1):
        players = [*round_.byes, *(player for each in round_.encounters for player in each.players)]
        if len(set(players)) < len(players):
            yield f"paired twice: round {number} of {event.id} has a player twice"
    listed = Counter(each.table for round_ in event.rounds for each in round_.encounters)
    made = Counter(key for key, p in evidence.pairings.items() if p.table.origin.id == event.id)
    for table_id in made - listed:
        yield f"doubled pairing: {table_id} is in no round of {event.id}"
    for table_id in listed - made:
        kind = "doubled result" if made[table_id] else "lost pairing"
        yield f"{kind}: {event.id} lists {table_id} more often than it was paired"


def _results(evidence, event):
    for each in (each for round_ in event.rounds for each in round_.encounters):
        if table := evidence.tables.get(each.table):
            winner = None if each.winner is None else event.entrants[each.winner].person.name
            if (winner, each.score) != (_winner(table), tuple(table.match.score)):
                yield f"lost result: {event.id} has {winner} {each.score} for {table.id}"


def _champion(evidence, evening, event):
    if len(evening.champions) != 1:
        kind = "doubled title" if evening.champions else "lost title"
        yield f"{kind}: {event.id} announced {sorted(evening.champions)}"
    elif not evening.champions <= (due := _deserving(evidence, event)):
        yield f"wrong champion: {event.id} announced {evening.champions}, and not {due}"


def _deserving(evidence, event):
    """Work out from the tables alone who can be its champion."""
    tables = [each for each in evidence.tables.values() if each.origin.id == event.id]
    names = _names(event.entrants)
    if event.lives:
        losses = Counter(name for t in tables for name in _names(t.players) - {_winner(t)})
        left = {name for name in names if losses[name] != event.lives}
        return left if len(left) == 1 and losses[min(left)] < event.lives else set()
    # A round robin has each pair once. Whatever follows is a play-off.
    pairs = set(map(frozenset, combinations(names, 2)))
    tables.sort(key=lambda table: table.created)
    scheduled, play_off = tables[: len(pairs)], tables[len(pairs) :]
    if {frozenset(_names(table.players)) for table in scheduled} != pairs:
        return set()
    wins = Counter(map(_winner, scheduled))
    best = {name for name in names if wins[name] == max(wins.values())}
    return best & set(map(_winner, play_off[-1:])) if play_off else best


def _titles(evidence):
    due = set()
    for evening in evidence.evenings:
        event = evidence.events.get(evening.id)
        for entrant in event.entrants if event else ():
            if entrant.person.name in evening.champions:
                due.add((titles(event.card.room, entrant.person), event.id))
    indexes = (name for name in evidence.indexes if name.startswith("titles:"))
    held = {(name, event_id) for name in indexes for event_id in evidence.indexes[name]}
    yield from (f"lost title: {name} lacks {event_id}" for name, event_id in due - held)
    yield from (f"doubled title: {name} has {event_id}" for name, event_id in held - due)


def _names(seated):
    return {each.person.name for each in seated}


def _winner(table):
    return None if table.match.winner is None else table.person(table.match.winner).name
