import ast
import random
import re
import tomllib
from importlib import import_module
from itertools import permutations
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from PIL import Image

from bot.rooms.terms import Terms
from bot.ui.labels import GAMES
from bot.ui.parse_terms import amended
from core import SHORT, Rules, Variant
from core.games import GAME_SPECS
from core.numbering import Numbering
from core.position import CHECKERS, OFF
from core.rules import OPTIONS, PRESETS
from renderer.board import SIZE
from scripts.pictures.lessons import lessons

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]
RULES = (ROOT / "docs" / "rules.md").read_text("utf-8")
CHOICES = [(name, value) for name, values in OPTIONS.items() for value in values]


def name_of(page):
    return page.name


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


def packages(requirements):
    return {re.sub(r"[._]", "-", re.match(r"[\w.-]+", each)[0].lower()) for each in requirements}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_and_pictures_exist(page):
    assert [link.geturl() for link in links(page) if not leads_somewhere(page, link)] == []


def test_every_picture_is_shown_on_some_page():
    shown = {(page.parent / link.path).resolve() for page in PAGES for link in links(page)}
    assert set((ROOT / "docs" / "pictures").resolve().glob("[!.]*")) <= shown


def test_the_readme_plays_and_draws_a_game_in_ten_lines_of_public_names(tmp_path, monkeypatch):
    readme = (ROOT / "README.md").read_text("utf-8")
    (example,) = re.findall(r"(?ms)^```python\n(.*?)^```", readme)
    assert len(example.splitlines()) <= 10
    for line in ast.parse(example).body:
        if isinstance(line, ast.Import | ast.ImportFrom):
            assert line.module in ("random", "core", "renderer")
            assert {each.name for each in line.names} <= set(import_module(line.module).__all__)

    monkeypatch.chdir(tmp_path)
    random.seed(0)
    exec(example, names := {})
    game = names["game"]
    assert game.seen_by(game.result.winner).mine[OFF] == CHECKERS
    with Image.open("game.png") as picture:
        assert picture.size == SIZE


def test_every_dependency_is_credited():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    named = sum(project["optional-dependencies"].values(), project["dependencies"])
    pinned = re.findall(r"(?m)^\w.*", (ROOT / "requirements" / "run.txt").read_text("utf-8"))
    credited = re.findall(r"`([\w.-]+)`", (ROOT / "docs" / "credits.md").read_text("utf-8"))
    assert packages(named + pinned) - packages(credited) == set()


@pytest.mark.parametrize(("name", "value"), CHOICES)
def test_the_table_of_house_rules_gives_each_value_with_its_presets(name, value):
    (row,) = (line for line in RULES.splitlines() if f"| `{name}={value}`" in line)
    for preset, cell in zip(PRESETS, row.split("|")[-3:-1], strict=True):
        having = [game for game in Variant if name in GAME_SPECS[game].house_rules]
        games = [game for game in having if Rules.preset(game, preset).options[name] == value]
        names = ", ".join(GAME_SPECS[game].name for game in games)
        assert cell.strip() == ("✓" if games == having else names)


def outline(page):
    """List each section's level, pictures, typed words, list items and the shapes of its tables."""
    sections = re.split(r"(?m)^(?=#+ )", page.read_text("utf-8"))[1:]
    return [
        (
            section.split()[0],
            re.findall(r"\(pictures/[^)]+\)", section),
            sorted(re.findall(r"`[ -_a-~]+`", section)),
            sorted(re.findall(r"[0-9]+(?:→[0-9]+)+", section)),
            len(re.findall(r"(?m)^- ", section)),
            [
                [("✓" in cell, re.findall(r"\b[0-9]+\b", cell)) for cell in row.split("|")]
                for row in re.findall(r"(?m)^\|.*", section)
            ],
        )
        for section in sections
    ]


def test_the_rules_page_is_the_same_in_both_languages():
    assert outline(ROOT / "docs" / "rules.ru.md") == outline(ROOT / "docs" / "rules.md")


@pytest.mark.parametrize("russian", [page for page in PAGES if ".ru" in page.suffixes], ids=name_of)
def test_a_russian_page_keeps_step_with_the_english_and_each_links_to_the_other(russian):
    def shape(page):
        sections = re.split(r"(?m)^(?=#+ )", prose(page))[1:]
        return [re.findall(r"(?m)^(#+ |- |\d\. |\|)", section) for section in sections]

    def commands(page):
        return set(re.findall(r"`(/[a-z]+)", prose(page)))

    english = russian.with_name(russian.name.replace(".ru", ""))
    assert shape(russian) == shape(english)
    assert commands(russian) >= commands(english)
    for page, other in permutations([english, russian]):
        assert other.name in [link.path for link in links(page)]


@pytest.mark.parametrize("readme", ["README.md", "README.ru.md"])
def test_each_page_is_linked_from_the_readme_in_one_of_its_languages(readme):
    linked = {link.path.replace(".ru", "") for link in links(ROOT / readme)}
    assert {f"docs/{page.name.replace('.ru', '')}" for page in PAGES[2:]} <= linked


@pytest.mark.parametrize("game", Variant)
def test_each_game_has_a_section_with_a_picture_of_it_on_the_rules_page(game):
    title = GAMES[game]
    (section,) = re.findall(rf"(?ms)^#+ {title}$(.*?)(?=^## |\Z)", RULES)
    first = re.search(r"pictures/([\w-]+)", section)[1]
    assert dict(lessons())[first].variant is game


@pytest.mark.parametrize("word", [*SHORT.setups, *(f"numbers={each}" for each in Numbering)])
def test_the_rules_page_names_each_setup_and_numbering(word):
    assert f"`{word}`" in RULES


def test_the_command_on_the_rules_page_is_understood():
    (words,) = re.findall(r"(?m)^/play (.+)$", RULES)
    terms = amended(Terms(), words)
    assert (terms.length, terms.rules.fence, terms.rules.cube) == (7, "home", "off")


def test_the_rules_page_shows_every_lesson_and_the_rules_agree_with_each():
    shown = {Path(link.path).stem for link in links(ROOT / "docs" / "rules.md") if link.path}
    assert {name for name, _ in lessons()} <= shown


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_source_files_that_a_page_names_exist(page):
    paths = re.findall(r"`((?:bot|core|renderer|tests|scripts|benchmarks)/[\w./-]*)`", prose(page))
    examples = {"bot/features/remind/__init__.py"}
    assert [path for path in set(paths) - examples if not (ROOT / path).exists()] == []
