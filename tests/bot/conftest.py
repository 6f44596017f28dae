import pytest

from tests.fakes.club import Club, running


@pytest.fixture
async def club(store):
    async with running(Club(store)) as club:
        yield club
