"""Runs the benchmarks that are named, or all the quick ones, each in a process of its own."""

import subprocess
import sys

QUICK = ["plays", "baseline", "replay", "press", "thinking", "crowd", "club", "animation"]

failed = False
for name in sys.argv[1:] or QUICK:
    print(f"\n== {name}", flush=True)
    failed |= subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode
sys.exit(bool(failed))
