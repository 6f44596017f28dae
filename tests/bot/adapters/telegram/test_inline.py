import logging

from bot.chat.buttons import Button
from bot.chat.intents import Chat
from bot.chat.screen import Answer, Screen
from bot.chat.text import Bold, Link
from bot.ui.guide import known_words
from tests.fakes.telegram.host import running

LINK = "https://t.me/NardyBot?start=join_K7"
CARD = Screen(
    (Bold("Ann invites you"), "\nLong nardy to 5\n", Link(LINK)),
    ((Button("Accept", "", url=LINK),),),
    language="ru",
)


async def test_a_query_asks_for_an_invitation_and_gets_a_personal_card(context, api, ann):
    context.answer = Answer(screen=CARD)
    answer = await ann.ask_inline(" короткие  5")
    command = await context.next()
    assert (command.name, command.words) == ("invite", "короткие 5")
    assert command.chat == Chat("telegram", str(ann.id), private=True)
    assert (answer["is_personal"], answer["cache_time"]) == (True, 0)
    assert answer["button"]["start_parameter"] == "games"
    [result] = answer["results"]
    assert (result["title"], result["description"]) == ("Пригласить на партию", "Long nardy to 5")
    card = ann.send_card(result)
    assert (card.marked("bold", "url"), card.links) == (["Ann invites you", LINK], {"Accept": LINK})
    assert "sendMessage" not in api.calls


async def test_without_a_card_the_reason_is_on_the_results_button(context, api, ann):
    unknown = Screen(("I don't know\nthat word",), ((Button("Help", "help"),),))
    for context.answer, label in [
        (Answer("Too many games. " * 9), "Too many games. " * 2 + "Too many games."),
        (Answer("Far too many games, " * 9), "Far too many games, " * 2 + "Far too many games…"),
        (Answer(screen=known_words("shrot")), "I don't know shrot."),
        (Answer(screen=unknown), "I don't know that word"),
        (Answer(), None),
    ]:
        answer = await ann.ask_inline("sh")
        assert (answer["results"], answer.get("button", {}).get("text")) == ([], label)
    assert "sendMessage" not in api.calls


async def test_a_posted_card_is_not_taken_for_talk(context, ann):
    context.answer = Answer(screen=CARD)
    [result] = (await ann.ask_inline(""))["results"]
    await context.next()
    ann.send_card(result, ann.private)
    ann.say("hello", ann.private)
    assert (await context.next()).words == "hello"


async def test_the_host_is_told_how_to_switch_inline_mode_on(connected, api, caplog):
    caplog.set_level(logging.INFO)
    for api.inline_mode in (True, False):
        telegram = await connected()
        async with running(telegram.listen(None)):
            await api.until(lambda telegram=telegram: telegram.online)
    assert caplog.text.count("/setinline") == 1
