import asyncio

import pytest

from bot.chat.intents import Command, Press
from bot.chat.text import Link
from bot.tables.table import Stage
from core import Seat
from core.dice import seed_hash
from renderer import Look
from tests.fakes.club import ANN, BOB, EVE, IVAN, private


@pytest.fixture
async def card(club):
    await club.say(ANN, "/play", private(ANN))
    return club.last


async def offered(club, person, code):
    await club.say(person, f"/join {code}", private(person))
    return club.last


async def test_the_link_shows_the_terms_and_the_hash_before_anything_is_accepted(club, card):
    (link,) = [span.text for span in card.screen.caption if isinstance(span, Link)]
    await club.say(BOB, f"/start {link.partition('start=')[2]}", private(BOB))
    table = await club.table_of(ANN)
    assert table.stage is Stage.OPEN
    assert "Ann invites you" in club.last.text
    assert seed_hash(table.seed)[:32] in club.last.text
    assert table.seed not in club.last.text + card.text


async def test_each_player_has_a_board_in_their_own_language_theme_and_direction(club):
    await club.say(IVAN, "/prefs night", private(IVAN))
    anns, ivans = await club.invite(guest=IVAN)
    assert (anns.screen.scene.seen_from, ivans.screen.scene.seen_from) == tuple(Seat)
    assert (anns.screen.scene.look, ivans.screen.scene.look) == (Look.WALNUT, Look.NIGHT)
    assert "Long nardy" in anns.text
    assert "Длинные нарды" in ivans.text


async def test_only_the_board_on_turn_has_moves_and_both_follow_the_game(club):
    boards = dict(zip((ANN, BOB), await club.invite(), strict=True))
    mover = boards[ANN].screen.awaits
    other = BOB if mover == ANN else ANN
    assert not boards[other].moves
    while boards[mover].screen.awaits == mover:
        assert not await club.tap(mover, boards[mover], boards[mover].moves[0])
    assert boards[other].moves
    assert not boards[mover].moves
    assert boards[ANN].screen.scene.position == boards[BOB].screen.scene.position


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: f" {code.replace('-', ' ')}.",
        lambda code: code.replace("0", "O").replace("A", "А"),
        lambda code: f"https://t.me/x?start=join_{code.replace('-', '')}",
    ],
)
async def test_a_code_reads_as_people_type_it(club, card, typed):
    assert "Accept" in (await offered(club, BOB, typed(card.code))).buttons


async def test_a_code_pasted_alone_in_private_works(club, card):
    await club.say(BOB, card.code, private(BOB))
    assert "Accept" in club.last.buttons


async def test_a_code_works_once_even_when_two_accept_at_once(club, card):
    code = card.code
    offers = {person: await offered(club, person, code) for person in (BOB, EVE)}
    toasts = await asyncio.gather(*(club.tap(who, offers[who], "Accept") for who in offers))
    assert sorted("is used" in toast for toast in toasts) == [False, True]
    [late] = (who for who, toast in zip(offers, toasts, strict=True) if "is used" in toast)
    assert "is used" in await club.say(late, f"/join {code}", private(late))


async def test_a_code_expires(club, card, later):
    code = card.code
    offer = await offered(club, BOB, code)
    await later(hours=24, seconds=5)
    assert "expired" in card.text
    assert "expired" in await club.tap(BOB, offer, "Accept")
    assert "expired" in await club.say(BOB, f"/join {code}", private(BOB))


async def test_a_tables_id_is_no_way_in_without_its_code(club, card):
    table = await club.table_of(ANN)
    for data in (
        f"1:join:{table.id}:0:",
        f"1:join:{table.id}:0:{'0' * 12}",
        f"1:accept:{table.id}:0:",
    ):
        assert await club.send(Press("p", private(EVE), EVE, data))
    assert (await club.table_of(ANN)).stage is Stage.OPEN


async def test_the_host_cannot_accept_and_a_wrong_code_says_why(club, card):
    assert "your own" in await club.say(ANN, f"/join {card.code}", private(ANN))
    assert "12 letters and digits" in await club.say(BOB, "/join hello", private(BOB))


async def test_changed_terms_are_shown_again_before_they_bind(club, card):
    offer = await offered(club, BOB, card.code)
    await club.tap(ANN, card, "Long nardy ⇄")
    assert "terms have just changed" in await club.tap(BOB, offer, "Accept")
    assert "Backgammon" in offer.text
    await club.tap(BOB, offer, "Accept")
    assert (await club.table_of(BOB)).stage is Stage.PLAYING


async def test_an_inline_card_that_nobody_takes_up_is_no_open_game(club):
    answer = await club.handle(Command("q", private(ANN), ANN, "invite", "short 3"))
    await club.say(ANN, "/games", private(ANN))
    assert "no open game" in club.last.text
    payload = answer.screen.buttons[0][0].url.partition("start=")[2]
    await club.say(BOB, f"/start {payload}", private(BOB))
    await club.tap(BOB, club.last, "Accept")
    assert "match to 3" in club.last_in(private(ANN)).text


async def test_a_rematch_is_offered_on_the_other_players_own_board(club):
    anns, bobs = await club.invite()
    await club.finish(anns if anns.buttons else bobs)
    await club.tap(BOB, bobs, "Rematch")
    offer = club.last_in(private(ANN))
    assert offer.pinged == [ANN]
    await club.tap(ANN, offer, "Accept")
    assert "to play" in club.last_in(private(BOB)).text
