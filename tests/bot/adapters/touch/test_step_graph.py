"""The steps that the page is offered reach every legal play, and no other."""

import random
from collections import Counter

import pytest

from bot.adapters.touch.steps import WHOLE, step_graph
from bot.tables import log
from core import LONG, SHORT, Position, Rules, Variant
from core.dice import ROLLS
from core.games import GAME_SPECS
from core.notation import Notation
from core.position import BAR, OFF
from tests.core.known_answers import CASES, turn_of

PATHS_A_TURN = 6
RULES = {
    "long": LONG,
    "long, fence only at home": LONG.with_options({"fence": "home"}),
    "long, no fence in passing": LONG.with_options({"fence-in-passing": "no"}),
    "short": SHORT,
}
FURTHER = {"fevga": Rules.preset(Variant.FEVGA), "hyper": Rules.preset(Variant.HYPER)}


def moved(position, edge, across):
    """Follow an edge as the page does, knowing no rules."""
    start, _die, end, _next, hit = edge
    mine, theirs = list(position.mine), list(position.theirs)
    assert mine[start]
    mine[start] -= 1
    mine[end] += 1
    if hit:
        theirs[across(end)] -= 1
        theirs[BAR] += 1
    return Position(tuple(mine), tuple(theirs))


def check(turn, across, chance):
    """Check a turn's graph, and give the positions in which its paths end, and its reasons."""
    graph = step_graph(turn, Notation())
    reached, ends, told = {0: (turn.start.position, Counter(turn.roll.dice), [])}, {}, set()
    for number in (waiting := [0]):
        (position, dice, path), node = reached[number], graph["nodes"][number]
        assert node["steps"], "a dead end"
        # Each checker has, for each die, either a step or a reason against it.
        checkers = [point for point in range(OFF + 1, BAR + 1) if position.mine[point]]
        tried = sorted((start, die) for start, die, *_ in node["steps"] + node["stops"])
        assert tried == sorted((point, die) for point in checkers for die in dice)
        told |= {graph["reasons"][reason] for *_, reason in node["stops"]}
        for edge in node["steps"]:
            start, die, end, following, _hit = edge
            assert end == max(start - die, OFF)
            state = moved(position, edge, across), dice - Counter([die]), [*path, (start, end)]
            if following == WHOLE:
                ends.setdefault(state[0], state[2])
            elif following in reached:
                assert reached[following][:2] == state[:2], "two drafts share a node, and differ"
            else:
                reached[following] = state
                waiting.append(following)
    assert len(reached) == len(graph["nodes"])
    assert all(reason.endswith(".") and "{" not in reason for reason in told)
    wandered = [wander(graph, turn, across, chance) for _ in range(PATHS_A_TURN)]
    for position, path in [*ends.items(), *wandered]:
        assert turn.require_whole(turn.follow(log.steps(log.letters(path)))).position == position
    return set(ends), told


def wander(graph, turn, across, chance):
    node, position, path = 0, turn.start.position, []
    while node != WHOLE:
        start, _die, end, node, _hit = edge = chance.choice(graph["nodes"][node]["steps"])
        position = moved(position, edge, across)
        path.append((start, end))
    return position, path


def test_the_paths_end_where_a_brute_force_generator_says():
    chance, checked = random.Random(0), 0
    for case in CASES[::2]:
        if (turn := turn_of(case)).plays:
            ends, _told = check(turn, GAME_SPECS[case["game"]].across, chance)
            assert ends == set(map(Position.parse, case["results"])), case
            checked += 1
    assert checked > 250


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_paths_of_every_turn_of_seeded_games_reach_the_legal_plays_and_no_other(rules):
    chance, across, told = random.Random(1), GAME_SPECS[rules.variant].across, set()
    for _ in range(2):
        position = rules.start
        while position.theirs[OFF] < 15:
            turn = rules.turn(position, chance.choice(ROLLS))
            if turn.plays:
                ends, reasons = check(turn, across, chance)
                assert ends == {play.position for play in turn.plays}
                told |= reasons
                position = chance.choice(turn.plays).position
            position = position.swapped()
    met = ("closed", "all your checkers are home", "farther back")
    for words in (*met, "on the bar" if rules is SHORT else "leave the head"):
        assert any(words in reason for reason in told), words


@pytest.mark.parametrize(
    ("rules", "position", "words"),
    [
        ("long", "24:9,23:1,22:1,21:1,20:1,10:2/24:15", "Six points in a row"),
        ("long, no fence in passing", "24:8,23:2,22:1,21:1,20:1,10:2/24:15", "Six points in a row"),
        ("long", "11:3,10:2,9:2,8:2,7:2,14:4/24:15", None),
        ("long, fence only at home", "24:9,23:2,22:1,21:1,20:1,10:1/24:14,14:1", "is home"),
        ("long", "24:15/24:15", "Only two checkers may leave the head"),
        ("short", "24:1,2:2/12:2,7:1,6:1", "it must be the larger"),
        ("short", "bar:2,13:2/6:2,5:2,4:1,3:2", "on the bar"),
        ("short", "24:1,8:1,2:2/12:2,6:2", "both dice"),
        ("short", "6:1,3:1/bar:1,23:1,21:1", "farther back"),
        ("short", "3:1/23:1", None),
        ("long", "1:1/1:1", None),
        ("fevga", "24:14,15:1/24:15", "No second checker may leave the head"),
        ("fevga", "24:9,23:2,22:1,21:1,20:1,5:1/24:14,5:1", "starting quarter"),
        ("fevga", "24:8,13:2,11:1,10:1,9:1,8:1,7:1/24:15", "leave one of the next six open"),
        ("hyper", "bar:1,5:1/6:2,4:1", "on the bar"),
    ],
)
def test_every_roll_in_a_rare_position(rules, position, words):
    rules, chance, told = (RULES | FURTHER)[rules], random.Random(2), set()
    for roll in ROLLS:
        if (turn := rules.turn(rules.position(position), roll)).plays:
            ends, reasons = check(turn, GAME_SPECS[rules.variant].across, chance)
            assert ends == {play.position for play in turn.plays}
            told |= reasons
    assert words is None or any(words in reason for reason in told), told
