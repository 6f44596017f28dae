from dataclasses import replace

import pytest

from bot.features.club.wins import Way, games_won, points_played
from bot.rooms.terms import Terms
from bot.tables import log
from bot.tables.table import Table
from core import Roll, Rules, Seat, Variant
from core.actions import Forfeit, Move, Start
from core.dice import Run
from core.game import Ending
from core.match import Match
from tests.core.mat.matches import random_match

POINTS = {Way.SINGLE: 1, Way.PASSED: 1, Way.MARS: 2, Way.HOME_MARS: 3}


def table_after(rules, length, actions):
    table = Table.new("room", Terms(rules, length), (), 0)
    return replace(table, match=table.match.replay(actions), log=" ".join(map(log.word, actions)))


@pytest.mark.parametrize("preset", ["traditional", "tournament"])
@pytest.mark.parametrize("variant", Variant)
def test_the_log_tells_what_the_rules_decided_in_every_game(variant, preset):
    rules = Rules.preset(variant, preset).with_options({"cube": "on"})
    points = POINTS | {Way.KOKS: 4 if preset == "traditional" else 3}
    endings = set()
    for seed in range(10):
        if len(endings) == 3:
            break
        actions = random_match(rules, 11, seed, doubles=0.01, resigns=0.002)
        match, decided = Match(rules, 11), []
        for action in actions:
            match = match.apply(action)
            if result := match.game.result:
                passed = result.ending is Ending.PASSED
                decided.append((result.winner, passed, result.points // match.game.stake))
                endings.add(result.ending)
        told = games_won(table_after(rules, 11, actions))
        assert [(seat, way is Way.PASSED, points[way]) for seat, way in told] == decided
    assert endings == {Ending.BORNE_OFF, Ending.PASSED, Ending.RESIGNED}


def test_a_run_is_one_turn_towards_the_points_that_were_played_for():
    rules = Rules.preset(Variant.GULBARA).with_options({"run": "first"})
    match, actions = Match(rules, 2), [Start(Seat.WHITE), Roll(1, 1)]
    match = match.replay(actions)
    while isinstance(match.game.roll, Run):
        plays = rules.plays(match.game.position, match.game.roll)
        actions.append(Move.of(plays[0]) if plays else Move())
        match = match.apply(actions[-1])
    assert len(actions[2:]) >= 5
    assert points_played(table_after(rules, 2, [*actions, Forfeit(Seat.BLACK)])) == 0


def test_a_forfeit_is_no_koks():
    rules = Rules.preset(Variant.LONG, "traditional")
    table = table_after(rules, 5, [Start(Seat.WHITE), Forfeit(Seat.WHITE)])
    assert list(games_won(table)) == [(Seat.BLACK, Way.FORFEITED)]
