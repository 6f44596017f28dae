import time

import pytest

from tests.fakes import touch
from tests.fakes.browser import browser_tabs
from tests.fakes.touch_page import Phone
from tests.fakes.touch_socket import sockets_to


@pytest.fixture
def clock(clock):
    """Time stands still unless a test moves it, so that no limit depends on the machine's speed."""
    clock.stopped_at = float(int(time.time()))
    return clock


@pytest.fixture
async def group(store, caplog):
    """An error that the server logs fails the test, since a socket's peer would never see it."""
    async with touch.venue(store) as group:
        yield group
    logged = caplog.get_records("call") + caplog.records
    assert [each.getMessage() for each in logged if each.levelname == "ERROR"] == []


@pytest.fixture
async def sockets(group):
    async with sockets_to(group) as sockets:
        yield sockets


@pytest.fixture
async def new_tab(group):
    async with browser_tabs() as new_tab:
        yield new_tab


@pytest.fixture
def phone(group, new_tab):
    """`await phone("Ann")` presses Open board on a phone of her own."""

    async def phone(name, port=None, **options):
        return await Phone.open(await new_tab(**options), group, name, port=port)

    return phone


@pytest.fixture
async def table_id(group):
    """Ann and Bob have begun a game of backgammon in the group."""
    return await touch.begin(group, "short")
