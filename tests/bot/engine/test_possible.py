"""No evaluator gives a chance to a result that cannot happen."""

from functools import cache
from random import Random

import pytest

from bot.engine import advice, heuristic, judge, player
from bot.engine.bearoff import WithBearoff, bearoff_chances, both_home
from bot.engine.engines import engines
from bot.engine.evaluator import pack
from bot.engine.heuristic import HeuristicEvaluator
from bot.engine.levels import Level
from bot.engine.net import WEIGHTS, Net, load_layers
from bot.engine.possible import possible_results
from bot.engine.recorded_turns import RecordedTurn
from bot.engine.review import examine
from bot.engine.search import NO_DEADLINE, RankRequest, Search, points_payoff
from core import LONG, SHORT, Cube, Move, Position, Resign, Roll, Seat, Verdict, Win
from core.dice import ROLLS
from core.games import GAME_SPECS
from core.position import pips
from tests.bot.engine.positions import positions
from tests.bot.engine.rare_positions import RESULTS, impossible, reachable, scattered, seeded
from tests.bot.engine.situations import situation

BOTH = pytest.mark.parametrize("rules", [LONG, SHORT], ids=["long", "short"])
EVERY_SCORING = pytest.mark.parametrize(
    "rules",
    [
        pytest.param(rules.with_options({"scoring": scoring}), id=f"{rules.variant}-{scoring}")
        for rules in (LONG, SHORT)
        for scoring in ("traditional", "tournament")
    ],
)
BORNE_OFF = "18:1/18:1,5:2,4:2,3:3,2:2,1:2"


def evaluators(rules):
    net = Net(load_layers(WEIGHTS / f"{rules.variant}.npz"), rules.variant, rules.scoring)
    return [*engines(rules), net, HeuristicEvaluator(GAME_SPECS[rules.variant])]


@cache
def varied(game):
    """Rare positions, those of whole games, and finished games, from both sides."""
    rare = seeded(game, 300)
    finished = [Position.parse(f"-/{str(position).split('/')[1]}") for position in rare[:30]]
    return [view for one in rare + positions(game) + finished for view in (one, one.swapped())]


@cache
def endings(game):
    """Positions that are sure to end within two turns, each with all that can come of it."""
    found = seeded(
        game,
        27,
        mine=lambda random: scattered(random, random.randint(1, 2), random.randint(1, 2), 1),
        theirs=lambda random: scattered(random, 15, random.choice([2, 6, 7, 9, 13, 19, 24]), 1),
    )
    views = [view for position in found for view in (position, position.swapped())]
    return {view: results for view in views if (results := reachable(game, view, 2))}


def game_of(rules):
    return LONG if rules.variant is LONG.variant else SHORT


def check(rows, found, ruled_out):
    for row, position, results in zip(rows, found, ruled_out, strict=True):
        assert row.min() >= 0, str(position)
        assert abs(row.sum() - 1) < 1e-5, str(position)
        assert not [result for result in results if row[RESULTS.index(result)]], str(position)


@EVERY_SCORING
def test_every_evaluators_chances_sum_to_one_and_are_zero_for_impossible_results(rules):
    found = varied(game_of(rules))
    ruled_out = [impossible(game_of(rules), position) for position in found]
    for evaluator in evaluators(rules):
        check(evaluator.chances(pack(found)), found, ruled_out)


def test_the_tables_chances_sum_to_one_and_are_zero_for_impossible_results():
    found = [position for position in varied(LONG) if both_home(pack([position]))[0]]
    assert len(found) > 100
    check(bearoff_chances(pack(found)), found, [impossible(LONG, position) for position in found])


def test_a_home_board_may_miss_its_first_checker_twice():
    # With 5-4 and then 4-3, nothing comes off the 6 point.
    assert bearoff_chances(pack([Position.parse("1:5/6:15")]))[
        0, RESULTS.index((True, Win.HOME_MARS))
    ]


@EVERY_SCORING
def test_no_evaluator_expects_a_result_that_no_rolls_and_plays_can_bring(rules):
    found = endings(game_of(rules))
    assert len(found) > 30
    ruled_out = [set(RESULTS) - results for results in found.values()]
    for evaluator in evaluators(rules):
        check(evaluator.chances(pack(list(found))), found, ruled_out)


@EVERY_SCORING
@pytest.mark.parametrize(("depth", "count"), [(0, 30), (1, 20), (2, 6)])
def test_looking_ahead_gives_no_chance_to_impossible_results(rules, depth, count):
    game, payoff = game_of(rules), points_payoff(rules)
    rough = Search(WithBearoff(HeuristicEvaluator(GAME_SPECS[rules.variant])), rules, payoff)
    for number, position in enumerate(seeded(game, count)):
        roll = ROLLS[number * 5 % len(ROLLS)]
        request = RankRequest(position, roll, payoff, depth, None, NO_DEADLINE)
        rankings = [engine.rank(request) for engine in engines(rules)]
        if depth < 2 and number < 10:  # the heuristic is slow
            rankings.append(rough.rank(position, roll, depth))
        for ranked in rankings:
            left = [entry.play.position for entry in ranked]
            check([entry.chances for entry in ranked], left, [impossible(game, p) for p in left])


@BOTH
def test_the_result_of_a_game_was_never_ruled_out(rules):
    random, kinds = Random(1), set()
    for start in seeded(rules, 120, where=lambda position: min(map(pips, position)) < 25):
        seen = [start]
        while pips(seen[-1].mine):
            rolling = seen[-1].swapped()
            play = heuristic.choose(rules, rolling, Roll(*random.choices(range(1, 7), k=2)))
            seen.append(play.position if play else rolling)
        win = Win.against(seen[-1].theirs)
        kinds.add(win)
        for turns_left, flags in enumerate(
            possible_results(pack(seen[::-1]), GAME_SPECS[rules.variant])
        ):
            assert flags[RESULTS.index((turns_left % 2 == 0, win))], str(seen[-1 - turns_left])
    assert kinds == set(Win)


@pytest.mark.parametrize("depth", [0, 1, 2])
def test_who_has_borne_off_cannot_be_gammoned_in_a_hint(depth):
    [only] = judge.plays(situation(SHORT, BORNE_OFF, "4-4"), depth)
    assert (only.equity, only.wins, only.risk) == pytest.approx((1, 1, 0))


def test_who_has_borne_off_cannot_be_gammoned_in_cube_advice():
    asked = situation(SHORT, "8:1/18:1,5:2,4:2,3:3,2:2,1:2", length=0, cube=Cube())
    assert judge.cube(asked, 2).no_double <= 1 + 1e-6
    assert advice.cube_hint(asked, 60).margin < 1e-3


def test_who_has_borne_off_cannot_be_gammoned_in_a_review():
    asked, roll = situation(SHORT, BORNE_OFF), Roll(4, 4)
    [play] = SHORT.plays(asked.game.position, roll)
    [turn] = examine([RecordedTurn(asked, (roll, Move.of(play)))])
    assert turn.luck == pytest.approx(2 * (1 - turn.chance), abs=0.02)


@BOTH
@pytest.mark.parametrize("level", [Level.BEGINNER, Level.MASTER])
def test_a_single_game_is_accepted_once_a_mars_is_out_of_reach(rules, level):
    asked = situation(rules, "6:13/7:1,1:14", resignation=Resign(Seat.BLACK, Win.SINGLE))
    assert player.decide(asked, Seat.WHITE, False, level, 60) is Verdict.ACCEPT
