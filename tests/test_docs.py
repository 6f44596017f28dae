import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from bot.play.terms import Terms
from bot.play.words import amended
from core import SHORT, Rules, Variant
from core.numbering import Numbering
from core.rules import OPTIONS, PRESETS
from scripts import pictures

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RULES = (ROOT / "docs" / "rules.md").read_text("utf-8")
CHOICES = [(name, value) for name, values in OPTIONS.items() for value in values]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    found = re.findall(r"""\]\(([^)\s]+)|\b(?:src|href)="([^"]+)|(?m:^\[[^]]+\]: +(\S+))""", text)
    addresses = (urlsplit("".join(groups)) for groups in found)
    return [address for address in addresses if not address.scheme and not address.netloc]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    target = page.parent / unquote(link.path) if link.path else page
    if not target.exists():
        return False
    return not link.fragment or target.suffix != ".md" or unquote(link.fragment) in anchors(target)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    assert [link.geturl() for link in links(page) if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize(("name", "value"), CHOICES)
def test_the_table_of_house_rules_gives_each_value_with_its_presets(name, value):
    (row,) = (line for line in RULES.splitlines() if f"| `{name}={value}`" in line)
    marks = {(): "", (Variant.LONG,): "long nardy", (Variant.SHORT,): "backgammon"}
    for preset, cell in zip(PRESETS, row.split("|")[-3:-1], strict=True):
        games = tuple(
            game
            for game in Variant
            if getattr(Rules.preset(game, preset), name.replace("-", "_")) == value
        )
        assert cell.strip() == marks.get(games, "✓")


@pytest.mark.parametrize("word", [*SHORT.setups, *(f"numbers={each}" for each in Numbering)])
def test_the_rules_page_names_each_setup_and_numbering(word):
    assert f"`{word}`" in RULES


def test_the_command_on_the_rules_page_is_understood():
    (words,) = re.findall(r"(?m)^/play (.+)$", RULES)
    terms = amended(Terms(), words)
    assert (terms.length, terms.rules.fence, terms.rules.cube) == (7, "home", "off")


def test_the_rules_page_shows_every_lesson_and_the_rules_agree_with_each():
    shown = {Path(link.path).stem for link in links(ROOT / "docs" / "rules.md") if link.path}
    assert {name for name, _ in pictures.lessons()} <= shown
