"""Positions whose legal plays a brute-force generator has listed."""

import json
from pathlib import Path

from core import Position, Roll, Rules, Variant

FILE = Path(__file__).parents[1] / "data" / "legal-plays.jsonl"
CASES = [json.loads(line) for line in FILE.read_text().splitlines()]


def turn_of(case):
    rules = Rules.preset(Variant(case["game"])).with_options(case.get("rules", {}))
    return rules.turn(Position.parse(case["position"]), Roll.parse(case["dice"]))
