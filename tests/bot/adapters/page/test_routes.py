import asyncio
import json

import aiohttp
import pytest
from yarl import URL

from bot.adapters.page import Page
from bot.adapters.page.forms import CHAT, LARGEST_BODY, mention, person
from bot.adapters.page.transcript import MOST_ANSWERS, MOST_POSTS, TranscriptStore
from bot.app.features import MENU, TABLE_VIEWS
from bot.base.errors import SetupError
from bot.base.settings import Settings
from bot.chat.platform import MessageGone
from bot.chat.screen import Answer, File, Screen
from bot.store.client import Unavailable

HELP = {"sender": "Ann", "name": "help"}


@pytest.fixture
async def http(page):
    async with aiohttp.ClientSession(page.url) as session:
        yield session


async def next_chat(events):
    async for line in events.content:
        if line.startswith(b"data: "):
            return json.loads(line.removeprefix(b"data: "))
    raise AssertionError("the stream ended")


async def captions(http):
    async with http.get("/events") as events:
        chat = await next_chat(events)
    return [message["caption"][0][1] for message in chat["messages"]]


async def test_a_taken_port_is_one_line_with_the_cure(page, store):
    port = URL(page.url).port
    second = Page(Settings(nardy_port=port), store, MENU, TABLE_VIEWS)
    with pytest.raises(SetupError, match=f"^Port {port} is taken: .*NARDY_PORT.*$"):
        await second.open()
    await second.close()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "nardy.example:{port}"},
        {"Host": "localhost.example:{port}", "Origin": "http://localhost.example:{port}"},
        {"Host": "localhost:1"},
        {"Host": "localhost"},
        {"Origin": "https://nardy.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
async def test_other_origins_can_neither_read_nor_write(page, http, script, headers):
    headers = {name: value.format(port=URL(page.url).port) for name, value in headers.items()}
    for path in "/events", "/touch/socket":
        assert (await http.get(path, headers=headers)).status == 403
    assert (await http.post("/commands", json=HELP, headers=headers)).status == 403
    assert script.heard.empty()


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1"])
async def test_the_page_answers_under_both_local_names(page, http, name):
    host = f"{name}:{URL(page.url).port}"
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert (await http.post("/commands", json=HELP, headers=headers)).status == 200


@pytest.mark.parametrize(("destination", "status"), [("document", 200), ("iframe", 403)])
async def test_another_site_may_link_to_the_page_but_not_frame_it(http, destination, status):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
    response = await http.get("/", headers=headers)
    assert response.status == status
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


async def test_a_write_must_be_json(http, script):
    assert (await http.post("/commands", data=json.dumps(HELP))).status == 415
    assert script.heard.empty()


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/commands", "{", 400, "Invalid JSON"),
        ("/commands", "[]", 400, "object"),
        ("/commands", '{"sender": "\\ud800", "name": "help"}', 400, "Invalid JSON"),
        ("/commands", {"name": "help"}, 400, "sender: Field required"),
        ("/commands", HELP | {"sender": " \u200f"}, 400, "sender: a name needs"),
        ("/commands", HELP | {"sender": "A" * 25}, 400, "at most 24"),
        ("/commands", HELP | {"words": 7}, 400, "words: "),
        ("/commands", HELP | {"name": "dance"}, 400, "There is no /dance"),
        ("/commands", HELP | {"words": "x" * LARGEST_BODY}, 413, "size"),
        ("/presses", {"sender": "Ann", "data": "я"}, 400, "data: "),
        ("/presses", {"sender": "Ann", "data": "x" * 65}, 400, "data: "),
        ("/plays", {"sender": "Ann", "steps": [[26, 20]]}, 400, "steps: "),
        ("/plays", {"sender": "Ann", "steps": [[24, 20]] * 5}, 400, "steps: "),
        ("/plays", {"sender": "Ann", "steps": [[24, 20]]}, 404, "no longer open"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(http, script, path, body, status, cause):
    text = body if isinstance(body, str) else json.dumps(body)
    response = await http.post(path, data=text, headers={"Content-Type": "application/json"})
    assert response.status == status
    assert cause in await response.text()
    assert script.heard.empty()


@pytest.mark.parametrize(
    "path",
    [
        *("/static/..%2Fadapter.py", "/static/none.js", "/static/types.d.ts", "/games/1/picture"),
        *("/messages/1", "/messages/1/picture", "/messages/1/file", "/messages/1/exercise"),
    ],
)
async def test_nothing_else_is_served(http, path):
    assert (await http.get(URL(path, encoded=True))).status == 404


def test_a_name_in_any_case_or_spacing_is_one_player():
    assert len({person(name).id for name in ("Ann Lee", " ann  LEE", "AnnLee\u200f")}) == 1
    assert person("Ann").id != person("Anna").id


@pytest.mark.parametrize(
    ("words", "named", "rest"),
    [
        ("@Bob", "Bob", ""),
        ("short  @BOB,", "Bob", "short"),
        ("@ann lee long", "Ann Lee", "long"),
        ("@Ann long", "Ann", "long"),
        ("@Eve! short", "Eve", "short"),
        ("@nardy", "Nardy", ""),
        ("a@Bob @ @?", None, "a@Bob @ @?"),
    ],
)
def test_an_at_sign_names_a_player_however_it_is_typed(words, named, rest):
    found, others = mention(words, [person("Ann"), person("Ann Lee"), person("Bob")])
    assert (found and found.name, others) == (named, rest)


async def test_the_message_untouched_for_longest_makes_way(page, http):
    first, second, *_ = [await page.post(CHAT, Screen((str(n),))) for n in range(MOST_POSTS)]
    await page.edit(CHAT, first, Screen(("still playing",)))
    await page.post(CHAT, Screen(("newest",)))
    shown = await captions(http)
    assert (len(shown), shown[:2]) == (MOST_POSTS, ["newest", "still playing"])
    with pytest.raises(MessageGone):
        await page.edit(CHAT, second, Screen(("too late",)))


async def test_a_file_goes_with_its_message(page, store):
    replay = Screen(("A replay",), file=File("game.gif", b"GIF89a"))
    pushed_out, deleted, edited, kept = [await page.post(CHAT, replay) for _ in range(4)]
    await page.delete(CHAT, deleted)
    await page.edit(CHAT, edited, Screen(("No file now",)))
    for _ in range(MOST_POSTS - 2):
        await page.post(CHAT, Screen(("newer",)))
    files = [
        await TranscriptStore(store).file(each) for each in (pushed_out, deleted, edited, kept)
    ]
    assert files == [None, None, None, b"GIF89a"]


async def test_while_redis_is_away_the_page_is_told_and_the_log_is_spared(
    http, store, script, monkeypatch, caplog
):
    async def away(*_):
        raise Unavailable("Redis is away")

    monkeypatch.setattr(store, "get", away)
    monkeypatch.setattr(store, "transact", away)
    script.answers.append(Answer(screen=Screen(("help",))))
    for reply in await http.post("/commands", json=HELP), await http.get("/messages/1/file"):
        assert (reply.status, "try again soon" in await reply.text()) == (503, True)
    assert await (await http.get("/events")).read() == b""
    assert not [record for record in caplog.records if record.exc_info]


async def test_answers_reminders_and_boards_never_push_a_review_out(page, http, script):
    await page.post(CHAT, Screen(("a review",)))
    for _ in range(MOST_POSTS + MOST_ANSWERS):
        script.answers.append(Answer(screen=Screen(("help",))))
        await http.post("/commands", json=HELP)
        await page.post(CHAT, Screen(("a reminder",), awaits=person("Ann")))
        await page.post(CHAT, Screen(("a board",), table="1"))
    assert await captions(http) == ["a reminder", "a review"]


async def test_an_answer_can_replace_a_posted_message(page, http, script):
    message = await page.post(CHAT, Screen(("before",)))
    script.answers.append(Answer(screen=Screen(("after",)), replaces=True))
    await http.post("/presses", json={"sender": "Ann", "data": "x", "message": message})
    assert await captions(http) == ["after"]


async def test_what_another_process_paints_is_pushed(store, http):
    async with http.get("/events") as events:
        await next_chat(events)
        message = await Page(Settings(), store, MENU, TABLE_VIEWS).post(
            CHAT, Screen(("painted elsewhere",))
        )
        assert (await next_chat(events))["messages"][0]["id"] == message


async def test_stopping_ends_an_open_stream_instead_of_waiting_to_cut_it(page, http):
    async with http.get("/events") as events:
        await next_chat(events)
        await page.close()
        assert b"data" not in await events.read()  # a cut stream raises here


async def test_stopping_finishes_the_intent_in_progress_and_takes_no_more(store):
    begun, may_finish = asyncio.Event(), asyncio.Event()

    async def slowly(_):
        begun.set()
        await may_finish.wait()
        return Answer(toast="done")

    page = Page(Settings(nardy_port=0), store, MENU, TABLE_VIEWS)
    await page.open()
    listening = asyncio.create_task(page.listen(slowly))
    async with aiohttp.ClientSession(page.url) as http:
        first = asyncio.ensure_future(http.post("/commands", json=HELP))
        await begun.wait()
        listening.cancel()
        assert (await http.post("/commands", json=HELP)).status == 503
        assert not listening.done()
        may_finish.set()
        assert (await (await first).json())["toast"] == "done"
    await asyncio.wait([listening])
    await page.close()


@pytest.mark.parametrize(
    ("asked", "language", "word"),
    [
        ("hy-AM,ru-RU;q=0.9,en;q=0.8", "ru", "Меню"),
        ("en-GB,ru", "en", "Menu"),
        ("*;", "en", "Menu"),
    ],
)
async def test_a_new_page_speaks_the_browsers_language(http, script, asked, language, word):
    headers = {"Accept-Language": asked}
    html = await (await http.get("/", headers=headers)).text()
    assert f'<html lang="{language}">' in html
    assert f">{word}<" in html
    await http.post("/commands", json=HELP, headers=headers)
    assert (await script.heard.get()).sender.language == language
