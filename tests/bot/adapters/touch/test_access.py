"""The seat comes only from Telegram's signature or from a pass of ours."""

import logging
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

from bot.adapters.passes import LINK_LASTS, Pass, Passes
from bot.adapters.telegram.mini_app import SIGNATURE_LASTS
from bot.app.touch import serving_touch
from bot.base.settings import Settings
from bot.base.time import DAY, HOUR
from bot.chat.intents import Person
from bot.tables.table import TABLE
from tests.fakes import discord, touch
from tests.fakes.telegram.server import TOKEN
from tests.fakes.touch_socket import play_turn, sockets_to

OTHER_TOKEN = "7001:another-bots-token"


def pass_for(group, clock, name, table_id, settings=None):
    person = Person(f"telegram:{group.user(name).id}", name)
    return Passes(settings or group.settings, clock).issue(Pass(person, table_id), LINK_LASTS)


async def test_open_board_gives_each_player_their_seat_and_their_side_of_the_board(
    group, sockets, table_id, clock
):
    board = await group.board()
    for seat, name in enumerate(("Ann", "Bob")):
        url = await group.user(name).open_board(board, now=clock())
        [signed] = parse_qs(urlsplit(url).fragment)["tgWebAppData"]
        view = (await sockets.admitted(telegram=signed)).view
        assert (view["table"], view["seat"]) == (table_id, seat)
        assert view["board"]["layout"]["near"] == seat
        assert [player["name"] for player in view["players"]] == ["Ann", "Bob"]
        assert bool(view["graph"]) == (view["board"]["turn"] == seat)


async def test_data_that_telegram_did_not_sign_for_this_bot_gets_no_game(group, sockets, table_id):
    right = sockets.signed("Eve", table_id)
    wrong = [
        right.replace(f"%3A{group.user('Eve').id}", f"%3A{group.user('Ann').id}"),
        right.replace(table_id, "0" * 12),
        right.rpartition("&")[0],
        right.rpartition("=")[0] + "=я",
        sockets.signed("Ann", table_id, token=OTHER_TOKEN),
        sockets.signed("Ann", table_id, user=None),
        "",
    ]
    assert right not in wrong
    for signed in wrong:
        assert await sockets.refusal(telegram=signed, table=table_id, name="Ann") == "signature"


async def test_telegrams_signature_lasts_an_hour(sockets, table_id):
    await sockets.admitted(telegram=sockets.signed("Ann", table_id, age=SIGNATURE_LASTS))
    assert (
        await sockets.refusal(telegram=sockets.signed("Ann", table_id, age=HOUR + 1)) == "expired"
    )


async def test_a_table_that_nobody_signed_counts_only_if_none_was_signed(group, sockets, table_id):
    other = await touch.begin(group, guest="Cat")
    for signed, unsigned, shown in [(table_id, other, table_id), ("", table_id, table_id)]:
        page = await sockets.admitted(telegram=sockets.signed("Ann", signed), table=unsigned)
        assert page.view["table"] == shown
    with_pass = {"pass": page.welcome["pass"], "table": other}
    assert (await sockets.admitted(**with_pass)).view["table"] == table_id


async def test_the_app_opened_from_the_bots_profile_shows_the_latest_game(group, sockets, table_id):
    assert (await sockets.open("Bob", "")).view["table"] == table_id
    assert await sockets.refusal(telegram=sockets.signed("Eve")) == "no_game"


async def test_a_challenge_or_a_table_that_does_not_exist_is_no_game(group, sockets):
    await group.say("Ann", "/play")
    challenge = await touch.only_table(group, "Ann")
    for wanted in (challenge, "0" * 12, "*", "я" * 500, "a\0b"):
        assert await sockets.refusal(telegram=sockets.signed("Ann"), table=wanted) == "no_game"


async def test_a_table_saved_by_a_newer_release_is_no_game(store, sockets, table_id, caplog):
    await store._redis.set(TABLE.key(table_id), '{"v": 999, "data": {}}')
    assert await sockets.refusal(telegram=sockets.signed("Ann", table_id)) == "no_game"
    assert all("from a newer Nardy" in message for message in caplog.messages)
    caplog.clear()


async def test_a_pass_that_is_altered_old_or_of_another_key_gets_no_game(
    group, sockets, table_id, clock
):
    anns, eves = (pass_for(group, clock, name, table_id) for name in ("Ann", "Eve"))
    assert (await sockets.admitted(**{"pass": anns})).view["seat"] == 0
    wrong = [
        f"{anns.rpartition('.')[0]}.{eves.rpartition('.')[2]}",
        anns.rpartition(".")[0],
        anns[:-9],
        "я.я",
        pass_for(group, clock, "Ann", table_id, Settings(telegram_bot_token=OTHER_TOKEN)),
    ]
    for text in wrong:
        assert await sockets.refusal(**{"pass": text}) == "signature"
    clock.skip(LINK_LASTS)
    assert await sockets.refusal(**{"pass": anns}) == "expired"


async def test_a_session_outlives_its_link_and_ends_after_a_day_however_often_it_reconnects(
    group, sockets, table_id, clock
):
    text = pass_for(group, clock, "Ann", table_id)
    for wait in (HOUR, 12 * HOUR, DAY - 13 * HOUR - 1, 1):
        page = await sockets.admitted(**{"pass": text})
        assert page.view["seat"] == 0
        text = page.welcome["pass"]
        clock.skip(wait)
    assert await sockets.refusal(**{"pass": text}) == "expired"


async def test_no_token_signature_or_pass_reaches_a_log(group, sockets, table_id, caplog):
    caplog.set_level(logging.DEBUG)
    signed = sockets.signed("Ann", table_id)
    ann = await sockets.admitted(telegram=signed)
    text = ann.welcome["pass"]
    await play_turn(
        group, [await sockets.admitted(**{"pass": text}), await sockets.open("Bob", "")]
    )
    assert await sockets.refusal(**{"pass": f"x{text}"}) == "signature"
    assert await sockets.refusal(telegram=signed, **{"pass": [text]}) == "bad_message"
    logging.getLogger("bot").debug("The log is being read")
    assert "The log is being read" in caplog.text
    for secret in (TOKEN.partition(":")[2], signed.rpartition("=")[2], text.rpartition(".")[2]):
        assert secret not in caplog.text


async def test_a_discord_link_opens_the_board_and_its_moves_reach_the_channel(store, clock):
    changes = touch.on_a_free_port()
    settings = Settings(**dict(discord.SETTINGS) | changes)
    async with (
        discord.venue(store, **changes) as server,
        serving_touch(settings, store, [server.platform]),
        sockets_to(SimpleNamespace(url=changes["nardy_public_url"])) as sockets,
    ):
        await server.say("Ann", "/play")
        await server.tap("Bob", "Accept")
        before, pages = await server.board(), []
        for name in ("Ann", "Bob", "Eve"):
            link = (await server.open_board(name, before)).links["Open board"]
            hello = {"pass": urlsplit(link).fragment.removeprefix("pass=")}
            pages.append(await sockets.admitted(**hello))
        assert [page.view["seat"] for page in pages] == [0, 1, None]
        table = await play_turn(server, pages)
        after = await server.board()
        assert table.person(table.game.actor).name in after.text.splitlines()[0]
        assert after.picture != before.picture
        assert await sockets.refusal(telegram="hash=0") == "signature"
        clock.skip(LINK_LASTS)
        assert await sockets.refusal(**hello) == "expired"
