import re
from itertools import product

import pytest

from bot.chat.buttons import command_button
from core import Variant
from core.rules import OPTIONS
from tests.fakes.club import ANN, BOB, IVAN, private


@pytest.mark.parametrize(
    ("words", "said", "unsaid"),
    [
        (
            "",
            ["rolls anew", "ahead of the row", "end of your turn", "4 · koks", "no doubling"],
            "bar",
        ),
        ("tournament", ["those two numbers", "middle of a turn", "mars, 2", "Crawford"], "koks"),
        ("fence=home", ["already home"], "ahead of"),
        ("named", ["by lot", "stock of the 21"], "throws one die"),
        (" SHORT ", ["5 on 13", "to the bar", "backgammon, 3", "decided anew"], "Fence"),
        ("short traditional", ["with one on the bar", "keep a checker out"], "a gammon"),
        ("nack nocube", ["2 on 23", "no doubling cube"], "Crawford"),
        ("stack", ["all 15 on 24"], "5 on 13"),
        (
            "khachapuri",
            ["4 on its head", "Any number of checkers", "mars, 2"],
            "one checker a turn",
        ),
        ("gul bara", ["fourth roll on", "opponent plays the rest", "any number of points"], "koks"),
        ("gulbara run=first leftover=lost", ["Every double runs", "rest is lost"], "fourth"),
        ("fevga traditional", ["first checker must pass", "starting quarter"], "checker out"),
        ("fevga fence=home", ["stand on one point"], "already home"),
        ("hypergammon", ["three checkers", "24, 23 and 22", "to the bar", "a gammon"], "15"),
        ("6:5,5:5/6:5,5:5", ["set position"], "on one point"),
    ],
)
async def test_the_rules_are_those_that_the_words_ask_for(club, words, said, unsaid):
    await club.say(ANN, f"/rules {words}")
    assert [phrase for phrase in said if phrase not in club.last.text] == []
    assert unsaid not in club.last.text


async def test_the_button_turns_to_the_other_game_and_back_to_the_house_rules(club):
    await club.say(ANN, "/settings fence=home")
    await club.say(BOB, "/rules")
    page, house = club.last, club.last.text
    assert "already home" in house
    await club.tap(BOB, page, "Backgammon")
    assert "Hitting" in page.text
    await club.tap(BOB, page, "Long nardy")
    assert page.text == house
    assert page.buttons["Learn to play"] == command_button("", "learn").data


async def test_an_altered_button_is_refused(club):
    await club.say(ANN, "/rules")
    altered = command_button("", "rules chess", in_place=True).data
    assert "no longer works" in await club.press(BOB, club.last, altered)


@pytest.mark.parametrize(("person", "foreign"), [(ANN, "[а-я<>]"), (IVAN, "[a-z<>]")])
async def test_all_house_rules_fit_one_message_in_the_readers_language(club, person, foreign):
    for values in product(*(OPTIONS[name] for name in ("fence", "scoring", "cube", "dice"))):
        for game in ("long traditional", "long tournament", "nack traditional", "short"):
            words = "fence={} scoring={} cube={} dice={}".format(*values)
            sent = club.sent
            await club.say(person, f"/rules {game} {words}", private(person))
            assert club.sent == sent + 1
            assert not re.search(foreign, club.last.text)
    for game in Variant:
        sent = club.sent
        await club.say(person, f"/rules {game} tournament named", private(person))
        assert club.sent == sent + 1
        assert not re.search(foreign, club.last.text)


async def test_the_rules_of_a_running_game_lead_back_to_its_board(club):
    await club.say(ANN, "/bot", private(ANN))
    await club.say(ANN, "/rules", private(ANN))
    await club.tap(ANN, page := club.last, "Show the board")
    assert club.last.moves
    await club.tap(ANN, page, "Backgammon")
    assert "Play the bot: backgammon" in page.buttons
