"""Play the net against itself in many games at once, and work out what each position teaches."""

from typing import NamedTuple

import numpy as np

from bot.engine.batch_moves import DICE, first_best
from bot.engine.bearoff import bearoff_chances, both_home
from bot.engine.evaluator import (
    LOST,
    PLAIN,
    STEPS,
    THROWS,
    Boards,
    Chances,
    for_opponent,
    is_over,
    pack,
)
from bot.engine.runs import Groups
from bot.engine.training.chooser import Chooser
from bot.engine.training.compiled import TRADITIONAL, Flags, Integers, Terms, usual_terms
from core import Rules, Variant
from core.game import PLAIN_ROLLS
from core.games import GAME_SPECS

OTHER_RULE_SHARE = 0.3
"""This share of games has `traditional` scoring, or `leftover=lost`. An input tells the net."""

NO_ROLL = -1

_LONGEST_GAME = 400  # an untrained net can hit back and forth for ever
_SLIP = 0.15
_STANDARD_WEIGHT = 18  # games from the standard setup, for one from each other setup
_RUN_FIRST_SHARE = 0.2


class Turns(NamedTuple):
    """This has a row for each play: the first of every game, then the second, and so on."""

    boards: Boards  # as the play left them, with the side that rolls next second
    terms: Terms
    rolls: Integers  # or `NO_ROLL` for a later group of a run
    best: Chances  # after the best play
    slipped: Flags  # whether another play was made
    previous: Integers  # the row of the game's play before, or -1


class SelfPlay:
    def __init__(self, variant: Variant, chooser: Chooser) -> None:
        self._chooser, self._spec = chooser, GAME_SPECS[variant]
        others = [name for name in self._spec.setups if name != "standard"]
        setups = ["standard"] * (_STANDARD_WEIGHT if others else 1) + others
        self._setups = pack([Rules(variant, setup=name).start for name in setups])

    def play(self, count: int, rng: np.random.Generator) -> Turns:
        """Play games until they end, or the bear-off table knows the rest."""
        boards, terms = rng.choice(self._setups, count), self._house_rules(count, rng)
        # Some games are sloppy, so that the net also knows the positions that people reach.
        sloppiness = 0.35 * rng.random(count) ** 4
        turns: list[Turns] = []
        previous, rows = np.full(count, -1), 0
        while len(boards) and len(turns) < _LONGEST_GAME:
            rolls = np.where(terms[:, STEPS], NO_ROLL, rng.choice(THROWS, len(boards)))
            groups = self.next_groups(boards, terms, DICE[rolls])
            chosen, terms, best = self._chooser.best(groups)
            after, sloppy = chosen.copy(), rng.random(len(boards)) < sloppiness
            after[sloppy], terms[sloppy] = self._slips(groups.part(sloppy), rng)
            slipped = np.asarray((after != chosen).any(axis=(1, 2)))
            turns.append(Turns(after, terms, rolls, best, slipped, previous))
            going = np.flatnonzero(~is_over(after) & ~self._in_table(after))
            previous, rows = rows + going, rows + len(after)
            boards, terms, sloppiness = after[going], terms[going], sloppiness[going]
        return Turns(*map(np.concatenate, zip(*turns, strict=True)))

    def next_groups(self, boards: Boards, terms: Terms, dice: Integers) -> Groups:
        """Go on from where plays left off: with the run, or else the second side rolls `dice`."""
        groups, fresh = Groups.of(boards, terms.copy(), dice), terms[:, STEPS] == 0
        rolled = self._chooser.after_rolling(boards[fresh, ::-1], terms[fresh], dice[fresh])
        groups.boards[fresh], groups.runs[fresh] = rolled.boards, rolled.runs
        return groups

    def targets(self, turns: Turns, luck: Chances, trace: float) -> Chances:
        """Return each position's λ-return, less the `luck` that the next roll brought its mover."""
        found = np.empty_like(turns.best)
        rows = np.setdiff1d(np.arange(len(found)), turns.previous)  # each game's last play
        found[rows] = self._chooser.chances(turns.boards[rows], turns.terms[rows])
        if len(home := rows[self._in_table(turns.boards[rows])]):
            found[home] = bearoff_chances(turns.boards[home])
        while len(rows := rows[turns.previous[rows] >= 0]):
            before, best = turns.previous[rows], turns.best[rows]
            # What follows a slip says nothing about the position before it.
            weight = np.float32(trace) * ~turns.slipped[rows, None]
            later = best + weight * (found[rows] - best)
            same_side = turns.rolls[rows, None] == NO_ROLL
            found[before] = np.where(same_side, later, for_opponent(later)) - luck[before]
            rows = before
        return found

    def _house_rules(self, count: int, rng: np.random.Generator) -> Terms:
        terms, other = usual_terms(count), rng.random(count) < OTHER_RULE_SHARE
        terms[:, TRADITIONAL] = other & ("scoring" in self._spec.house_rules)
        if self._spec.runs:
            terms[:, LOST] = other
            terms[:, PLAIN] = PLAIN_ROLLS * (rng.random(count) > _RUN_FIRST_SHARE)
        return terms

    def _in_table(self, boards: Boards) -> Flags:
        return both_home(boards) & (not self._spec.runs)

    def _slips(self, groups: Groups, rng: np.random.Generator) -> tuple[Boards, Terms]:
        """Return the plays that look best once noise is added to their equities."""
        after, terms = np.empty_like(groups.boards), np.empty_like(groups.runs)
        for part, plays, starts in self._chooser.plays(groups):
            top = first_best(rng.normal(self._chooser.merits(plays), _SLIP), starts[:-1])
            after[part], terms[part] = plays.boards[top], plays.runs[top]
        return after, terms
