"""The server checks a play or a press from a socket like any other input."""

import asyncio
from unittest.mock import AsyncMock

from bot.chat.buttons import ButtonData, Verb
from bot.rooms.profiles import PROFILE, Profile, Tip, profile_of
from tests.fakes import touch
from tests.fakes.positions import FEW
from tests.fakes.touch_socket import play_turn


async def test_a_play_that_is_illegal_partial_stale_or_out_of_turn_is_refused_with_its_cause(
    group, sockets
):
    table_id = await touch.begin(group, f"dice=named setup={FEW}")
    mover, waiter = await sockets.players(table_id)
    await mover.press("2-1")
    await mover.until(lambda: mover.view["graph"])
    play, before = mover.any_play(), await touch.stored(group, table_id)
    refusals = [
        (mover, {"steps": [[24, 22], [24, 23]]}, "cannot be made with 2-1"),
        (mover, {"steps": [[24, 18], [18, 13]]}, "cannot be made with 2-1"),
        (mover, {"steps": [[24, 22], [22, 21], [21, 20]]}, "cannot be made with 2-1"),
        (mover, {"steps": [[0, 0]]}, "cannot be made with 2-1"),
        (mover, {"steps": [[25, 23], [23, 22]]}, "cannot be made with 2-1"),
        (mover, {"steps": [[24, 22]]}, "must play both dice"),
        (mover, {"turn": play["turn"] - 1}, "earlier turn"),
        (mover, {"turn": play["turn"] + 1}, "earlier turn"),
        (waiter, {}, "not your turn"),
    ]
    for page, change, cause in refusals:
        assert cause in (await page.ask("play", **play | change))["toast"]
    assert await touch.stored(group, table_id) == before


async def test_a_turn_sent_twice_counts_once(group, sockets, table_id):
    mover, _ = await sockets.players(table_id)
    twin = await sockets.admitted(**{"pass": mover.welcome["pass"]})
    play = mover.any_play()
    answers = await asyncio.gather(mover.ask("play", **play), twin.ask("play", **play))
    answers.append(await mover.ask("play", **play))
    assert [answer["toast"] for answer in answers] == ["", "", ""]
    assert (await touch.stored(group, table_id)).game.turns_played == 1


async def test_a_newcomer_turns_the_tips_off_from_the_menu(group, sockets, table_id):
    mover, _ = await sockets.players(table_id)
    assert "💡" in str(mover.view["notes"])
    await mover.press("No more tips")
    await mover.until(lambda: not mover.view["notes"])
    assert "No more tips" not in [button["label"] for button in mover.view["menu"]]


async def test_a_tip_is_not_shown_again_once_it_is_learnt(group, sockets, table_id):
    pages = await sockets.players(table_id)
    assert "You are" in str(pages[0].view["notes"])
    for _ in range(2):
        await play_turn(group, pages)
    assert pages[0].view["graph"]
    assert "You are" not in str(pages[0].view["notes"])


async def test_a_turn_with_no_tip_reads_no_profile(group, sockets, table_id, monkeypatch):
    """The players still have tips to come, from games that they do not play."""
    reads = AsyncMock(wraps=profile_of)
    monkeypatch.setattr("bot.adapters.touch.connection.profile_of", reads)
    pages = await sockets.players(table_id)
    while any(page.view["notes"] for page in pages):
        await play_turn(group, pages)
    assert reads.called
    reads.reset_mock()
    await play_turn(group, pages)
    assert not reads.called


async def test_asking_to_double_is_switched_off_and_on_in_the_menu(group, sockets):
    table_id = await touch.begin(group, "short 3")
    await touch.arrange(group, table_id, "13:5,6:5/13:5,6:5")
    mover, _ = await sockets.players(table_id)
    for state in "on", "off":
        assert not mover.view["extras"]
        before = mover.view
        await mover.press(f"Ask to double: {state}", mover.view["menu"])
        await mover.until(lambda before=before: mover.view["menu"] != before["menu"])


async def test_a_socket_acts_at_its_own_table_and_seat_alone(group, sockets, table_id):
    other_id = await touch.begin(group)
    there, _ = await sockets.players(other_id)
    here = await sockets.open(("Ann", "Bob")[there.view["seat"]], table_id)
    mover, waiter = await sockets.players(table_id)
    before = [await touch.stored(group, each) for each in (table_id, other_id)]
    await here.ask("play", **there.any_play())
    [[resign], *_] = (await there.press("Resign"))["dialog"]["buttons"]
    await here.ask("press", data=resign["data"])
    [[resign], *_] = (await mover.press("Resign"))["dialog"]["buttons"]
    answer = await waiter.ask("press", data=resign["data"], seat=mover.view["seat"])
    assert answer["toast"] == "This question is for your opponent."
    assert [await touch.stored(group, each) for each in (table_id, other_id)] == before


async def test_a_button_that_belongs_in_a_chat_is_refused(group, sockets, table_id):
    board, before = await group.board(), await touch.stored(group, table_id)
    name = before.person(before.game.actor).name
    buttons = [
        board.data(board.moves[0]),
        ButtonData(Verb.COMMAND, table_id, detail="forget"),
        *(ButtonData(verb, table_id) for verb in (Verb.EXPORT, Verb.OPEN, Verb.CANCEL, "dance")),
    ]
    for data in buttons:
        page = await sockets.open(name, table_id, visible=False)
        await page.send("press", data=str(data))
        assert await page.refusal() == "bad_message"
    assert await touch.stored(group, table_id) == before


async def test_a_rematch_carries_the_players_and_the_spectators_to_its_table(
    group, sockets, table_id
):
    ann, bob, eve = pages = [await sockets.open(name, table_id) for name in ("Ann", "Bob", "Eve")]
    await ann.resign()
    await bob.until(lambda: bob.view["over"])
    await bob.press("Rematch")
    await ann.until(lambda: "Bob wants a rematch" in ann.words("notes"))
    await bob.until(lambda: "You have offered a rematch" in bob.words("notes"))
    await ann.press("Rematch")
    rematch = await touch.stored(group, (await touch.stored(group, table_id)).rematch)
    for page in pages:
        await page.shows(rematch)
    assert [page.view["seat"] for page in pages] == [1, 0, None]
    await eve.until(lambda: all(player["present"] for player in eve.view["players"]))
    table = await play_turn(group, pages)
    await ann.resign()
    for page in pages:
        again = await sockets.admitted(**{"pass": page.welcome["pass"]})
        assert (again.view["table"], again.view["seat"]) == (table.id, page.view["seat"])


async def test_a_rematch_on_other_terms_is_answered_in_the_chat(group, sockets, table_id, clock):
    ann, bob = [await sockets.open(name, table_id) for name in ("Ann", "Bob")]
    await ann.resign()
    await bob.until(lambda: bob.view["over"])
    await bob.press("Rematch")
    await group.settle()
    await group.tap("Bob", "Backgammon ⇄")
    await ann.until(lambda: "on other terms" in ann.words("notes"))
    assert [button["label"] for button in ann.view["choices"]] == ["Review"]
    clock.skip(30)  # The group has used up its burst of messages.
    await group.tap("Ann", "Decline (Ann)")
    await bob.until(lambda: "The rematch was declined" in bob.words("notes"))
    assert [button["label"] for button in bob.view["choices"]] == ["Rematch", "Review"]


async def test_the_prompt_says_what_the_buttons_answer(group, sockets):
    table_id = await touch.begin(group, "short named")
    mover, waiter = await sockets.players(table_id)
    assert mover.words("prompt") == "Name your roll"
    offers = (await waiter.press("Resign"))["dialog"]["buttons"][0]
    await waiter.press(offers[0]["label"], offers)
    await mover.until(lambda: "offers to resign" in mover.words("prompt"))
    assert mover.words("notes") == "Name your roll"


async def test_a_rematch_of_a_private_game_stays_private(group, sockets):
    table_id = await touch.begin_in_private(group)
    pages = await sockets.players(table_id)
    await pages[0].resign()
    for page in pages:
        await page.until(lambda page=page: page.view["over"])
        await page.press("Rematch")
    rematch = await touch.stored(group, (await touch.stored(group, table_id)).rematch)
    for page in pages:
        await page.shows(rematch)
    await play_turn(group, pages)
    assert await sockets.refusal(telegram=sockets.signed("Eve", rematch.id)) == "private"


async def test_preferences_are_kept_on_the_server_for_that_person_alone(group, sockets, table_id):
    ann, bob = await sockets.open("Ann", table_id), await sockets.open("Bob", table_id)
    defaults, look = ann.welcome["preferences"], ann.view["board"]["look"]
    assert defaults == {"language": "en", "sounds": True, "haptics": True}
    await ann.send("preferences", language="ru", sounds=False)
    await ann.send("preferences", theme="contrast")
    await ann.flush()
    for page in (ann, await sockets.open("Ann", table_id)):
        assert page.welcome["preferences"] == {"language": "ru", "sounds": False, "haptics": True}
        assert page.view["board"]["look"] == "contrast" != look
        assert "Короткие нарды" in page.words("about")
    bob = await sockets.open("Bob", table_id)
    assert (bob.welcome["preferences"], bob.view["board"]["look"]) == (defaults, look)
    await play_turn(group, [ann, bob])
    await play_turn(group, [ann, bob])
    await ann.close()
    assert "Backgammon" in (await group.board()).text


async def test_a_tip_does_not_hide_a_turn_that_played_itself(group, sockets):
    table_id = await touch.begin(group, "dice=named")
    await touch.arrange(group, table_id, "24:15/24:15")
    ann, bob = await sockets.players(table_id)
    for page, roll in ((ann, "6-5"), (bob, "6-5"), (ann, "2-1")):
        await page.until(lambda page=page: page.view["choices"])
        await page.press(roll)
    await ann.until(lambda: ann.view["graph"])
    assert "Ann played 6-5: 1→12 (forced)\n💡" in ann.words("notes")


async def test_a_newcomer_is_told_how_to_bear_off_by_finger_and_what_a_mars_is(group, sockets):
    await group.say("Ann", "/bot", private=True)
    table_id = await touch.only_table(group, "Ann")
    await touch.arrange(group, table_id, "6:1,1:1/8:15", "6-1")

    async def leave_one_tip(tx):
        profile = Profile(met=True, to_learn=(Tip.BEARING_OFF,))
        tx.put(PROFILE, f"telegram:{group.user('Ann').id}", profile)

    await group._store.transact(leave_one_tip)
    ann = await sockets.open("Ann", table_id)
    assert "Tap a checker to do so" in ann.words("notes")
    await ann.ask("play", **ann.any_play() | {"steps": [[6, 0], [1, 0]]})
    await ann.until(lambda: "mars is worth more" in ann.words("notes"))
