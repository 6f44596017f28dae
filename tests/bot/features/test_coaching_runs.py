"""A run of Gul bara in /position, in a review and in the drill."""

import asyncio
from datetime import date

from bot.chat.intents import Attachment, Command
from bot.features.learn.daily import Daily
from bot.features.review.touch_review import VIEWS
from bot.rooms.profiles import Profile
from core import Move, Roll, Rules, Run, Seat, Start, Variant
from core.mat import write_match
from tests.core.mat.matches import export
from tests.fakes.club import ANN, private

HOME = private(ANN)
MIDDLE = "gulbara 24:10,20:2,15:3/24:9,18:3,13:3"
RULES = Rules.preset(Variant.GULBARA).with_options({"run": "first", "setup": "18:1/7:3,5:1,2:1"})
INHERITED = [
    *(Start(Seat.WHITE), Roll(4, 4), Move()),
    Move(((7, 3), (7, 3), (7, 3), (5, 1))),
    Move(((3, 0), (3, 0), (3, 0), (2, 0))),
    Move(((1, 0),)),
]


async def test_a_position_says_whose_run_it_is_and_is_played_on_from_there(club):
    await club.say(ANN, f"{MIDDLE} steps=6 inherited", HOME)
    assert "Inherited steps: two 5s, then 6-6" in club.last.text
    assert "plain=" not in club.last.text
    await club.tap(ANN, club.last, "Play from here")
    table = await club.table(club.last)
    assert (table.game.turn, table.game.roll) == (Seat.WHITE, Run.of(6, inherited=True))
    assert table.throws == 0


async def test_a_position_says_what_was_assumed_and_what_becomes_of_a_blocked_run(club):
    for words, said in {
        f"{MIDDLE} 6-5": "Doubles run here",
        "gulbara 24:15/24:15 6-5": "Doubles do not run for 6 more rolls",
        "gulbara 18:1/2:1 4-4": "the rest of the run passes to the opponent",
        "gulbara 18:1/2:1 4-4 inherited": "the rest of the run is lost",
        "AACgAgAAKgAAAA:MAFmAAAAAAAE": "If this is Hypergammon, add the word hyper",
    }.items():
        await club.say(ANN, words, HOME)
        assert said in club.last.text


async def test_hypergammon_has_our_id_to_copy_and_a_gnu_id_among_its_figures(club):
    await club.say(ANN, "AACgAgAAKgAAAA:MAFmAAAAAAAE hyper", HOME)
    assert "hyper 24:1,23:1,22:1/24:1,23:1,22:1 4-1 length=3" in club.last.text
    await club.tap(ANN, club.last, "Figures")
    assert "set to Hypergammon: AACgAgAAKgAAAA:" in club.last.text


async def reviewed(club, text):
    content = text.encode()
    file = Attachment(len(content), lambda: asyncio.sleep(0, content))
    await club.send(Command("file", HOME, ANN, "review", file=file))
    return club.last


async def test_each_group_has_a_row_that_says_it_was_not_rolled(club):
    await reviewed(club, export(RULES, 1, INHERITED))
    [study_id] = await club.store.ranked(f"uploads:{ANN.id}")
    rows = await VIEWS.game(club.store.reader(), study_id, 0, Profile())
    assert [row.roll for row in rows] == ["4-4", *(f"Inherited {n}-{n}" for n in (4, 5, 6)), ""]
    assert "4-4 steps=12 inherited" in rows[1].position_id
    assert not rows[-1].scene.run


async def test_a_blunder_in_a_later_group_is_shown_and_drilled_with_its_run(club):
    """Only fives that bring all home let the sixes bear one off, and so save the mars."""
    start = "gulbara 11:4,6:11/1:1 steps=8"
    wasted = [Start(Seat.WHITE), Move(((6, 1),) * 4), Move(((11, 5),) * 4)]
    actions = [*wasted, Roll(2, 1), Move(((1, 0),))]
    usual = Rules.preset(Variant.GULBARA)
    text = write_match(usual, 1, actions, ("Ann", "Bob"), date(2026, 3, 14), position=start)
    message = await reviewed(club, text)
    await club.tap(ANN, message, "Drill as ⚪ Ann")
    await club.tap(ANN, message, "Mistakes (1)")
    assert "A run: 5-5, then 6-6" in message.text
    await club.say(ANN, "/drill", HOME)
    await club.tap(ANN, drill := club.last, "Solve them")
    assert "A run: 5-5, then 6-6. Find the best play of the 5s." in drill.text
    await club.tap(ANN, drill, "11→6×4")
    assert "✅" in drill.text


def test_every_games_puzzle_has_a_key_that_reads_back():
    for game in Variant:
        daily = Daily.at(1e9, Rules.preset(game).with_options({"leftover": "lost"}))
        assert Daily.parse(daily.key) == daily
    for key in "1-gulbara", "1-gulbara-home", "1-fevga-tournament", "1-long-traditional":
        assert not Daily.parse(key)
