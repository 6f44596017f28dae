import pytest


@pytest.fixture(autouse=True)
def joins_show_at_once(monkeypatch):
    """The club would wait out the card's pause after every Join."""
    monkeypatch.setattr("bot.features.tournament.entering.JOINS_GATHER_FOR", 0)
