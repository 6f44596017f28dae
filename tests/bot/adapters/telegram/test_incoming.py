import traceback

import pytest

from bot.adapters.telegram.incoming import ANONYMOUS, NO_MESSAGE, NOT_FETCHED, TOO_LARGE
from bot.chat.buttons import Button
from bot.chat.intents import NARDY, Chat, Membership, Migration, Person, Press, Reply
from bot.chat.screen import Answer, Refusal, Screen
from core.mat import LARGEST_FILE
from renderer.scene import Chart
from tests.fakes.telegram import Venue
from tests.fakes.telegram.checks import bad, too_many
from tests.fakes.telegram.server import BOT, TOKEN

MATCH = bytes(range(256)) * 600
FORWARDED = {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Eve"}}
GIF = {"file_id": "a", "file_unique_id": "b", "width": 1, "height": 1, "duration": 1}


@pytest.fixture
def api(api):
    """Turn privacy mode off, so that every message arrives, and just as it was typed."""
    api.privacy_mode = False
    return api


def person(user):
    return Person(f"telegram:{user.id}", user.name, user.json["username"])


@pytest.mark.parametrize(
    ("text", "name", "words", "named"),
    [
        ("/play", "play", "", None),
        ("/PLAY@nardybot  short\n5", "play", "short 5", None),
        ("/move 1/7, 1/4", "move", "1/7, 1/4", None),
        ("/play short @Eve_1 5", "play", "short 5", Person("", "@Eve_1", "Eve_1")),
        ("/play @ChessBot", "play", "", Person("", "@ChessBot", "ChessBot", is_bot=True)),
        ("/play @NardyBot", "play", "", NARDY),
        ("/play @NardyBot @Eve_1", "play", "", Person("", "@Eve_1", "Eve_1")),
    ],
)
async def test_a_command_is_read(handler, ann, chat, text, name, words, named):
    ann.say(text)
    command = await handler.next()
    assert (command.chat, command.sender) == (chat, person(ann))
    assert (command.name, command.words, command.named) == (name, words, named)


@pytest.mark.parametrize("text", ["/play@OtherBot", "/weather", "hello", "/", "1-7 1-4", "a /play"])
async def test_what_is_not_for_us_in_a_group_is_ignored(handler, ann, text):
    ann.say(text)
    ann.say("/help")
    assert (await handler.next()).name == "help"


async def test_a_forwarded_command_is_ignored(handler, ann):
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Eve"}
    ann.say("/resign", extra={"forward_origin": origin})
    ann.say("/help")
    assert (await handler.next()).name == "help"


async def test_everything_in_a_private_chat_is_for_us(handler, ann):
    ann.say("/weather", ann.private)
    ann.say("1-7 1-4", ann.private)
    command, reply = await handler.next(), await handler.next()
    assert (command.name, command.chat) == ("weather", Chat("telegram", str(ann.id), private=True))
    assert reply == Reply(reply.id, command.chat, person(ann), "1-7 1-4", "")


async def test_someone_without_a_handle_is_named_by_a_text_mention(handler, ann, bob):
    mention = {"type": "text_mention", "offset": 9, "length": 6, "user": bob.json}
    ann.say("/play 🎲 Bob 🐻 short", entities=[mention])
    command = await handler.next()
    assert (command.named, command.words) == (person(bob), "🎲 short")


async def test_ones_own_handle_names_oneself(handler, ann):
    ann.say("/play @ANN")
    assert (await handler.next()).named == person(ann)


async def test_a_reply_names_only_someone_else(handler, group, ann, bob):
    ours = group.add(BOT, text="A board")
    for quoted in (bob.say("hi"), ann.say("hi"), ours):
        ann.say("/play", reply_to=quoted)
    commands = [await handler.next() for _ in range(3)]
    assert [command.named for command in commands] == [person(bob), None, None]
    assert [command.reply_to for command in commands] == ["", "", str(ours.id)]


async def test_text_in_reply_to_us_is_a_reply_and_its_chain_is_no_topic(handler, group, chat, ann):
    board = group.add(BOT, text="A board")
    ann.say("1-7", reply_to=board)
    reply = await handler.next()
    assert reply == Reply(reply.id, chat, person(ann), "1-7", str(board.id))


async def test_a_command_in_a_topic_does_not_name_whoever_opened_it(handler, ann, bob):
    topic = bob.open_topic()
    ann.say("/play", topic=topic)
    command = await handler.next()
    assert (command.chat.thread, command.named) == (str(topic), None)


async def test_an_anonymous_admin_is_asked_to_use_their_own_account(handler, api, group, ann):
    ann.say_anonymously("/play")
    [answer] = await api.until(lambda: group.from_bot)
    assert answer.text == ANONYMOUS
    assert handler.intents.empty()


async def test_a_press_on_an_inaccessible_message_still_counts(handler, group, chat, ann):
    query = ann.press({"chat": group.json(), "message_id": 9, "date": 0}, "data")
    assert await handler.next() == Press(query, chat, person(ann), "data")


async def test_a_press_without_a_message_is_told_what_to_do(handler, ann):
    assert await ann.toast(ann.press(None, "data")) == NO_MESSAGE


async def test_joining_and_leaving_are_passed_on(handler, chat, ann, bob):
    bob.leave()
    bob.join()
    ann.change_status(bob.json, "member", "kicked")
    for present in (False, True, False):
        assert await handler.next() == Membership(chat, person(bob), present)


async def test_a_group_that_adds_the_bot_is_greeted_once(handler, ann):
    ann.change_status(BOT, "kicked", "member", ann.private)
    ann.add_bot()
    ann.say("/top")
    greeting = await handler.next()
    assert (greeting.name, greeting.chat.private) == ("start", False)
    assert (await handler.next()).name == "top"


async def test_both_service_messages_of_a_migration_say_the_same(handler, chat, ann):
    migration = Migration(chat, str(ann.upgrade_group().id))
    assert [await handler.next(), await handler.next()] == [migration, migration]


async def test_a_link_starts_the_bot_with_its_payload(handler, telegram, ann):
    ann.follow(telegram.link("join_K7-x"))
    command = await handler.next()
    assert (command.name, command.words, command.chat.private) == ("start", "join_K7-x", True)


async def test_a_startgroup_link_greets_once_and_runs_no_payload(handler, api, ann):
    ann.add_bot()
    ann.say("/start@NardyBot true")
    ann.say("/help")
    assert [(await handler.next()).name for _ in range(2)] == ["start", "help"]
    ann.say("/start@NardyBot join_K7", api.group())
    command = await handler.next()
    assert (command.name, command.words) == ("start", "")


async def test_a_russian_app_is_heard_and_answered_in_russian(handler, api, ann):
    ann.json["language_code"] = "ru"
    ann.say("/play@NardyBot Короткие @bob 5 тема=тёмная")
    command = await handler.next()
    assert (command.words, command.sender.language) == ("Короткие 5 тема=тёмная", "ru")
    assert (await ann.toast(ann.press(None, "data"))).startswith("Не вижу")
    assert api.menus["all_group_chats", "ru"]["tournament"].startswith("Провести турнир")
    assert api.menus["all_group_chats", ""]["tournament"].startswith("Run a tournament")


@pytest.mark.parametrize("parts", [{}, {"extra": FORWARDED}, {"caption": "/resign now"}])
async def test_a_document_in_a_private_chat_is_fetched_only_when_read(handler, api, ann, parts):
    ann.send_file("a.mat", MATCH, ann.private, **parts)
    command = await handler.next()
    assert (command.name, command.words, command.file.size) == ("review", "", len(MATCH))
    assert "getFile" not in api.calls
    assert await command.file.read() == MATCH


@pytest.mark.parametrize("caption", ["/review", "/Review@nardybot please"])
async def test_a_caption_asks_for_a_review_in_a_group(handler, chat, ann, caption):
    ann.send_file("a.mat", MATCH, caption=caption)
    command = await handler.next()
    assert (command.name, command.chat, await command.file.read()) == ("review", chat, MATCH)


async def test_other_documents_are_ignored(handler, group, ann):
    for caption in ("", "look", "/play", "/reviews", "/review@OtherBot"):
        ann.send_file("a.mat", MATCH, caption=caption, reply_to=group.add(BOT, text="A board"))
    ann.send_file("cat.mp4", MATCH, ann.private, extra={"animation": GIF})
    ann.say("/help")
    assert (await handler.next()).name == "help"
    assert handler.intents.empty()


async def test_only_a_review_takes_the_document_that_it_replies_to(handler, group, ann, bob):
    for quoted in (bob.send_file("a.mat", b"his"), group.add(BOT, file=("b.mat", b"ours"))):
        ann.say("/review", reply_to=quoted)
        assert await (await handler.next()).file.read() == quoted.file[1]
        ann.say("/play", reply_to=quoted)
        assert (await handler.next()).file is None
    ann.say("/review", reply_to=bob.say("hi"))
    assert (await handler.next()).file is None


@pytest.mark.parametrize("local", [False, True])
async def test_the_limit_holds_when_no_size_is_stated(handler, api, ann, tmp_path, local):
    api.files.folder = tmp_path if local else None
    for size in (LARGEST_FILE, LARGEST_FILE + 1):
        ann.send_file("a.mat", b"x" * size, ann.private, states_size=False)
    assert await (await handler.next()).file.read() == b"x" * LARGEST_FILE
    with pytest.raises(Refusal, match=TOO_LARGE):
        await (await handler.next()).file.read()


async def test_a_download_stops_at_the_stated_size(handler, api, ann, caplog):
    api.files.endless = True
    ann.send_file("a.mat", MATCH, ann.private)
    with pytest.raises(Refusal, match=NOT_FETCHED):
        await (await handler.next()).file.read()
    assert "Timeout" not in caplog.text


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (None, "status 404; TELEGRAM_API_URL"),
        (bad("wrong file_id or the file is temporarily unavailable"), "temporarily unavailable"),
        (too_many(3), "3"),
    ],
)
async def test_a_failed_download_is_explained_without_the_token(
    handler, api, ann, caplog, fault, cause
):
    api.files.served = False
    api.faults["getFile"] = [fault] if fault else []
    ann.send_file("a.mat", MATCH, ann.private)
    with pytest.raises(Refusal, match=NOT_FETCHED) as refusal:
        await (await handler.next()).file.read()
    assert cause in caplog.messages[-1]
    told = caplog.text + "".join(traceback.format_exception(refusal.value))
    assert TOKEN.partition(":")[2] not in told


async def test_a_note_in_the_private_chat_becomes_a_review_with_buttons(
    handler, api, store, telegram
):
    venue = Venue(api, store, telegram)
    venue.group.add(BOT, text="An earlier board", picture=b"a picture")
    handler.answer = Answer("Got it.")
    assert await venue.upload("Ann", "a.mat", MATCH) == "Got it."
    chat = (await handler.next()).chat
    note = await telegram.post(chat, Screen(("Reviewing",)))
    review = Screen(("How it went",), ((Button("Next", "next"),),), Chart((0.5, 1.0)))
    await telegram.edit(chat, note, review)
    assert (await venue.board()).text == "How it went"
    await venue.tap("Ann", "Next")
    press = await handler.next()
    assert (press.chat, press.data) == (chat, "next")
