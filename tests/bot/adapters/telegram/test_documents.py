import traceback

import pytest

from bot.adapters.telegram.documents import NOT_FETCHED, TOO_LARGE
from bot.chat.buttons import Button
from bot.chat.screen import Answer, Refusal, Screen
from core.mat import LARGEST_FILE
from renderer.scene import Chart
from tests.fakes.telegram import Venue
from tests.fakes.telegram.checks import bad, too_many
from tests.fakes.telegram.server import BOT, TOKEN

MATCH = bytes(range(256)) * 600
FORWARDED = {"forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Eve"}}
GIF = {"file_id": "a", "file_unique_id": "b", "width": 1, "height": 1, "duration": 1}


@pytest.mark.parametrize("parts", [{}, {"extra": FORWARDED}, {"caption": "/resign now"}])
async def test_a_document_in_a_private_chat_is_fetched_only_when_read(context, api, ann, parts):
    ann.send_file("a.mat", MATCH, ann.private, **parts)
    command = await context.next()
    assert (command.name, command.words, command.file.size) == ("review", "", len(MATCH))
    assert "getFile" not in api.calls
    assert await command.file.read() == MATCH


@pytest.mark.parametrize("caption", ["/review", "/Review@nardybot please"])
async def test_a_caption_asks_for_a_review_in_a_group(context, chat, ann, caption):
    ann.send_file("a.mat", MATCH, caption=caption)
    command = await context.next()
    assert (command.name, command.chat, await command.file.read()) == ("review", chat, MATCH)


async def test_other_documents_are_ignored(context, group, ann):
    for caption in ("", "look", "/play", "/reviews", "/review@OtherBot"):
        ann.send_file("a.mat", MATCH, caption=caption, reply_to=group.add(BOT, text="A board"))
    ann.send_file("cat.mp4", MATCH, ann.private, extra={"animation": GIF})
    ann.say("/help")
    assert (await context.next()).name == "help"
    assert context.intents.empty()


async def test_only_a_review_takes_the_document_that_it_replies_to(context, group, ann, bob):
    for quoted in (bob.send_file("a.mat", b"his"), group.add(BOT, file=("b.mat", b"ours"))):
        ann.say("/review", reply_to=quoted)
        assert await (await context.next()).file.read() == quoted.file[1]
        ann.say("/play", reply_to=quoted)
        assert (await context.next()).file is None
    ann.say("/review", reply_to=bob.say("hi"))
    assert (await context.next()).file is None


@pytest.mark.parametrize("local", [False, True])
async def test_the_limit_holds_when_no_size_is_stated(context, api, ann, tmp_path, local):
    api.files.folder = tmp_path if local else None
    for size in (LARGEST_FILE, LARGEST_FILE + 1):
        ann.send_file("a.mat", b"x" * size, ann.private, states_size=False)
    assert await (await context.next()).file.read() == b"x" * LARGEST_FILE
    with pytest.raises(Refusal, match=TOO_LARGE):
        await (await context.next()).file.read()


async def test_a_download_stops_at_the_stated_size(context, api, ann, caplog):
    api.files.endless = True
    ann.send_file("a.mat", MATCH, ann.private)
    with pytest.raises(Refusal, match=NOT_FETCHED):
        await (await context.next()).file.read()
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
    context, api, ann, caplog, fault, cause
):
    api.files.served = False
    api.faults["getFile"] = [fault] if fault else []
    ann.send_file("a.mat", MATCH, ann.private)
    with pytest.raises(Refusal, match=NOT_FETCHED) as refusal:
        await (await context.next()).file.read()
    assert cause in caplog.messages[-1]
    told = caplog.text + "".join(traceback.format_exception(refusal.value))
    assert TOKEN.partition(":")[2] not in told


async def test_a_note_in_the_private_chat_becomes_a_review_with_buttons(
    context, api, store, telegram
):
    venue = Venue(api, store, telegram)
    venue.group.add(BOT, text="An earlier board", picture=b"a picture")
    context.answer = Answer("Got it.")
    assert await venue.upload("Ann", "a.mat", MATCH) == "Got it."
    chat = (await context.next()).chat
    note = await telegram.post(chat, Screen(("Reviewing",)))
    review = Screen(("How it went",), ((Button("Next", "next"),),), Chart((0.5, 1.0)))
    await telegram.edit(chat, note, review)
    assert (await venue.board()).text == "How it went"
    await venue.tap("Ann", "Next")
    press = await context.next()
    assert (press.chat, press.data) == (chat, "next")
