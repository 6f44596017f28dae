"""Seeded events, checked against a scorer that shares nothing with the product's."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from bot.chat.intents import Person
from bot.features.tournament.draw import next_round
from bot.features.tournament.estimate import expected_rounds
from bot.features.tournament.event import (
    ROUND_ROBIN,
    Encounter,
    Entrant,
    Event,
    Phase,
    Round,
    Status,
)
from bot.features.tournament.pictures import of_event
from bot.features.tournament.standings import champion, is_decided, placings, podium
from bot.rooms.terms import Terms
from bot.tables.table import Placement
from renderer.pictures import jpeg

SEARCHED = 14
"""Up to so many players, every way to pair a round is tried."""


def new_event(players, lives):
    entrants = tuple(Entrant(Person(f"t:{n}", str(n)), Placement(""), 0) for n in range(players))
    organiser = entrants[0].person
    return Event("e", Placement(""), organiser, Terms(), lives, 0, Phase.RUNNING, entrants=entrants)


class Simulation:
    def __init__(self, players, lives, seed, trouble=0.1):
        self.event, self.lives = new_event(players, lives), lives
        self.chance, self.trouble = random.Random(f"{players} {lives} {seed}"), trouble
        self.here = set(range(players))
        self.beaten = {player: [] for player in self.here}
        self.losses, self.byes, self.met = Counter(), Counter(), Counter()

    @property
    def alive(self):
        return {player for player in self.here if self.losses[player] < self.lives}

    def run(self, check=lambda drawn: None):
        while not is_decided(self.event):
            check(drawn := next_round(self.event))
            self.byes.update(drawn.byes)
            played = replace(drawn, encounters=tuple(map(self.play, drawn.encounters)))
            self.event = replace(self.event, rounds=(*self.event.rounds, played))
            assert len(self.event.rounds) < 25
            self.leave(self.chance.choice(list(self.beaten)), Status.WITHDRAWN, self.trouble * 3)
        self.event = replace(self.event, phase=Phase.FINISHED)
        return self.event

    def leave(self, player, status, odds=1):
        if self.chance.random() < odds and player in self.here:
            self.here.remove(player)
            self.event = self.event.with_entrant(player, status=status)

    def play(self, encounter):
        came = [
            p for p in encounter.players if p in self.here and self.chance.random() >= self.trouble
        ]
        if encounter.over:
            came = [player for player in encounter.players if player in self.here]
            assert [encounter.winner] == (came or [None])
        winner = self.chance.choice(came) if came else None
        for player in set(encounter.players) - {winner}:
            self.losses[player] += 1
            if winner is not None:
                self.beaten[winner].append(player)
        self.met[frozenset(encounter.players)] += len(came) == 2
        return replace(encounter, over=True, winner=winner, score=(1, 0) if came[1:] else None)

    def check_round(self, drawn):
        paired = [player for each in drawn.encounters for player in each.players]
        assert sorted([*paired, *drawn.byes]) == sorted(self.alive)
        fewest = min(self.byes[player] for player in self.alive)
        assert all(self.byes[one] <= self.byes[other] for one in drawn.byes for other in paired)
        if self.lives > 1:
            assert len(drawn.byes) == len(self.alive) % 2
        made = sum(bool(self.met[frozenset(each.players)]) for each in drawn.encounters)
        if made:
            assert len(self.alive) <= SEARCHED, "so many players can always avoid a rematch"
            rested = [{p} for p in self.alive if self.byes[p] == fewest]
            choices = rested if drawn.byes else [set()]
            assert made == min(self.fewest_rematches(self.alive - bye) for bye in choices)

    def fewest_rematches(self, players):
        @cache
        def least(left):
            if not left:
                return 0
            pairs = (frozenset((min(left), other)) for other in left - {min(left)})
            return min(bool(self.met[pair]) + least(left - pair) for pair in pairs)

        return least(frozenset(players))


@pytest.mark.parametrize(
    ("lives", "sizes"),
    [(1, range(3, 65)), (2, [*range(3, 21), 33, 64]), (3, [*range(3, 19), 31, 64])],
)
def test_the_last_one_left_is_champion_with_even_byes_and_no_needless_rematch(lives, sizes):
    crowned = 0
    for size in sizes:
        for seed in range(8 if size < 10 else 1):
            simulation = Simulation(size, lives, seed, trouble=0.1 if seed % 2 == 0 else 0)
            event = simulation.run(simulation.check_round)
            assert len(simulation.alive) <= 1
            left = [player for player in simulation.alive if simulation.beaten[player]]
            assert [champion(event)] == (left or [None])
            assert podium(event)[:1] == ([left] if left else [])
            crowned += len(left)
    assert crowned > len(sizes)


@pytest.mark.parametrize("size", range(3, 11))
def test_in_a_round_robin_all_meet_once_and_the_champion_has_the_most_wins(size):
    for seed in range(30):
        simulation = Simulation(size, ROUND_ROBIN, seed, trouble=0.1 * (seed % 2))
        event = simulation.run()
        schedule = event.rounds[: size - 1 + size % 2]
        encounters = [each for round_ in schedule for each in round_.encounters]
        winner = champion(event)
        if len(simulation.here) > 1:
            assert sorted(sorted(each.players) for each in encounters) == [
                list(pair) for pair in combinations(range(size), 2)
            ]
            assert size % 2 == 0 or sorted(bye for each in schedule for bye in each.byes) == list(
                range(size)
            )
        wins = Counter(each.winner for each in encounters)
        assert winner is not None or simulation.trouble
        if winner is not None:
            assert winner in simulation.here
            assert wins[winner] == max(wins[player] for player in simulation.here)
            assert [each.player for each in placings(event) if each.place == 1] == [winner]


def round_robin(size, *wins):
    """Everybody beats those with higher numbers, but for these wins."""
    event = new_event(size, ROUND_ROBIN)
    for _ in range(size - 1 + size % 2):
        drawn = next_round(event)
        results = []
        for each in drawn.encounters:
            low, high = sorted(each.players)
            winner = high if (high, low) in wins else low
            results.append(replace(each, over=True, winner=winner, score=(1, 0)))
        event = replace(event, rounds=(*event.rounds, replace(drawn, encounters=tuple(results))))
    return event


def test_a_tie_is_broken_by_the_direct_result():
    event = round_robin(4, (1, 0), (3, 1))  # 0 and 1 have two wins each
    assert champion(replace(event, phase=Phase.FINISHED)) == 1


def test_then_by_the_wins_of_those_beaten():
    # 0, 1 and 2 beat each other in a ring, and each loses once more: 1 to the weakest.
    event = round_robin(7, (2, 0), (4, 0), (6, 1), (5, 2))
    assert placings(event)[:3] == [(1, 1), (2, 2), (3, 0)]
    assert is_decided(event)


def test_a_tie_that_nothing_breaks_is_played_off():
    event = round_robin(3, (2, 0))
    assert not is_decided(event)
    play_off = next_round(event)
    assert sorted([*play_off.byes, *play_off.encounters[0].players]) == [0, 1, 2]


def test_byes_alone_make_no_champion():
    event = new_event(3, 1)
    event = replace(event, rounds=(Round((Encounter((0, 1), over=True),), byes=(2,)),))
    assert is_decided(event)
    assert champion(replace(event, phase=Phase.FINISHED)) is None


def test_a_full_knock_out_is_the_usual_bracket():
    event = Simulation(16, 1, 0, trouble=0).run()
    for number, round_ in enumerate(event.rounds, 1):
        assert all(len({p >> number for p in each.players}) == 1 for each in round_.encounters)
    assert list(map(len, podium(event))) == [1, 1, 2]


@pytest.mark.parametrize("size", [3, 5, 6, 12, 33, 40, 63])
def test_a_knock_outs_byes_all_come_in_its_first_round(size):
    first, *later = Simulation(size, 1, 0, trouble=0).run().rounds
    assert first.byes
    assert not any(round_.byes for round_ in later)


@pytest.mark.parametrize("lives", [1, 2, 3])
@pytest.mark.parametrize("size", [4, 8, 13])
def test_the_estimate_is_within_a_round_of_the_average(size, lives):
    rounds = [len(Simulation(size, lives, seed, trouble=0).run().rounds) for seed in range(10)]
    assert abs(sum(rounds) / len(rounds) - expected_rounds(size, lives)) <= 1


@pytest.mark.parametrize(("size", "lives"), [(6, 1), (19, 1), (5, 3), (3, ROUND_ROBIN)])
def test_every_round_of_a_troubled_event_can_be_drawn(size, lives):
    event = Simulation(size, lives, 0, trouble=0.2).run()
    so_far = (
        replace(event, rounds=event.rounds[:count], phase=Phase.RUNNING)
        for count in range(len(event.rounds))
    )
    drawn = [jpeg(of_event(each, live=())) for each in (*so_far, event)]
    assert len(set(drawn)) == len(event.rounds) + 1
