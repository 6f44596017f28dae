import asyncio

import pytest

from bot.adapters.discord import answering, attachments
from bot.chat.screen import Answer, Refusal

MATCH = bytes(range(256))


async def test_an_attachment_is_the_commands_file_and_not_a_word(server, handler):
    assert await server.upload("Ann", "a.mat", MATCH) == ""
    await server.say("Ann", "/review")
    command, bare = handler.intents
    assert (command.name, command.words, command.file.size) == ("review", "", len(MATCH))
    assert await command.file.read() == MATCH
    assert bare.file is None


async def test_a_download_does_not_hold_up_the_acknowledgement(server, monkeypatch):
    http = server.platform.client.http
    download = http.get_from_cdn

    async def once_acknowledged(url):
        for _ in range(500):
            if server.requests("POST", "/callback"):
                return await download(url)
            await asyncio.sleep(0.01)
        return b"never acknowledged"

    async def quote(command):
        return Answer((await command.file.read()).decode())

    monkeypatch.setattr(answering, "PATIENCE", 0.001)
    monkeypatch.setattr(http, "get_from_cdn", once_acknowledged)
    monkeypatch.setattr(server.platform, "_handle", quote)
    assert await server.upload("Ann", "a.mat", b"a match") == "a match"


@pytest.mark.parametrize("fault", ["gone", "stalled"])
async def test_a_failed_download_is_explained(server, handler, monkeypatch, fault):
    await server.upload("Ann", "a.mat", MATCH)
    if fault == "gone":
        monkeypatch.setattr(server.env.backend.cdn, "get", lambda url: None)
    else:
        monkeypatch.setattr(attachments, "PATIENCE", 0.001)
        monkeypatch.setattr(server.platform.client.http, "get_from_cdn", lambda _: asyncio.Future())
    with pytest.raises(Refusal, match=attachments.NOT_FETCHED):
        await handler.intents[0].file.read()
