"""Define Gul bara, in which a double runs on through the sixes."""

from dataclasses import replace

from core.games import blocking

SPEC = replace(
    blocking.SPEC,
    name="Gul bara",
    aliases=("gul-bara", "gul", "gyulbara"),
    runs=True,
    house_rules=(*blocking.SPEC.house_rules, "run", "leftover"),
    file_names={"standard": "Gul bara"},
)
