import asyncio
from io import BytesIO

import pytest
from PIL import Image

from bot.chat.platform import ChatForbidden
from bot.engine.process import EngineProcess
from bot.engine.serving import EngineFault
from bot.rooms.profiles import PROFILE, Profile
from core import Seat
from renderer import Look
from tests.fakes.club import ANN, BOB, EVE, private


def animations(club):
    return [message for message in club.messages.values() if message.screen.file]


@pytest.fixture
def filmed(monkeypatch):
    """The scenes of each animation, which is not drawn."""
    calls = []

    async def run(self, work, scenes):
        calls.append(scenes)
        return b"GIF89a"

    monkeypatch.setattr(EngineProcess, "run", run)
    return calls


async def test_taps_at_once_and_soon_after_make_one_animation(club, played):
    await club.say(ANN, f"/history {(await played()).id}")
    message = club.last
    toasts = await asyncio.gather(*(club.tap(who, message, "Animation") for who in (ANN, BOB)))
    assert toasts == ["The animation is on its way."] * 2
    assert "just sent" in await club.tap(EVE, message, "Animation")
    [sent] = animations(club)
    assert sent.text.startswith("🏆 ⚪ Ann wins")
    assert sent.screen.file.is_animation
    with Image.open(BytesIO(sent.screen.file.content)) as image:
        assert image.n_frames > 4


async def test_it_is_of_the_chosen_game_in_the_askers_theme_and_from_their_side(
    club, played, filmed
):
    table = await played(length=3, choices=500)

    async def choose(tx):
        tx.put(PROFILE, BOB.id, Profile(theme="night"))

    await club.store.transact(choose)
    await club.say(BOB, f"/history {table.id} 2", private(BOB))
    await club.tap(BOB, club.last, "Animation")
    [scenes] = filmed
    assert {(scene.look, scene.seen_from) for scene in scenes} == {(Look.NIGHT, Seat.BLACK)}
    assert sum(scenes[0].score[:2]) == 2
    assert scenes[-1].banner
    assert club.last.chat == private(BOB)


async def test_a_chat_that_shuts_us_out_is_tried_once_and_may_ask_again(club, played, filmed):
    table = await played()
    club.failure = ChatForbidden("kicked")
    await club.say(ANN, f"/history {table.id} gif 1")
    assert (len(filmed), animations(club)) == (1, [])
    club.failure = None
    await club.say(ANN, f"/history {table.id} gif 1")
    assert (len(filmed), len(animations(club))) == (2, 1)


async def test_a_failure_to_draw_is_told(club, played, monkeypatch):
    async def run(*call):
        raise EngineFault("died")

    monkeypatch.setattr(EngineProcess, "run", run)
    await club.say(ANN, f"/history {(await played()).id} gif 1")
    assert club.last.text == "The animation failed on my side. Please try again."
