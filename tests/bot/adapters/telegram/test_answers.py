import logging
import time

from bot.adapters.chat_shares import REQUEST_BURST
from bot.adapters.telegram import answers
from bot.chat.buttons import Button
from bot.chat.intents import Chat
from bot.chat.screen import Answer, Screen
from bot.chat.text import Bold, Link
from bot.store.client import Unavailable
from bot.ui.guide import known_words
from tests.fakes.telegram.checks import Refusal, too_many
from tests.fakes.telegram.host import running
from tests.fakes.telegram.server import BOT

PAGE = Screen(("Rules",), ((Button("More", "more"),),))
LINK = "https://t.me/NardyBot?start=join_K7"
CARD = Screen(
    (Bold("Ann invites you"), "\nLong nardy to 5\n", Link(LINK)),
    ((Button("Accept", "", url=LINK),),),
    language="ru",
)


async def test_a_toast_to_a_command_is_a_reply(handler, api, group, ann):
    handler.answer = Answer("Not your turn")
    command = ann.say("/move 1-7", topic=ann.open_topic())
    [answer] = await api.until(lambda: group.from_bot)
    assert (answer.text, answer.reply_to, answer.topic) == ("Not your turn", command, command.topic)


async def test_an_echo_is_shown_to_a_press_and_costs_no_message(handler, api, group, ann):
    handler.answer = Answer(echo="1→7")
    ann.say("/move 1-7")
    await handler.next()
    assert await ann.toast(ann.press(group.add(BOT, text="A board"), "move")) == "1→7"
    assert "sendMessage" not in api.calls


async def test_a_press_is_answered_even_in_a_held_chat(handler, group, ann):
    group.held_until = time.monotonic() + 600
    message = group.add(BOT, text="Help")
    assert await ann.toast(ann.press(message, "more")) == ""
    handler.answer = Answer("🎲" * 150)
    assert await ann.toast(ann.press(message, "more")) == "🎲" * 100


async def test_a_press_that_is_too_old_to_answer_still_gets_its_screen(handler, api, group, ann):
    handler.answer = Answer("Here", screen=PAGE)
    del api.queries[ann.press(group.add(BOT, text="Help"), "more")]
    await api.until(lambda: len(group.from_bot) == 2 and api.refusals)
    assert "query is too old" in str(api.refusals[0])


async def test_a_screen_replaces_the_pressed_message_or_is_posted_anew(handler, api, group, ann):
    handler.answer = Answer(screen=PAGE, replaces=True)
    message = group.add(BOT, text="Help")
    ann.press(message, "more")
    await api.until(lambda: message.text == "Rules")
    assert group.from_bot == [message]

    ann.press(group.messages.pop(message.id), "more")
    [anew] = await api.until(lambda: group.from_bot)
    assert anew.labels == ["More"]


async def test_a_held_chat_gets_its_answer_later_and_delays_no_other(handler, api, group, ann):
    handler.answer = Answer(screen=PAGE)
    api.faults["sendMessage"].append(too_many(1))
    ann.say("/help")
    await api.until(lambda: api.refusals)
    ann.say("/help", ann.private)
    await api.until(lambda: ann.private.from_bot and group.from_bot)
    assert ann.private.sent_at < group.sent_at


async def test_a_toast_too_long_for_a_glance_stays_on_the_screen(handler, api, group, ann):
    for words, stays in [("Not your turn", False), ("The best play was 13→7 8→7. " * 4, True)]:
        handler.answer = Answer(words)
        assert await ann.toast(press := ann.press(group.add(BOT, text="Puzzle"), "try")) == words
        assert (press in api.alerts) == stays


async def test_answers_outlast_a_brief_outage(handler, api, store, group, ann, monkeypatch):
    async def away_once(*_):
        monkeypatch.setattr(store.budgets, "take", take)
        raise Unavailable

    take = store.budgets.take
    monkeypatch.setattr(store.budgets, "take", away_once)
    monkeypatch.setattr(answers, "PAUSES", (0, 0, 0))
    for method in ("answerCallbackQuery", "sendMessage"):
        api.faults[method] += [Refusal(502, "Bad Gateway")] * 2
    handler.answer = Answer("Here", screen=PAGE)
    assert await ann.toast(ann.press(group.add(BOT, text="Help"), "more")) == "Here"
    await api.until(lambda: len(group.from_bot) == 2)


async def test_a_flood_of_commands_leaves_only_so_many_answers_waiting(connected, api, ann):
    async def echo(command):
        return Answer(command.words)

    telegram = await connected(telegram_group_limit=3)
    api.faults["sendMessage"].append(too_many(1))
    for number in range(10):
        ann.say(f"/help {number}", ann.private)
    async with running(telegram.listen(echo)):
        await api.until(lambda: ann.private.from_bot)
    assert [message.text for message in ann.private.from_bot] == ["0", "1", "2"]


async def test_a_query_asks_for_an_invitation_and_gets_a_personal_card(handler, api, ann):
    handler.answer = Answer(screen=CARD)
    answer = await ann.ask_inline(" короткие  5")
    command = await handler.next()
    assert (command.name, command.words) == ("invite", "короткие 5")
    assert command.chat == Chat("telegram", str(ann.id), private=True)
    assert (answer["is_personal"], answer["cache_time"]) == (True, 0)
    assert answer["button"]["start_parameter"] == "games"
    [result] = answer["results"]
    assert (result["title"], result["description"]) == ("Пригласить на партию", "Long nardy to 5")
    card = ann.send_card(result)
    assert (card.marked("bold", "url"), card.links) == (["Ann invites you", LINK], {"Accept": LINK})
    assert "sendMessage" not in api.calls


async def test_without_a_card_the_reason_is_on_the_results_button(handler, api, ann):
    unknown = Screen(("I don't know\nthat word",), ((Button("Help", "help"),),))
    for handler.answer, label in [
        (Answer("Too many games. " * 9), "Too many games. " * 2 + "Too many games."),
        (Answer("Far too many games, " * 9), "Far too many games, " * 2 + "Far too many games…"),
        (Answer(screen=known_words("shrot")), "I don't know “shrot”."),
        (Answer(screen=unknown), "I don't know that word"),
        (Answer(), None),
    ]:
        answer = await ann.ask_inline("sh")
        assert (answer["results"], answer.get("button", {}).get("text")) == ([], label)
    assert "sendMessage" not in api.calls


async def test_a_posted_card_is_not_taken_for_talk(handler, ann):
    handler.answer = Answer(screen=CARD)
    [result] = (await ann.ask_inline(""))["results"]
    await handler.next()
    ann.send_card(result, ann.private)
    ann.say("hello", ann.private)
    assert (await handler.next()).words == "hello"


async def test_the_host_is_told_how_to_switch_inline_mode_on(connected, api, caplog):
    caplog.set_level(logging.INFO)
    for api.inline_mode in (True, False):
        telegram = await connected()
        async with running(telegram.listen(None)):
            await api.until(lambda telegram=telegram: telegram.online)
    assert caplog.text.count("/setinline") == 1


async def test_one_who_floods_a_group_is_not_told_the_same_again_and_again(
    handler, api, group, ann, monkeypatch
):
    monkeypatch.setattr("bot.adapters.chat_shares.REQUEST_PRICE", 10**9)
    for toast in ["Too many boards"] * 20 + ["Something else"]:
        handler.answer = Answer(toast)
        ann.say("/bot")
        await handler.next()
    await api.until(lambda: group.from_bot and group.from_bot[-1].text == "Something else")
    assert len(group.from_bot) == REQUEST_BURST + 1
