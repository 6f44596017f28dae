"""Positions whose legal plays a brute-force generator has listed."""

import json
from pathlib import Path

from core import Roll, Rules, Variant

DATA = Path(__file__).parents[1] / "data"
FILES = DATA / "legal-plays.jsonl", DATA / "more-games.jsonl"
CASES = [json.loads(line) for file in FILES for line in file.read_text().splitlines()]


def turn_of(case):
    rules = Rules.preset(Variant(case["game"])).with_options(case.get("rules", {}))
    return rules.turn(rules.position(case["position"]), Roll.parse(case["dice"]))
