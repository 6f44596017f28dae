import pytest

from bot.adapters.telegram.reading import ANONYMOUS, NO_MESSAGE
from bot.chat.intents import NARDY, Chat, Membership, Migration, Person, Press, Reply
from tests.fakes.telegram.server import BOT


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
async def test_a_command_is_read(context, ann, chat, text, name, words, named):
    ann.say(text)
    command = await context.next()
    assert (command.chat, command.sender) == (chat, person(ann))
    assert (command.name, command.words, command.named) == (name, words, named)


@pytest.mark.parametrize("text", ["/play@OtherBot", "/weather", "hello", "/", "1-7 1-4", "a /play"])
async def test_what_is_not_for_us_in_a_group_is_ignored(context, ann, text):
    ann.say(text)
    ann.say("/help")
    assert (await context.next()).name == "help"


async def test_a_forwarded_command_is_ignored(context, ann):
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Eve"}
    ann.say("/resign", extra={"forward_origin": origin})
    ann.say("/help")
    assert (await context.next()).name == "help"


async def test_everything_in_a_private_chat_is_for_us(context, ann):
    ann.say("/weather", ann.private)
    ann.say("1-7 1-4", ann.private)
    command, reply = await context.next(), await context.next()
    assert (command.name, command.chat) == ("weather", Chat("telegram", str(ann.id), private=True))
    assert reply == Reply(reply.id, command.chat, person(ann), "1-7 1-4", "")


async def test_someone_without_a_handle_is_named_by_a_text_mention(context, ann, bob):
    mention = {"type": "text_mention", "offset": 9, "length": 6, "user": bob.json}
    ann.say("/play 🎲 Bob 🐻 short", entities=[mention])
    command = await context.next()
    assert (command.named, command.words) == (person(bob), "🎲 short")


async def test_ones_own_handle_names_oneself(context, ann):
    ann.say("/play @ANN")
    assert (await context.next()).named == person(ann)


async def test_a_reply_names_only_someone_else(context, group, ann, bob):
    ours = group.add(BOT, text="A board")
    for quoted in (bob.say("hi"), ann.say("hi"), ours):
        ann.say("/play", reply_to=quoted)
    commands = [await context.next() for _ in range(3)]
    assert [command.named for command in commands] == [person(bob), None, None]
    assert [command.reply_to for command in commands] == ["", "", str(ours.id)]


async def test_text_in_reply_to_us_is_a_reply_and_its_chain_is_no_topic(context, group, chat, ann):
    board = group.add(BOT, text="A board")
    ann.say("1-7", reply_to=board)
    reply = await context.next()
    assert reply == Reply(reply.id, chat, person(ann), "1-7", str(board.id))


async def test_a_command_in_a_topic_does_not_name_whoever_opened_it(context, ann, bob):
    topic = bob.open_topic()
    ann.say("/play", topic=topic)
    command = await context.next()
    assert (command.chat.thread, command.named) == (str(topic), None)


async def test_an_anonymous_admin_is_asked_to_use_their_own_account(context, api, group, ann):
    ann.say_anonymously("/play")
    [answer] = await api.until(lambda: group.from_bot)
    assert answer.text == ANONYMOUS
    assert context.intents.empty()


async def test_a_press_on_an_inaccessible_message_still_counts(context, group, chat, ann):
    query = ann.press({"chat": group.json(), "message_id": 9, "date": 0}, "data")
    assert await context.next() == Press(query, chat, person(ann), "data")


async def test_a_press_without_a_message_is_told_what_to_do(context, ann):
    assert await ann.toast(ann.press(None, "data")) == NO_MESSAGE


async def test_joining_and_leaving_are_passed_on(context, chat, ann, bob):
    bob.leave()
    bob.join()
    ann.change_status(bob.json, "member", "kicked")
    for present in (False, True, False):
        assert await context.next() == Membership(chat, person(bob), present)


async def test_a_group_that_adds_the_bot_is_greeted_once(context, ann):
    ann.change_status(BOT, "kicked", "member", ann.private)
    ann.add_bot()
    ann.say("/top")
    greeting = await context.next()
    assert (greeting.name, greeting.chat.private) == ("start", False)
    assert (await context.next()).name == "top"


async def test_both_service_messages_of_a_migration_say_the_same(context, chat, ann):
    migration = Migration(chat, str(ann.upgrade_group().id))
    assert [await context.next(), await context.next()] == [migration, migration]


async def test_a_link_starts_the_bot_with_its_payload(context, telegram, ann):
    ann.follow(telegram.link("join_K7-x"))
    command = await context.next()
    assert (command.name, command.words, command.chat.private) == ("start", "join_K7-x", True)


async def test_a_startgroup_link_greets_once_and_runs_no_payload(context, api, ann):
    ann.add_bot()
    ann.say("/start@NardyBot true")
    ann.say("/help")
    assert [(await context.next()).name for _ in range(2)] == ["start", "help"]
    ann.say("/start@NardyBot join_K7", api.group())
    command = await context.next()
    assert (command.name, command.words) == ("start", "")


async def test_a_russian_app_is_heard_and_answered_in_russian(context, api, ann):
    ann.json["language_code"] = "ru"
    ann.say("/play@NardyBot Короткие @bob 5 тема=тёмная")
    command = await context.next()
    assert (command.words, command.sender.language) == ("Короткие 5 тема=тёмная", "ru")
    assert (await ann.toast(ann.press(None, "data"))).startswith("Не вижу")
    assert api.menus["all_group_chats", "ru"]["resign"] == "Сдаться"
    assert api.menus["all_group_chats", ""]["resign"] == "Give up a game"
