"""GNU Backgammon itself reads the ids that we write, and we read those that it writes."""

import os
import re
import subprocess
from dataclasses import replace

import pytest

from core import SHORT, Rules, Seat, Variant
from core.position_ids import read_position, write_gnu_id, write_xgid
from tests.core.mat.test_gnubg import GNUBG
from tests.core.position_ids.snapshots import facts, snapshots

pytestmark = pytest.mark.skipif(not GNUBG, reason="gnubg is not installed")

_END = "end-of-case"
"""It echoes this as an unknown command, which marks its output."""


@pytest.fixture
def gnubg(tmp_path):
    def run(cases):
        """For each case's commands, the last diagram that they print."""
        setup = ["set player 0 human", "set confirm new off", "set automatic roll off"]
        script = [*setup, *(line for case in cases for line in (_END, *case))]
        output = subprocess.run(
            [GNUBG, "-t", "-q", "-r"],
            input="\n".join(script) + "\n",
            env=os.environ | {"HOME": str(tmp_path), "LC_ALL": "C.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=True,
        ).stdout
        _, *printed = output.split(_END)
        return [re.split(r"(?= GNU Backgammon  Position ID)", each)[-1] for each in printed]

    return run


@pytest.fixture(scope="module")
def moments():
    found = [each for seed in range(3) for each in snapshots(SHORT, 5 + 2 * seed, seed, every=9)]
    money = [each._replace(length=0, score=(0, 0)) for each in found[::5] if each.game.cube]
    found += [each._replace(jacoby=bool(at % 2)) for at, each in enumerate(money)]
    found += [
        each._replace(game=replace(each.game, cube=None), length=5, score=score, crawford=True)
        for each in money[:10]
        for score in ((4, 1), (0, 4))
        if not each.game.doubled
    ]
    assert any(each.game.stake > 2 and each.game.turn is Seat.BLACK for each in found)
    return found


def before_the_double(snapshot):
    """It loads no id with a double on offer, and steps back to just before it."""
    return snapshot._replace(game=replace(snapshot.game, doubled=False))


def ids_in(diagram):
    return ":".join(re.findall(r"ID *: (\S+)", diagram))


@pytest.mark.parametrize(("command", "write"), [("xgid", write_xgid), ("gnubgid", write_gnu_id)])
def test_it_loads_our_ids_and_we_read_the_diagram_that_it_then_draws(
    gnubg, moments, command, write
):
    moments = [each for each in moments if not each.game.doubled]
    # After an XGID it puts the player on turn at the bottom, which is undone.
    swapped = Seat.BLACK if write is write_xgid else None
    cases = [
        [f"set {command} {write(each)}", *["swap players"] * (each.game.turn is swapped)]
        for each in moments
    ]
    for snapshot, diagram in zip(moments, gnubg(cases), strict=True):
        assert ids_in(diagram) == write_gnu_id(snapshot)
        assert facts(read_position(diagram)) == facts(snapshot)


def test_it_shares_the_ids_of_hypergammon_once_both_know_the_game(gnubg):
    hyper = Rules.preset(Variant.HYPER)
    moments = [each for each in snapshots(hyper, 7, seed=1, every=5) if not each.game.doubled]
    start = ["set variation 3-chequer-hypergammon", "new match 7"]
    cases = [[f"set gnubgid {write_gnu_id(each)}"] for each in moments]
    for snapshot, diagram in zip(moments, gnubg([start, *cases])[1:], strict=True):
        assert facts(read_position(diagram, Variant.HYPER)) == facts(snapshot)
        assert facts(read_position(f"{ids_in(diagram)} hyper")) == facts(snapshot)


def test_a_double_that_it_offers_is_the_one_that_we_write(gnubg, moments):
    doubles = [each for each in moments if each.game.doubled and each.game.turn is Seat.WHITE]
    doubles = [each for each in doubles if each.score[0] + each.game.stake < (each.length or 99)]
    assert len(doubles) > 5
    cases = [[f"set gnubgid {write_gnu_id(before_the_double(each))}", "double"] for each in doubles]
    for snapshot, diagram in zip(doubles, gnubg(cases), strict=True):
        assert ids_in(diagram) == write_gnu_id(snapshot)
        assert facts(read_position(diagram)) == facts(snapshot)


def test_it_takes_our_xgid_of_a_double_for_the_same_doubler(gnubg, moments):
    doubles = [each for each in moments if each.game.doubled]
    printed = gnubg([[f"set xgid {write_xgid(each)}"] for each in doubles])
    for snapshot, diagram in zip(doubles, printed, strict=True):
        expected = before_the_double(snapshot)
        shown = facts(read_position(diagram))
        assert shown in (facts(expected), facts(expected.with_seats_swapped()))
