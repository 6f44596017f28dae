"""Every claim is checked afresh, by brute force, on pairs of plays from whole games."""

from functools import cache, partial
from itertools import product
from random import Random

import pytest

from bot.engine.clues import blocking, hitting, home_clues
from bot.engine.clues.contrast import Contrast
from bot.engine.reasons import Idea
from core import LONG, SHORT, Roll, Rules, Variant
from core.games import GAME_SPECS
from core.position import BAR, OFF, pips

THROWS = [Roll(*dice) for dice in product(range(1, 7), repeat=2)]
THEIR_ROUTE = [*range(12, 0, -1), *range(24, 12, -1)]
"""On long nardy's board, by the mover's numbers."""
KHACHAPURI, GULBARA, FEVGA, HYPER = map(
    Rules.preset, (Variant.KHACHAPURI, Variant.GULBARA, Variant.FEVGA, Variant.HYPER)
)
HITTING = SHORT, HYPER


def checkers(side):
    return [point for point in range(1, BAR + 1) for _ in range(side[point])]


def opposing(rules, position):
    """The opponent's checkers, by the mover's numbers."""
    theirs = checkers(position.theirs)
    return [25 - p if rules in HITTING else THEIR_ROUTE[24 - p] for p in theirs]


@cache
def plays(rules, position, roll):
    return rules.plays(position, roll)


def goes_through(rules, position, roll):
    assert rules is not GULBARA or roll == Roll(6, 6) or not roll.is_double, "it may run on"
    found = plays(rules, position, roll)
    return any(not play.dice or play.position.mine[OFF] == 15 for play in found)


def in_full(rules, position):
    return sum(goes_through(rules, position, roll) for roll in THROWS)


def answers(rules, position, roll):
    return [play.position.theirs for play in plays(rules, position.swapped(), roll)]


def shots(rules, position):
    on_bar = position.mine[BAR]
    replies = (answers(rules, position, roll) for roll in THROWS)
    return sum(any(side[BAR] > on_bar for side in sides) for sides in replies)


def blots(rules, position):
    sides = [side for roll in THROWS for side in answers(rules, position, roll)]
    return sum(any(side[p] < position.mine[p] for side in sides) for p in range(1, 25))


def can_take_three(position):
    """Whether opposing checkers can be handed out to three points in a row of 23 to 18."""
    coming = sorted(THEIR_ROUTE.index(point) for point in opposing(LONG, position))
    rows = [(top, top - 1, top - 2) for top in range(20, 24)]
    return any(
        all(
            not position.mine[point] and start <= THEIR_ROUTE.index(point)
            for point, start in zip(row, coming, strict=False)
        )
        for row in rows
        if len(coming) > 2
    )


def aimed_at(position):
    taken = {*checkers(position.mine), *opposing(LONG, position)}
    reached = {point - die for point in checkers(position.mine) for die in range(1, 7)}
    return len(reached & set(range(6, 12)) - taken)


def back(position, nearest):
    return sum(point >= nearest for point in checkers(position.mine))


def is_true(reason, rules, before, better, other):
    idea, points, figures, kept = reason
    at = points[0] if points else None
    least = 2 if rules in HITTING else 1
    route = list(range(25)) if rules in HITTING else THEIR_ROUTE
    opponents = opposing(rules, better)

    def counts(count, sign):
        return figures == (count(better), count(other)) and sign * (figures[0] - figures[1]) > 0

    def only_better_holds(*points):
        held = [all(p.mine[n] >= least for n in points) for p in (before, better, other)]
        return held == [kept, True, False]

    def in_the_way(point):
        return any(p < 25 and route.index(p) < route.index(point) for p in opponents)

    def row():
        span = route[route.index(at) : route.index(points[1]) + 1]
        return len(span) == figures[0] >= 3 and only_better_holds(*span) and in_the_way(at)

    def straggler():
        rest = [point for point in checkers(other.mine) if point != at]
        return at - max(rest) == figures[0] > 0 and max(checkers(better.mine)) < at

    hit = {p for p in opposing(rules, before) if p} - set(opponents)
    more_hits = better.theirs[BAR] > other.theirs[BAR]
    lead = pips(better.theirs) - pips(better.mine)
    contact = rules.in_contact(better), rules.in_contact(other)
    off_head = before.mine[24] - better.mine[24]
    # In Fevga nothing else may move until the first checker is past the other head.
    can_stay = rules is not FEVGA or better.mine[OFF] or min(checkers(better.mine)) < 12
    claims = {
        Idea.HEAD: lambda: rules is LONG and off_head and other.mine[24] > better.mine[24] > 0,
        Idea.LAST_FROM_HEAD: lambda: off_head and other.mine[24] > better.mine[24] == 0,
        Idea.GUARD_HEAD: lambda: (
            can_stay
            and only_better_holds(at)
            and can_take_three(other)
            and not can_take_three(better)
        ),
        Idea.WAY_OUT: lambda: (
            can_stay and only_better_holds(at) and better.mine[24] and at + figures[0] == 24
        ),
        Idea.BLOCK_HEAD: lambda: (
            only_better_holds(at) and 12 in opponents and route[figures[0]] == at
        ),
        Idea.AIM: lambda: counts(aimed_at, 1),
        Idea.LANDING: lambda: (
            can_stay and only_better_holds(at) and 12 < at < 19 and max(checkers(better.mine)) > at
        ),
        Idea.STRAGGLER: straggler,
        Idea.KEEP_MOVING: lambda: counts(partial(in_full, rules), 1),
        Idea.DOUBLES: lambda: (
            [goes_through(rules, p, Roll(*figures * 2)) for p in (better, other)] == [True, False]
        ),
        Idea.SQUEEZE: lambda: counts(lambda p: 36 - in_full(rules, p.swapped()), 1),
        Idea.SPREAD: lambda: counts(lambda p: len(set(checkers(p.mine))), 1),
        Idea.HIT: lambda: (
            hit == {at}
            and figures == (pips(better.theirs) - pips(before.theirs),)
            and pips(better.theirs) > pips(other.theirs)
        ),
        Idea.HIT_IN_HOME: lambda: hit == {at} and more_hits,
        Idea.HIT_TWO: lambda: hit == set(points) and more_hits and figures == (opponents.count(0),),
        Idea.SHOTS: lambda: counts(partial(shots, rules), -1),
        Idea.BLOTS: lambda: counts(partial(blots, rules), -1),
        Idea.HOME_BOARD: lambda: only_better_holds(at) and at <= 6,
        Idea.BLOCK: lambda: only_better_holds(at) and min(opponents) <= 6 < at,
        Idea.ANCHOR: lambda: only_better_holds(at) and at > 18,
        Idea.RUN: lambda: (
            better.mine[at] < before.mine[at]
            and back(better, 19) < back(before, 19)
            and back(better, 18) < back(other, 18)
        ),
        Idea.SPLIT: lambda: (
            checkers(better.mine)[-2:] == sorted(set(points))
            and checkers(other.mine)[-2:] == [24, 24]
        ),
        Idea.STAY_BACK: lambda: (
            contact == (True, False) and figures == (-lead,) and at == max(checkers(better.mine))
        ),
        Idea.RACE: lambda: contact == (False, True) and figures == (lead,),
        Idea.IN_PLAY: lambda: at <= 2 and other.mine[at] > before.mine[at] >= better.mine[at],
        Idea.ROW: row,
        Idea.WIN: lambda: not checkers(better.mine) and checkers(other.mine),
        Idea.SAVE: lambda: better.mine[OFF] > other.mine[OFF] == 0,
        Idea.STAY_OUT: lambda: (
            max(checkers(other.mine)) <= 6 < max(checkers(better.mine)) < 19 and not other.mine[OFF]
        ),
        Idea.BEAR_OFF: lambda: counts(lambda p: p.mine[OFF] - before.mine[OFF], 1),
        Idea.BRING_HOME: lambda: counts(lambda p: sum(n > 6 for n in checkers(p.mine)), -1),
        Idea.NO_WASTE: lambda: counts(lambda p: sum(max(0, n - 6) for n in checkers(p.mine)), -1),
        Idea.FILL_GAP: lambda: at <= 6 and better.mine[at] > other.mine[at] == 0,
    }
    return claims[idea]()


def contrasts(rules, seed):
    """Two plays of each turn of a game played at random, each way round."""
    random, position = Random(seed), rules.start
    while position.theirs[OFF] < GAME_SPECS[rules.variant].checkers:
        results = [play.position for play in rules.plays(position, random.choice(THROWS))]
        if len(results) > 1:
            one, two = random.sample(results, 2)
            yield from (Contrast(rules, position, one, two), Contrast(rules, position, two, one))
        position = random.choice(results or [position]).swapped()


@pytest.mark.parametrize(
    ("rules", "game", "games", "kinds"),
    [
        (LONG, blocking, 3, 17),
        (SHORT, hitting, 2, 15),
        (KHACHAPURI, blocking, 2, 12),
        (GULBARA, blocking, 2, 13),
        (FEVGA, blocking, 1, 13),
        (HYPER, hitting, 6, 8),
    ],
    ids=list(Variant),
)
def test_every_claim_is_true_of_the_two_positions(rules, game, games, kinds):
    seen = set()
    for seed in range(games):
        for contrast in contrasts(rules, seed):
            in_contact = rules.in_contact(contrast.before)
            for _, reason in [*home_clues(contrast), *(game.clues(contrast) if in_contact else ())]:
                assert is_true(reason, *contrast), (reason, *map(str, contrast[1:]))
                seen.add(reason.idea)
        plays.cache_clear()
    assert len(seen) >= kinds
    if rules is HYPER:
        assert not seen & {Idea.HOME_BOARD, Idea.BLOCK, Idea.ANCHOR, Idea.SPLIT, Idea.IN_PLAY}
