import tempfile
from pathlib import Path

import pytest

from tests.faults.audit import audit
from tests.faults.launcher import brief_pairings
from tests.faults.mischief import SLOW_TO_MEND
from tests.faults.plan import Plan
from tests.faults.run import fault_run, faults_of

SHORT_RUN = Plan(
    games=6,
    spare_rounds=5,
    at_once=6,
    evenings=2,
    seekers=4,
    brief_pairings=True,
    mischief_every=45,
    only_once=SLOW_TO_MEND,
    fault_every=40,
    longest_fault=1.0,
    outage=0,
    request_timeout=1.2,
    patience=1.0,
    idle_clock=8,
    longest_silence=60,
    stuck_after=70,
)


@pytest.mark.timeout(400)  # A stuck game takes minutes to be given up and reported.
async def test_no_game_is_lost_while_processes_redis_clocks_and_platforms_fail():
    # pytest's own folders have names too long for a socket.
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder, brief_pairings(SHORT_RUN):
        evidence = await fault_run(SHORT_RUN, Path(folder))
        assert audit(evidence) == [], evidence.logs
    assert len(evidence.games) >= SHORT_RUN.games
    assert {game.host.api.name for game in evidence.games} == {"telegram", "discord"}
    assert {each.people[0].api.name for each in evidence.evenings} == {"telegram", "discord"}
    assert len(evidence.pairings) == 6
    assert [fault for fault in faults_of(SHORT_RUN) if not evidence.counts[fault]] == []
