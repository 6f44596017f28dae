"""What programs and hosts may rely on. A line of surface.txt is never changed or removed."""

import dataclasses
import enum
import inspect
import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from aiohttp import ClientSession
from prometheus_client.metrics import MetricWrapperBase

import core
import core.mat
import renderer
from bot.app.cli.commands import build_parser
from bot.app.features import MENU
from bot.app.monitor import Monitor
from bot.base import metrics
from bot.base.settings import Settings
from tests.fakes import page, touch

DECLARED = set(Path(__file__).with_name("surface.txt").read_text("utf-8").splitlines())
ROUTES = {line for line in DECLARED if line.startswith("route ")}
LIBRARY = Path(__file__).parents[1] / "docs" / "library.md"
PACKAGES = (core, core.mat, renderer)


def arguments(name, function):
    """One line each, so that a new optional one changes no old line."""
    parameters = inspect.signature(function).parameters.values()
    for place, each in enumerate(each for each in parameters if each.name != "self"):
        way = "keyword" if each.kind is each.KEYWORD_ONLY else place
        yield f"{name}({way}: {each.name}{'' if each.default is each.empty else '=…'})"


def members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{each.name} = {each.value!r}" for each in kind)
    elif dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        yield from arguments(name, kind)
    for attribute in vars(kind):
        value = getattr(kind, attribute, None)
        if not attribute.startswith("_") and not isinstance(value, enum.Enum):
            yield f"{name}.{attribute}"
            if inspect.isroutine(value):
                yield from arguments(f"{name}.{attribute}", value)


def library():
    for package in PACKAGES:
        for export in package.__all__:
            name, value = f"{package.__name__}.{export}", getattr(package, export)
            yield name
            if inspect.isclass(value):
                yield from members(name, value)
            elif inspect.isfunction(value):
                yield from arguments(name, value)


def program():
    for command, parser in build_parser()._subparsers._group_actions[0].choices.items():
        yield f"nardy {command}"
        for action in parser._actions[1:]:
            flag = f"nardy {command} {' '.join(action.option_strings) or action.dest.upper()}"
            yield flag
            yield from (f"{flag} {choice}" for choice in action.choices or ())
    yield from (f"setting {name.upper()}" for name in Settings.model_fields)
    for entry in MENU:
        yield from (f"/{name}" for name in entry.names)
        for option in entry.options:
            yield f"/{entry.name} {option.name}:"
            yield from (f"word {choice.word}" for choice in option.choices)
    for metric in vars(metrics).values():
        if isinstance(metric, MetricWrapperBase):
            yield f"metric {metric._name} {' '.join(metric._labelnames)}"


def surface():
    return {*library(), *program()}


def test_all_that_was_released_still_stands():
    assert DECLARED - ROUTES - surface() == set()


def test_nothing_becomes_public_unawares():
    assert surface() - DECLARED == set()


async def test_each_declared_route_answers(store):
    monitor = Monitor(store, [], listening=True)
    monitor.note_turn()
    async with (
        monitor.serving(Settings(nardy_monitor="0")) as monitored,
        touch.venue(store) as group,
        page.running(store) as local,
        ClientSession() as http,
    ):
        listeners = {"monitor": monitored, "touch": group.url, "page": local.url}
        assert {route.split()[1] for route in ROUTES} == set(listeners)
        for _, listener, path in map(str.split, ROUTES):
            async with http.get(urljoin(listeners[listener], path)) as response:
                assert response.status == 200, (listener, path)


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.__name__)
def test_the_manual_names_each_export(package):
    text = LIBRARY.read_text("utf-8")
    assert [name for name in package.__all__ if f"`{name}`" not in text] == []


def test_the_manuals_example_runs(capsys):
    [example] = re.findall(r"(?s)```python\n(.*?)```", LIBRARY.read_text("utf-8"))
    exec(example, {})
    position, refusal = capsys.readouterr().out.splitlines()
    assert position == "24:14,13:1/24:15"
    assert "head" in refusal
