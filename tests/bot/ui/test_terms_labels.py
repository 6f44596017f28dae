from bot.ui.terms_labels import HOUSE_RULES
from core import LONG, SHORT
from core.rules import OPTIONS


def test_every_house_rule_has_words_for_each_value():
    values = {name: set(kind) for name, kind in OPTIONS.items()}
    values["setup"] = {*LONG.setups, *SHORT.setups}
    assert {name: set(wording.values) for name, wording in HOUSE_RULES.items()} == values
