import pytest

from bot.adapters.telegram import profile
from bot.adapters.telegram.profile import DESCRIPTION, SHORT_DESCRIPTION, publish
from bot.app.features import MENU
from bot.base.language import ENGLISH, LANGUAGES, _, speaking
from bot.chat.screen import Answer
from tests.fakes.telegram.checks import Refusal, bad, too_many
from tests.fakes.telegram.host import running

FIELDS = {"description": DESCRIPTION, "short_description": SHORT_DESCRIPTION}


@pytest.fixture
def start(telegram, store):
    return lambda: publish(telegram._api, store, MENU)


def ours():
    texts = {}
    for language in LANGUAGES:
        with speaking(language):
            code = "" if language == ENGLISH else language
            texts |= {(field, code): _(text) for field, text in FIELDS.items()}
    return texts


async def test_each_kind_of_chat_gets_its_menu(start, api):
    assert api.calls == ["getMe"]
    await start()
    for code in ("", "ru"):
        in_groups, in_private = (
            api.menus[f"all_{kind}_chats", code] for kind in ("group", "private")
        )
        assert set(in_groups) == {"play", "bot", "tournament", "top", "games", "help"}
        assert set(in_private) == {"play", "bot", "find", "learn", "games", "help"}


async def test_a_new_bot_is_described_in_every_language_and_only_once(start, api):
    await start()
    assert (api.descriptions, api.refusals) == (ours(), [])
    api.calls.clear()
    await start()
    assert not {"setMyDescription", "setMyShortDescription"} & set(api.calls)


async def test_what_an_earlier_release_wrote_is_updated(start, api, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(profile, "_", lambda text: f"Old: {text[:20]}")
        await start()
    assert api.descriptions["description", "ru"].startswith("Old: ")
    await start()
    assert api.descriptions == ours()


@pytest.mark.parametrize("after_ours", [False, True])
async def test_the_hosts_description_is_kept_and_no_translation_hides_it(start, api, after_ours):
    if after_ours:
        await start()
    api.descriptions["description", ""] = "Our club's bot"
    await start()
    assert api.descriptions["description", ""] == "Our club's bot"
    assert not api.descriptions.get(("description", "ru"))
    assert api.descriptions["short_description", ""] == SHORT_DESCRIPTION


async def test_the_hosts_own_translation_is_kept(start, api):
    api.descriptions |= (theirs := {("short_description", "ru"): "Бот нашего клуба"})
    await start()
    assert api.descriptions == ours() | theirs


async def test_an_outage_only_delays_the_menus_and_descriptions(start, api, monkeypatch):
    monkeypatch.setattr(profile, "RETRY_PAUSE", 0)
    for method in ("setMyCommands", "getMyDescription", "setMyShortDescription"):
        api.faults[method] += [Refusal(502, "Bad Gateway"), too_many(0.01)]
    await start()
    assert (len(api.menus), api.descriptions) == (2 * len(LANGUAGES), ours())


@pytest.mark.parametrize(
    ("method", "what"), [("setMyCommands", "command menu"), ("setMyDescription", "description")]
)
async def test_a_refusal_is_logged_and_the_rest_is_set(start, api, caplog, method, what):
    api.faults[method].append(bad("METHOD_REFUSED"))
    await start()
    assert f"did not take the {what}" in caplog.text
    assert api.descriptions["short_description", ""] == SHORT_DESCRIPTION


async def test_the_bot_listens_while_its_profile_cannot_be_set(api, telegram, ann):
    async def handle(command):
        return Answer("Heard.")

    api.faults["setMyCommands"].append(Refusal(404, "Not Found"))
    api.faults["getMyDescription"].append(too_many(3600))
    async with running(telegram.listen(handle)):
        await api.until(lambda: len(api.refusals) == 2 and api.descriptions)
        ann.say("/help")
        [answer] = await api.until(lambda: ann.chat.from_bot)
    assert answer.text == "Heard."
