"""Decide who meets whom in an event's next round."""

from collections import Counter
from itertools import combinations, pairwise

from bot.features.tournament.event import ROUND_ROBIN, Encounter, Event, Round, Status
from bot.features.tournament.standings import contenders, tallies

_BYE = -1
# Each of these costs outweighs all that the lesser ones can add up to in a round.
_A_SECOND_BYE = 10**15
_A_REMATCH = 10**12
_AN_EARLIER_MEETING = 10**9
_UNEQUAL_LOSSES = 10**6


def next_round(event: Event) -> Round:
    """Pair the next round. With many players this takes a while, so keep it off the event loop."""
    if event.lives == ROUND_ROBIN and len(event.rounds) < event.scheduled_rounds:
        pairs = _by_the_schedule(len(event.entrants), len(event.rounds))
    else:
        pairs = _cheapest(event) if event.lives > 1 else _by_the_bracket(event)
    byes = tuple(max(pair) for pair in pairs if _BYE in pair)
    return Round(tuple(_encounter(event, pair) for pair in pairs if _BYE not in pair), byes)


def left_after_a_round(players: int) -> int:
    """Count those who survive a knock-out's round: the largest power of two below the players."""
    return 1 << ((players - 1).bit_length() - 1)


def _encounter(event: Event, pair: tuple[int, int]) -> Encounter:
    """Make an encounter. One that a leaver was down for is a walkover from the start."""
    present = [player for player in pair if event.entrants[player].status is Status.IN]
    if len(present) == len(pair):
        return Encounter(pair)
    return Encounter(pair, over=True, winner=present[0] if present else None)


def _by_the_schedule(players: int, number: int) -> list[tuple[int, int]]:
    """Pair by the circle method: one player stands still, and the others move round a place."""
    *moving, still = [*range(players), *[_BYE] * (players % 2)]
    circle = [still, *moving[number:], *moving[:number]]
    return [(circle[at], circle[-1 - at]) for at in range(len(circle) // 2)]


def _by_the_bracket(event: Event) -> list[tuple[int, int]]:
    """Pair neighbours, with so many byes that a power of two is left, and so none comes later."""
    players, tally = contenders(event), tallies(event)
    slots = left_after_a_round(len(players))
    # Spread over the slots, each has one player or two. Those who are alone are due a bye.
    bounds = [len(players) * slot // slots for slot in range(slots + 1)]
    alone = {players[start] for start, end in pairwise(bounds) if end - start == 1}
    by_claim = sorted(players, key=lambda player: (tally[player].byes, player not in alone))
    byes = by_claim[: len(alone)]
    rest = [player for player in players if player not in byes]
    return [*zip(rest[::2], rest[1::2], strict=True), *((_BYE, player) for player in sorted(byes))]


def _cheapest(event: Event) -> list[tuple[int, int]]:
    """Pair the contenders at the least cost. A rematch is costly, but may be the only way."""
    import networkx  # It takes 0.2 s to load, and most processes never pair a round.

    players, tally = contenders(event), tallies(event)
    order = {player: place for place, player in enumerate(players)}
    played = (each for round_ in event.rounds for each in round_.encounters if each.score)
    met = Counter(frozenset(each.players) for each in played)

    def cost(one: int, other: int) -> int:
        times = met[frozenset((one, other))]
        unequal = (tally[one].losses - tally[other].losses) ** 2
        apart = (order[one] - order[other]) ** 2
        rematch = _A_REMATCH * bool(times) + _AN_EARLIER_MEETING * times
        return rematch + _UNEQUAL_LOSSES * unequal + apart

    edges = [(one, other, cost(one, other)) for one, other in combinations(players, 2)]
    if len(players) % 2:
        edges += [(_BYE, player, _A_SECOND_BYE * tally[player].byes) for player in players]
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
