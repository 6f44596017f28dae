"""Only `core/games` tells the games apart. Other code reads a spec, or a table of them all."""

import ast
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

import pytest

from core.games import GAME_SPECS, Variant

ROOT = Path(__file__).parents[1]
FOLDERS = ("core", "renderer", "bot")
FILES = sorted(path.relative_to(ROOT) for name in FOLDERS for path in (ROOT / name).rglob("*.py"))
# `Variant.LONG`, the rules `LONG`, and a game's own `SPEC`.
NAMES = {*Variant.__members__, "SPEC"}


def tables(name, value):
    """Yield each mapping in `value` that has a game in a key, as its name and its keys' tuples."""
    if isinstance(value, Mapping):
        keys = [key if isinstance(key, tuple) else (key,) for key in value]
        if keys := [key for key in keys if any(isinstance(part, Variant) for part in key)]:
            yield name, keys
        for key, inner in value.items():
            yield from tables(f"{name}[{key!r}]", inner)


def missing_keys(keys):
    wanted = {
        tuple(game if isinstance(part, Variant) else part for part in key)
        for key in keys
        for game in Variant
    }
    return wanted - set(keys)


def named_games(node, deciding=False, in_function=False):
    """Yield the lines that test for one game, or that name one in the body of a function.

    That leaves a module's data, such as tables and lessons, and the defaults of arguments.
    """
    if getattr(node, "id", getattr(node, "attr", None)) in NAMES and (deciding or in_function):
        yield node.lineno
    if deciding and isinstance(node, ast.Constant) and node.value in list(Variant):
        yield node.lineno
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    looks_up = isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Variant"
    deciding = deciding or isinstance(node, ast.Compare | ast.MatchValue) or looks_up
    for child in ast.iter_child_nodes(node):
        in_body = is_function and child is not node.args
        yield from named_games(child, deciding, in_function or in_body)


def test_every_table_of_games_has_every_game():
    modules = [
        import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        for path in FILES
        if "variant" in (ROOT / path).read_text("utf-8").lower()
    ]
    found = {
        table: missing_keys(keys)
        for module in modules
        for name, value in vars(module).items()
        for table, keys in tables(f"{module.__name__}.{name}", value)
    }
    assert "core.games.GAME_SPECS" in found
    assert {table: missing for table, missing in found.items() if missing} == {}


def test_no_code_outside_the_games_asks_which_game_it_is():
    found = [
        f"{path}:{line}"
        for path in FILES
        if not path.is_relative_to("core/games")
        for line in named_games(ast.parse((ROOT / path).read_text("utf-8")))
    ]
    assert found == []


def test_no_two_games_share_a_typed_word_or_a_name_in_match_files():
    words = [word for game, spec in GAME_SPECS.items() for word in (game, *spec.aliases)]
    names = [name.lower() for spec in GAME_SPECS.values() for name in spec.file_names.values()]
    assert [each for used in (words, names) for each in used if used.count(each) > 1] == []


def test_the_scan_finds_a_gap_in_a_nested_table_and_under_a_compound_key():
    table = {"rules": {(game, "a"): 1 for game in Variant} | {(Variant.LONG, "b"): 2}}
    [(name, keys)] = tables("T", table)
    assert name == "T['rules']"
    assert missing_keys(keys) == {(game, "b") for game in Variant if game is not Variant.LONG}


@pytest.mark.parametrize(
    ("source", "is_found"),
    [
        ("A = variant is Variant.LONG", True),
        ("A = rules == SHORT", True),
        ("A = variant in ('long', 'other')", True),
        ("A = spec is long.SPEC", True),
        ("match variant:\n case Variant.SHORT: pass", True),
        ("def f(): return {Variant.LONG: 1}.get(variant)", True),
        ("def f(): return Variant('long')", True),
        ("A = {Variant.LONG: 1, Variant.SHORT: 2}", False),
        ("A = Lesson(LONG)", False),
        ("def f(rules=LONG): return TABLE[rules.variant]", False),
    ],
)
def test_the_scan_tells_a_question_from_data(source, is_found):
    assert any(named_games(ast.parse(source))) is is_found
