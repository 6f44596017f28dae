import tempfile
from pathlib import Path

from tests.faults.audit import audit
from tests.faults.plan import Plan
from tests.faults.run import fault_run, faults_of

SHORT_RUN = Plan(
    games=5,
    at_once=5,
    mischief_every=45,
    fault_every=40,
    longest_fault=1.0,
    outage=0,
    request_timeout=1.2,
    patience=1.0,
    stuck_after=60,
)


async def test_no_game_is_lost_while_processes_redis_and_telegram_fail():
    # pytest's own folders have names too long for a socket.
    with tempfile.TemporaryDirectory(prefix="nardy-") as folder:
        evidence = await fault_run(SHORT_RUN, Path(folder))
    assert audit(evidence) == [], evidence.logs
    assert len(evidence.tables) == SHORT_RUN.games
    assert [fault for fault in faults_of(SHORT_RUN) if not evidence.counts[fault]] == []
