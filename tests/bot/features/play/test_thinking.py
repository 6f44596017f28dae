"""The game goes on, whatever the engine does."""

import pytest

from bot.engine import advice, player
from tests.fakes import faulty_engines
from tests.fakes.club import ANN
from tests.fakes.positions import FEW

FAULTS = [faulty_engines.raises, faulty_engines.dies]


@pytest.mark.parametrize("fault", [*FAULTS, faulty_engines.cheats])
async def test_the_fallback_player_moves_for_an_engine_that_fails(club, monkeypatch, fault):
    monkeypatch.setattr(player, "decide", fault)
    await club.say(ANN, "/bot")
    board = club.last
    await club.arrange(board, FEW, "2-1")
    await club.tap(ANN, board, "1→4")
    assert "Nardy played" in board.text
    assert board.screen.awaits == ANN


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_failed_hint_or_coach_holds_nothing_up(club, monkeypatch, fault):
    monkeypatch.setattr(advice, "hint", fault)
    monkeypatch.setattr(advice, "mistake", fault)
    await club.say(ANN, "/bot coach")
    board = club.last
    await club.arrange(board, FEW, "2-1")
    await club.tap(ANN, board, "Hint")
    assert "could not work out a hint" in board.text
    assert "with hints" not in board.text
    await club.tap(ANN, board, "1→4")
    assert "Nardy played" in board.text
