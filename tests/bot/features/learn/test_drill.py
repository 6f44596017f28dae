import asyncio
from dataclasses import replace

import pytest

from bot.base.time import DAY
from bot.chat.intents import Attachment, Command
from bot.engine.reasons import Idea
from bot.engine.review import Alternative
from bot.features.learn import deck as decks
from bot.features.learn.deck import DECK, Deck
from bot.features.learn.lessons import lesson_on
from bot.tables import log
from core import LONG, CubeAction, Move, Position, Roll, Seat, Start
from tests.core.mat.matches import export
from tests.fakes.club import ANN, BOB, EVE, private

HOME = private(EVE)
RULES = LONG.with_options({"setup": "6:1,1:1/1:1", "cube": "on"})
THROWN_AWAY = [Start(Seat.WHITE), Roll(6, 1), Move(((6, 5), (5, 0))), Roll(2, 1), Move(((1, 0),))]
WRONG, RIGHT = "6→off", "6→off 1→off"


async def drill(club, person=EVE):
    await club.say(person, "/drill", private(person))
    return club.last


async def claimed(club, rules=RULES, length=1, actions=THROWN_AWAY, who="⚪ Ann"):
    content = export(rules, length, actions).encode()
    file = Attachment(len(content), lambda: asyncio.sleep(0, content))
    await club.send(Command(f"file-{len(club.messages)}", HOME, EVE, "review", file=file))
    assert "now in your /drill" in await club.tap(EVE, club.last, f"Drill as {who}")
    return await drill(club)


@pytest.fixture
async def played(club):
    board = await club.start("short 13:3,8:2,6:2/13:3,8:2,6:2")
    await club.play_out(board)
    await club.tap(BOB, board, "Review")
    return board


async def test_with_no_blunders_it_says_how_to_get_some(club):
    assert list((await drill(club)).buttons) == ["Review my last game"]


async def test_in_a_group_it_leads_to_a_private_chat(club):
    club.private_replies = False
    await club.say(EVE, "/drill")
    assert "private chat" in club.last.text


async def test_a_blunder_that_is_solved_at_once_is_learnt(club):
    message = await claimed(club)
    assert "To solve now: 1. Learnt: 0 of 1." in message.text
    await club.tap(EVE, message, "Solve them")
    assert "Best" not in message.text
    await club.tap(EVE, message, RIGHT)
    assert "✅" in message.text
    assert "It bears off the last checker" in message.text
    await club.tap(EVE, message, "Figures")
    assert "Wins 100.0%\nLoses 0.0%\n" in message.text
    await club.tap(EVE, message, "Next ›")
    assert "To solve now: 0. Learnt: 1 of 1." in message.text


@pytest.mark.parametrize("miss", [WRONG, "Show me"])
async def test_one_that_is_missed_comes_back_and_again_a_day_after_it_is_solved(club, clock, miss):
    message = await claimed(club)
    await club.tap(EVE, message, "Solve them")
    right = message.buttons[RIGHT]
    await club.tap(EVE, message, miss)
    assert "will come back" in message.text
    await club.press(EVE, message, right)  # the answer has been seen, so this does not count
    await club.tap(EVE, message, "Next ›")
    assert "You missed this one before" in message.text
    await club.tap(EVE, message, RIGHT)
    await club.tap(EVE, message, "Next ›")
    assert "To solve now: 0. Learnt: 0 of 1. One that you missed comes back" in message.text
    clock.skip(DAY)
    await club.tap(EVE, message := await drill(club), "Solve them")
    await club.tap(EVE, message, RIGHT)
    assert "Learnt: 1 of 1" in (await drill(club)).text


@pytest.mark.parametrize(("typed", "mark"), [("6/off 1/off", "✅"), ("6-5 5-off", "❌")])
async def test_a_typed_play_answers_only_the_blunder_that_is_set(club, typed, mark):
    message = await claimed(club)
    await club.say(EVE, typed, HOME)
    assert "Drill" not in club.last.text
    await club.tap(EVE, message, "Solve them")
    assert "cannot go from 6 to 4" in await club.say(EVE, "6/4", HOME)
    await club.say(EVE, typed, HOME)
    assert mark in club.last.text
    await club.say(EVE, typed, HOME)
    assert "Drill" not in club.last.text


async def test_a_reviews_button_sets_the_first_blunder_at_once(club, played):
    review = club.last
    [person, *_] = [each for each in (ANN, BOB) if await club.store.get(DECK, each.id)]
    await club.tap(person, review, "Drill my blunders")
    assert "Show me" in club.last.buttons


async def test_the_costliest_kind_of_mistake_leads_to_its_lesson(club):
    message = await claimed(club)
    title = lesson_on(Idea.WIN).title
    assert f"The lesson that you need most: {title}\nMissing this led to 1 blunder" in message.text
    await club.tap(EVE, message, next(label for label in message.buttons if "lesson" in label))
    assert title in club.last.text


@pytest.mark.parametrize("kind", [*Idea, "doubling", "taking"])
def test_every_kind_of_mistake_has_a_lesson(kind):
    assert lesson_on(kind).key == kind


async def test_blacks_wrong_pass_is_set_to_white_at_the_score_that_it_had(club):
    rules = RULES.with_options({"setup": "1:4/3:1,1:1"})
    first = [Start(Seat.BLACK), Roll(6, 5), Move(((3, 0), (1, 0)))]
    slow = [Start(Seat.BLACK), Roll(2, 1), Move(((3, 1), (1, 0)))]
    actions = [*first, *slow, CubeAction.DOUBLE, CubeAction.PASS]
    message = await claimed(club, rules, 9, actions, "⚫ Bob")
    await club.tap(EVE, message, "Solve them")
    assert "You are White, and Black doubles" in message.text
    assert message.screen.scene.score[:3] == (1, 0, 9)
    assert str(message.screen.scene.position) == "1:1/1:4"
    await club.tap(EVE, message, "Take")
    assert "✅" in message.text
    assert "In the game you chose pass" in message.text


async def test_a_review_gives_each_player_their_own_blunders_once(club, played):
    before = [await club.store.get(DECK, person.id) for person in (ANN, BOB)]
    for deck, name in zip(before, ("Ann", "Bob"), strict=True):
        _, _, about = club.last.text.partition(f"{name}: PR")
        assert about.splitlines()[1].startswith(f"{len(deck.cards) if deck else 0} blunder")
    assert any(before)
    await club.say(ANN, "/review", private(ANN))
    assert "PR" in club.last.text
    assert [await club.store.get(DECK, person.id) for person in (ANN, BOB)] == before


@pytest.mark.parametrize(
    ("loss", "verdict"),
    [(0.01, "✅ Good"), (0.05, "is worse: −0.05\u00a0pt"), (None, "not among the best")],
)
async def test_any_play_can_be_made_by_hand_and_is_judged_by_what_it_loses(club, loss, verdict):
    await claimed(club)
    [card] = (await club.store.get(DECK, EVE.id)).cards
    game = replace(card.situation.game, position=Position.parse("6:1,5:1,1:1/1:1"))
    move = Move(((6, 0), (5, 4)))
    known = (Alternative(move, loss),) if loss else ()

    async def widen(tx):
        wider = replace(card, situation=card.situation._replace(game=game), alternatives=known)
        tx.put(DECK, EVE.id, Deck((wider,)))

    await club.store.transact(widen)
    await club.tap(EVE, message := await drill(club), "Solve them")
    exercise = message.screen.exercise
    assert "not open" in await club.press(EVE, message, exercise.data + "zz")
    await club.press(EVE, message, exercise.data + log.letters(move.steps))
    assert verdict in message.text


async def test_a_position_of_a_live_rated_game_is_held_back(club):
    message = await claimed(club)
    await club.tap(EVE, message, "Solve them")
    [card] = (await club.store.get(DECK, EVE.id)).cards
    game = (await club.table(await club.start())).game

    async def borrow(tx):
        same = replace(card, situation=card.situation._replace(game=game))
        for person in (ANN, BOB):
            tx.put(DECK, person.id, Deck((same,)))

    await club.store.transact(borrow)
    mover = (ANN, BOB)[game.turn]
    assert "To solve now: 0" in (held := await drill(club, mover)).text
    assert "not open" in await club.press(mover, held, message.buttons["Show me"])


async def test_the_oldest_make_room(club, monkeypatch):
    monkeypatch.setattr(decks, "MOST_CARDS", 1)
    await claimed(club)
    await claimed(
        club, RULES.with_options({"setup": "6:1,1:1/2:1"}), 1, [*THROWN_AWAY[:-1], Move(((2, 0),))]
    )
    [card] = (await club.store.get(DECK, EVE.id)).cards
    assert str(card.situation.game.position) == "6:1,1:1/2:1"


async def test_forget_removes_them(club):
    await claimed(club)
    await club.say(EVE, "/forget", HOME)
    await club.tap(EVE, club.last, "Yes, forget me")
    assert await club.store.get(DECK, EVE.id) is None
