import pytest

from bot.adapters.telegram.checkup import checkup
from tests.fakes.telegram.checks import Refusal, too_many
from tests.fakes.telegram.host import WEBHOOK, settings

OURS = WEBHOOK["telegram_webhook_url"]


@pytest.mark.parametrize(
    ("changes", "address", "level", "words"),
    [
        ({}, "", "ok", "polling"),
        ({}, "https://me:password@other.invalid/password", "warning", "deleteWebhook"),
        (WEBHOOK, "", "warning", "no webhook yet"),
        (WEBHOOK, "https://other.invalid/password", "warning", "other.invalid"),
        (WEBHOOK, OURS, "ok", "nardy.invalid"),
        ({"telegram_webhook_url": OURS}, OURS, "failure", "set TELEGRAM_WEBHOOK_SECRET"),
    ],
)
async def test_the_webhook_is_compared_with_the_settings(api, changes, address, level, words):
    api.webhook.url = address
    token, updates, inline, _ = await checkup(settings(api, **changes))
    assert (token.level, updates.level, inline.level) == ("ok", level, "ok")
    assert words in updates.text + updates.cure
    assert "password" not in updates.text + updates.cure
    assert api.calls == ["getMe", "getWebhookInfo"]


async def test_failed_deliveries_count_only_while_updates_wait(api, ann, clock):
    api.webhook.url, api.inline_mode = OURS, False
    api.webhook.error = {"last_error_date": int(clock()), "last_error_message": "No route"}
    assert (await checkup(settings(api, **WEBHOOK), clock))[1].level == "ok"
    ann.say("/help")
    _, updates, inline, _ = await checkup(settings(api, **WEBHOOK), clock)
    assert (updates.level, inline.level) == ("failure", "warning")
    assert "No route" in updates.text
    assert "/setinline" in inline.cure
    clock.skip(600)
    assert (await checkup(settings(api, **WEBHOOK), clock))[1].level == "ok"


@pytest.mark.parametrize(
    ("is_on", "words"), [(True, "write /play@NardyBot"), (False, "bare /play")]
)
async def test_privacy_mode_is_named_with_what_it_means_for_players(api, is_on, words):
    api.privacy_mode = is_on
    *_, finding = await checkup(settings(api))
    assert (finding.level, finding.subject) == ("ok", "Telegram privacy mode")
    assert words in finding.text


async def test_the_botfather_step_is_a_note_with_its_steps(api):
    with_address = settings(api, nardy_public_url="https://nardy.invalid")
    *_, off = await checkup(with_address)
    assert (off.level, off.subject) == ("warning", "Telegram Mini App")
    assert "@NardyBot, Bot Settings, Configure Mini App" in off.cure
    assert "https://nardy.invalid" in off.cure
    api.main_web_app = "https://nardy.invalid"
    *_, on = await checkup(with_address)
    assert (on.level, on.subject) == ("ok", "Telegram Mini App")


@pytest.mark.parametrize("token", ["7000:wrong", "nonsense"])
async def test_a_wrong_token_is_the_one_finding(api, token):
    [finding] = await checkup(settings(api, telegram_bot_token=token))
    assert finding.level == "failure"
    assert finding.cure.startswith("copy the token from @BotFather")


@pytest.mark.parametrize(
    ("fault", "level", "words"),
    [(Refusal(502, "Bad Gateway"), "failure", "Bad Gateway"), (too_many(7), "warning", "7 s")],
)
async def test_telegrams_own_trouble_is_not_blamed_on_the_token(api, fault, level, words):
    api.faults["getMe"].append(fault)
    [finding] = await checkup(settings(api))
    assert finding.level == level
    assert words in finding.text
    assert "BotFather" not in finding.cure
