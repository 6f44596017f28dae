"""Decide who meets whom in an event's next round."""

from collections import Counter
from itertools import combinations

from bot.features.tournament.event import ROUND_ROBIN, Encounter, Event, Round, Status
from bot.features.tournament.standings import contenders, scheduled_rounds, tallies

_BYE = -1
# Each of these costs outweighs all that the lesser ones can add up to in a round.
_A_SECOND_BYE = 10**15
_A_REMATCH = 10**12
_AN_EARLIER_MEETING = 10**9
_UNEQUAL_LOSSES = 10**6


def next_round(event: Event) -> Round:
    """Pair the next round. With many players this takes a while, so keep it off the event loop."""
    if event.lives == ROUND_ROBIN and len(event.rounds) < scheduled_rounds(len(event.entrants)):
        pairs = _by_the_schedule(len(event.entrants), len(event.rounds))
    else:
        pairs = _cheapest(event)
    bye = next((max(pair) for pair in pairs if _BYE in pair), None)
    return Round(tuple(_encounter(event, pair) for pair in pairs if _BYE not in pair), bye)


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


def _cheapest(event: Event) -> list[tuple[int, int]]:
    """Pair the contenders at the least cost. A rematch is costly, but may be the only way."""
    import networkx  # It takes 0.2 s to load, and most processes never pair a round.

    players, tally = contenders(event), tallies(event)
    order = {player: place for place, player in enumerate(players)}
    played = (each for round_ in event.rounds for each in round_.encounters if each.score)
    met = Counter(frozenset(each.players) for each in played)

    def cost(one: int, other: int) -> int:
        times = met[frozenset((one, other))]
        unequal = (tally[one].losses - tally[other].losses) ** 2 if event.lives else 0
        # Neighbours in the draw meet, which makes a knock-out the usual bracket.
        apart = (order[one] - order[other]) ** 2
        rematch = _A_REMATCH * bool(times) + _AN_EARLIER_MEETING * times
        return rematch + _UNEQUAL_LOSSES * unequal + apart

    edges = [(one, other, cost(one, other)) for one, other in combinations(players, 2)]
    if len(players) % 2:
        edges += [(_BYE, player, _A_SECOND_BYE * tally[player].byes) for player in players]
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
