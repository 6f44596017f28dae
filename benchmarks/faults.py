"""The long fault run: whole games over three processes while all that can go wrong does.

`tests/faults` says what is done and what is checked. The logs of a run that fails are kept.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.report import report
from tests.faults.audit import audit
from tests.faults.hall import Hall
from tests.faults.launcher import BREAKAGES
from tests.faults.plan import Plan
from tests.faults.run import fault_run, faults_of

_EXAMPLES = 5


def planned() -> Plan:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--polling", action="store_true", help="with a standby, not by webhook")
    parser.add_argument("--no-outages", action="store_true", help="saves about three minutes")
    parser.add_argument(
        "--break-commit",
        nargs="?",
        const="unchecked",
        default="",
        choices=BREAKAGES,
        help="break the commit script on purpose, so that the audit must fail",
    )
    parser.add_argument(
        "--break-clock",
        action="store_true",
        help="let the bot follow every step of the wall clock, so that the audit must fail",
    )
    asked = parser.parse_args()
    outage = 0 if asked.no_outages else Plan.outage
    at_once = min(Plan.at_once, asked.games)
    return Plan(
        asked.games,
        asked.seed,
        asked.polling,
        asked.break_commit,
        asked.break_clock,
        at_once=at_once,
        outage=outage,
    )


async def tell_progress(hall: Hall) -> None:
    while True:
        await asyncio.sleep(30)
        over = len(hall.games) - len(hall.playing)
        print(f"{over} games over, {len(hall.presses)} presses", file=sys.stderr, flush=True)


def main() -> bool:
    plan, began = planned(), time.monotonic()
    folder = Path(tempfile.mkdtemp(prefix="nardy-faults-"))
    evidence = asyncio.run(fault_run(plan, folder, tell_progress))
    presses = [pressed for game in evidence.games for pressed in game.presses]
    print(
        f"{len(evidence.games)} matches of {sum(t.games for t in evidence.tables.values())} games"
        f" in {time.monotonic() - began:.0f} s: {len(presses)} presses,"
        f" {sum(pressed.acknowledged for pressed in presses)} of them acknowledged,"
        f" and {sum(len(game.rolls) for game in evidence.games)} rolls seen"
    )
    on_discord = sum(game.host.api.name == "discord" for game in evidence.games)
    print(f"{on_discord} were on Discord, and {len(evidence.idle_games)} more were left to run out")
    in_events = sum(bool(pairing.round) for pairing in evidence.pairings.values())
    print(
        f"{in_events} were in {len(evidence.evenings)} tournaments,"
        f" and {len(evidence.pairings) - in_events} came from the lobby"
    )
    counts = {fault: evidence.counts[fault] for fault in faults_of(plan)}
    listed = ", ".join(f"{fault} {count}" for fault, count in counts.items())
    met = report(listed, "each at least once", all(counts.values()))
    print(
        f"Left in the chats: {evidence.stale['twin']} twins, whose ids never reached the bot,"
        f" and {evidence.stale['outworn']} boards that were posted anew"
    )
    findings, kinds = audit(evidence), Counter[str]()
    for finding in findings:
        kinds[kind := finding.partition(":")[0]] += 1
        if kinds[kind] <= _EXAMPLES:
            print(f"  {finding}")
    met &= report(f"{len(findings)} findings {dict(kinds) or ''}".strip(), "none", not findings)
    if findings:
        print(f"The logs and Redis's files are in {folder}")
    else:
        shutil.rmtree(folder)
    return met


if __name__ == "__main__":
    sys.exit(not main())
