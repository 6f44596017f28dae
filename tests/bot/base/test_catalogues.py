import re
from string import Formatter

import pytest

from bot.app.features import MENU
from bot.base.language import ENGLISH, LANGUAGES, catalogue, ngettext, speaking
from scripts.catalogue import is_translated, template

pytestmark = pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {ENGLISH}))


@pytest.fixture(scope="module")
def texts():
    return {(message.id, message.context) for message in template() if message.id}


def messages(language):
    return [message for message in catalogue(language) if message.id]


def skeleton(text):
    """What a translation must keep: placeholders, marks of bold, and commands."""
    placeholders = {
        (name, form) for _, name, form, _ in Formatter().parse(text) if name is not None
    }
    commands = set(re.findall(r"(?<![\w<])/([a-z]+)", text)) & {entry.name for entry in MENU}
    return placeholders, sorted(re.findall(r"</?\w+>", text)), commands


def test_every_text_is_translated_and_none_is_left_over(language, texts):
    translated = {(each.id, each.context) for each in messages(language) if is_translated(each)}
    assert translated == texts, "run `make catalogue`, and translate what it adds"


def test_translations_keep_their_placeholders(language):
    broken = [
        form
        for message in messages(language)
        for form in (message.string if message.pluralizable else [message.string])
        if skeleton(form) != skeleton(message.id[1] if message.pluralizable else message.id)
    ]
    assert broken == []


def test_each_plural_has_all_its_forms(language):
    forms = catalogue(language).num_plurals
    plurals = [message for message in messages(language) if message.pluralizable]
    assert {len(message.string) for message in plurals} == {forms}
    with speaking(language):
        assert all(
            ngettext(*message.id, n) in message.string for message in plurals for n in (1, 5)
        )
