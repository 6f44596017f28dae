"""Tests lessons, the puzzle and past matches, through aiogram and discord.py."""

import importlib

import pytest

from tests.fakes.opening import until_both_have_moved
from tests.fakes.puzzle import skip_the_search


@pytest.fixture(params=["telegram", "discord"])
async def v(request, store):
    async with importlib.import_module(f"tests.fakes.{request.param}").venue(store) as venue:
        yield venue


async def test_a_lesson_is_missed_and_then_solved_in_one_message(v):
    await v.say("Ann", "/learn", private=True)
    await v.tap("Ann", "Start learning", private=True)
    task = await v.board(of="Ann")
    await v.tap("Ann", "1→9", private=True)
    assert "the one on 4 starts nearer to home" in (await v.board(of="Ann")).text
    await v.tap("Ann", "Try again", private=True)
    await v.tap("Ann", "4→12", private=True)
    [solved] = await v.shown(of="Ann")
    assert "✅ Right: 4→12" in solved.text
    assert solved.picture not in (None, task.picture)


async def test_everyone_answers_the_puzzle_once_and_the_group_sees_no_answer(v, monkeypatch):
    skip_the_search(monkeypatch)
    await v.say("Ann", "/puzzle")
    puzzle = await v.board()
    assert "Puzzle of the day" in puzzle.text
    first, second, *_ = puzzle.labels
    verdict = await v.tap("Ann", first)
    assert verdict[0] in "✅❌"
    assert f"Your first answer stands. {verdict[0]}" in await v.tap("Ann", second)
    assert "of 2." in await v.tap("Bob", second)
    [after] = [message for message in await v.shown() if message.id == puzzle.id]
    assert (after.text, after.picture) == (puzzle.text, puzzle.picture)


async def test_a_past_match_is_opened_from_its_list_stepped_through_and_animated(v):
    await v.say("Ann", "/play")
    await v.tap("Bob", "Accept")
    await until_both_have_moved(v)
    await v.say("Bob", "/resign")
    await v.tap("Bob", "Resign and lose 4 points")
    assert "Won" in await v.say("Ann", "/history")
    await v.tap("Ann", "1")
    start = await v.board()
    assert "Step 0" in start.text
    await v.tap("Ann", "▶")
    step = await v.board()
    assert "Step 1" in step.text
    assert (step.id, step.picture != start.picture) == (start.id, True)
    await v.tap("Ann", "Animation")
    name, content = await v.last_file()
    assert (name[-4:], content[:6]) == (".gif", b"GIF89a")
