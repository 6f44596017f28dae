import json
from dataclasses import replace

from bot.engine.advice import Advice, CubeAdvice, Mistake
from bot.rooms.terms import Terms
from bot.tables.coaching import Coaching
from bot.tables.table import TABLE, Table
from core import CubeAction, Step


def test_a_table_of_version_1_keeps_its_advice_which_has_no_figures():
    table = Table.new("room", Terms(), [], now=0)
    play = [[[24, 13, False]], 0.5, 0.0, None, 0.25]
    cube = ["take", 0.125, 0.25, False]
    data = json.loads(TABLE.dump(table))["data"]
    data["coaching"] = {"hint": [play, play], "mistake": [play, play], "cube": cube}

    advice = Advice((Step(24, 13),), 0.5, 0.0, None, 0.25)
    coaching = Coaching(
        hint=(advice, advice),
        mistake=Mistake(advice, advice),
        cube=CubeAdvice(CubeAction.TAKE, 0.125, 0.25),
    )
    stored = json.dumps({"v": 1, "data": data}, separators=(",", ":")).encode()
    assert TABLE.load(table.id, stored) == replace(table, coaching=coaching)
