from dataclasses import replace

import pytest

from bot.chat.intents import Chat, Command, Person, Press
from tests.fakes.club import ANN, BOB, EVE, GROUP


async def test_an_open_challenge_becomes_the_board_when_anyone_accepts(club):
    await club.say(ANN, "/play")
    card = club.last
    assert "Long nardy · one game" in card.text
    assert "Decline" not in card.buttons
    await club.tap(EVE, card, "Accept")
    assert list(club.messages.values()) == [card]
    assert "⚪ Ann vs ⚫ Eve" in card.text
    assert card.moves


@pytest.mark.parametrize("named", [BOB, Person("", "@BOB", handle="BOB")])
async def test_only_the_person_named_can_accept(club, named):
    await club.say(ANN, "/play", named=named)
    card = club.last
    assert "someone else" in await club.tap(EVE, card, "Accept")
    assert "someone else" in await club.tap(replace(EVE, handle=""), card, "Accept")
    await club.tap(BOB, card, "Accept")
    assert "⚫ Bob" in card.text


@pytest.mark.parametrize(
    ("named", "reason"),
    [
        (ANN, "yourself"),
        (Person("", "@Ann", handle="Ann"), "yourself"),
        (Person("club:9", "Other", is_bot=True), "Other bots"),
    ],
)
async def test_oneself_and_other_bots_cannot_be_challenged(club, named, reason):
    assert reason in await club.say(ANN, "/play", named=named)
    assert not club.messages


async def test_nobody_accepts_their_own_challenge(club):
    await club.say(ANN, "/play")
    assert "your own" in await club.tap(ANN, club.last, "Accept")


@pytest.mark.parametrize(
    ("label", "owner", "other", "said"),
    [("Decline (Bob)", BOB, ANN, "Bob declined"), ("Cancel (Ann)", ANN, BOB, "Ann cancelled")],
)
async def test_a_challenge_is_declined_or_cancelled_by_its_own(club, label, owner, other, said):
    await club.say(ANN, "/play", named=BOB)
    card, buttons = club.last, club.last.buttons
    assert "Only" in await club.tap(other, card, label)
    assert "Only" in await club.tap(EVE, card, label)
    await club.tap(owner, card, label)
    assert said in card.text
    assert not card.buttons
    assert await club.press(owner, card, buttons[label]) == ""
    assert "no longer open" in await club.press(BOB, card, buttons["Accept"])


async def test_an_unanswered_challenge_locks_nobody_and_expires(club, later):
    await club.say(ANN, "/play", named=BOB)
    card = club.last
    assert (await club.start(host=BOB, guest=ANN)).moves
    await later(minutes=59)
    assert "Accept" in card.buttons
    await later(minutes=2)
    assert "expired" in card.text


async def test_the_second_to_accept_is_too_late(club):
    await club.say(ANN, "/play")
    card, accept = club.last, club.last.buttons["Accept"]
    await club.press(BOB, card, accept)
    assert await club.press(BOB, card, accept) == ""
    assert "no longer open" in await club.press(EVE, card, accept)


async def test_a_command_delivered_twice_acts_once(club):
    for _ in range(2):
        await club.send(Command("update-1", GROUP, ANN, "play"))
    assert len(club.messages) == 1


async def test_the_owner_changes_the_terms_with_buttons(club):
    await club.say(ANN, "/play")
    card = club.last
    assert "Only the challenger" in await club.tap(BOB, card, "Long nardy ⇄")
    taps = ["Long nardy ⇄", "One game ▾", "7", "1 day a turn ▾", "No clock", "House rules ▾"]
    for label in [*taps, "Standard setup ⇄", "Rolled dice ⇄", "‹ Back"]:
        await club.tap(ANN, card, label)
    assert card.text.splitlines()[1] == (
        "Backgammon · match to 7 · tournament rules · named dice · nack setup · cube · no clock"
    )
    await club.tap(BOB, card, "Accept")
    assert "name your roll" in card.text


@pytest.mark.parametrize("game", ["long", "short"])
async def test_every_house_rule_button_changes_the_terms(club, game):
    await club.say(ANN, f"/play {game} 3")
    card = club.last
    await club.tap(ANN, card, "House rules ▾")
    first = list(card.buttons).index("Cancel (Ann)") + 1
    for place in range(first, len(card.buttons) - 1):
        before = card.text
        await club.tap(ANN, card, list(card.buttons)[place])
        assert card.text != before


async def test_an_accept_pressed_on_older_terms_starts_nothing(club):
    await club.say(ANN, "/play")
    card, accept = club.last, club.last.buttons["Accept"]
    await club.tap(ANN, card, "Long nardy ⇄")
    assert "terms have just changed" in await club.press(BOB, card, accept)
    assert "Accept" in card.buttons


async def test_an_unknown_word_gets_the_known_ones(club):
    await club.say(ANN, "/play chess")
    assert "I don't know “chess”" in club.last.text
    assert all(
        word in club.last.text for word in ("short", "tournament", "fence=ahead, fence=home")
    )


async def test_the_bot_plays_at_once_in_a_private_chat(club):
    await club.say(ANN, "/bot", Chat("club", "ann", private=True))
    assert "⚪ Ann to play" in club.last.text


async def test_a_newcomer_is_playing_in_two_taps(club):
    await club.say(ANN, "/start")
    welcome = club.last
    for _ in range(2):
        await club.tap(ANN, welcome, "Play the bot: long nardy")
    assert club.last.moves
    assert len(club.messages) == 2


async def test_a_rematch_is_offered_by_one_and_accepted_by_the_other(club):
    board = await club.start("live")
    first = await club.table(board)
    await club.finish(board)
    assert "not your game" in await club.tap(EVE, board, "Rematch")
    for _ in range(2):
        await club.tap(BOB, board, "Rematch")
    assert len(club.messages) == 2
    assert "Bob challenges Ann" in club.last.text
    await club.tap(ANN, board, "Rematch")
    second = await club.table(club.last)
    assert club.last.moves
    assert second.terms == first.terms
    assert second.seed != first.seed


async def test_a_rematch_on_changed_terms_is_not_accepted_blind(club):
    board = await club.start()
    await club.finish(board)
    await club.tap(BOB, board, "Rematch")
    await club.tap(BOB, club.last, "Long nardy ⇄")
    assert "terms have just changed" in await club.tap(ANN, board, "Rematch")


async def test_words_that_would_come_to_nothing_are_refused(club):
    assert "no cube" in await club.say(ANN, "/play cube on")
    assert "against me" in await club.say(ANN, "/play master")
    assert "use /play" in await club.say(ANN, "/bot", named=Person("", "@eve", handle="eve"))
    assert not club.messages


@pytest.mark.parametrize(
    ("opener", "choice"),
    [("One game ▾", "✓ 1"), ("1 day a turn ▾", "✓ 1 day"), ("House rules ▾", "Hints: off")],
)
async def test_a_list_of_terms_shows_what_is_in_force_and_has_a_way_back(club, opener, choice):
    await club.say(ANN, "/play")
    card, before = club.last, club.last.screen
    await club.tap(ANN, card, opener)
    assert choice in card.buttons
    await club.tap(ANN, card, "‹ Back")
    assert card.screen == before


@pytest.mark.parametrize("command", ["/play", "/settings"])
@pytest.mark.parametrize(
    ("words", "button", "terms"),
    [
        (
            "long 5 live named cube fence=home",
            "Long nardy ⇄",
            "tournament rules · named dice · cube",
        ),
        ("long 5 live cube opening=play", "Long nardy ⇄", "tournament rules · cube"),
        ("short 5 live nack nocube", "Backgammon ⇄", "traditional rules · no cube"),
        ("short 5 live traditional", "Backgammon ⇄", "traditional rules · no cube"),
        ("long 5 live tournament", "Long nardy ⇄", "tournament rules · cube"),
    ],
)
async def test_another_game_keeps_the_terms_that_still_apply(club, command, words, button, terms):
    await club.say(ANN, f"{command} {words}")
    await club.tap(ANN, club.last, button)
    assert f" · match to 5 · {terms} · 3 minutes a turn" in club.last.text


async def test_the_salt_does_not_hold_the_id_of_the_press_that_accepted(club):
    await club.say(ANN, "/play")
    card = club.last
    await club.send(Press("4815162342", GROUP, BOB, card.buttons["Accept"]), card)
    assert card.moves
    assert "4815162342" not in repr(await club.table(card))
