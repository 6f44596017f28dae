import time

from bot.adapters.telegram import answers
from bot.chat.buttons import Button
from bot.chat.screen import Answer, Screen
from bot.store.client import Unavailable
from tests.fakes.telegram.checks import Refusal, too_many
from tests.fakes.telegram.host import running
from tests.fakes.telegram.server import BOT

PAGE = Screen(("Rules",), ((Button("More", "more"),),))


async def test_a_toast_to_a_command_is_a_reply(context, api, group, ann):
    context.answer = Answer("Not your turn")
    command = ann.say("/move 1-7", topic=ann.open_topic())
    [answer] = await api.until(lambda: group.from_bot)
    assert (answer.text, answer.reply_to, answer.topic) == ("Not your turn", command, command.topic)


async def test_an_echo_is_shown_to_a_press_and_costs_no_message(context, api, group, ann):
    context.answer = Answer(echo="1→7")
    ann.say("/move 1-7")
    await context.next()
    assert await ann.toast(ann.press(group.add(BOT, text="A board"), "move")) == "1→7"
    assert "sendMessage" not in api.calls


async def test_a_press_is_answered_even_in_a_held_chat(context, group, ann):
    group.held_until = time.monotonic() + 600
    message = group.add(BOT, text="Help")
    assert await ann.toast(ann.press(message, "more")) == ""
    context.answer = Answer("🎲" * 150)
    assert await ann.toast(ann.press(message, "more")) == "🎲" * 100


async def test_a_press_that_is_too_old_to_answer_still_gets_its_screen(context, api, group, ann):
    context.answer = Answer("Here", screen=PAGE)
    del api.queries[ann.press(group.add(BOT, text="Help"), "more")]
    await api.until(lambda: len(group.from_bot) == 2 and api.refusals)
    assert "query is too old" in str(api.refusals[0])


async def test_a_screen_replaces_the_pressed_message_or_is_posted_anew(context, api, group, ann):
    context.answer = Answer(screen=PAGE, replaces=True)
    message = group.add(BOT, text="Help")
    ann.press(message, "more")
    await api.until(lambda: message.text == "Rules")
    assert group.from_bot == [message]

    ann.press(group.messages.pop(message.id), "more")
    [anew] = await api.until(lambda: group.from_bot)
    assert anew.labels == ["More"]


async def test_a_held_chat_gets_its_answer_later_and_delays_no_other(context, api, group, ann):
    context.answer = Answer(screen=PAGE)
    api.faults["sendMessage"].append(too_many(1))
    ann.say("/help")
    await api.until(lambda: api.refusals)
    ann.say("/help", ann.private)
    await api.until(lambda: ann.private.from_bot and group.from_bot)
    assert ann.private.sent_at < group.sent_at


async def test_a_toast_too_long_for_a_glance_stays_on_the_screen(context, api, group, ann):
    for words, stays in [("Not your turn", False), ("The best play was 13→7 8→7. " * 4, True)]:
        context.answer = Answer(words)
        assert await ann.toast(press := ann.press(group.add(BOT, text="Puzzle"), "try")) == words
        assert (press in api.alerts) == stays


async def test_answers_outlast_a_brief_outage(context, api, store, group, ann, monkeypatch):
    async def away_once(*_):
        monkeypatch.setattr(store.budgets, "take", take)
        raise Unavailable

    take = store.budgets.take
    monkeypatch.setattr(store.budgets, "take", away_once)
    monkeypatch.setattr(answers, "PAUSES", (0, 0, 0))
    for method in ("answerCallbackQuery", "sendMessage"):
        api.faults[method] += [Refusal(502, "Bad Gateway")] * 2
    context.answer = Answer("Here", screen=PAGE)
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
