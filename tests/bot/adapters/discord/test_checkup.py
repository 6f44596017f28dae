import pytest

from bot.adapters.discord.checkup import checkup
from bot.base.settings import Settings
from tests.fakes.discord_api import TOKEN


async def troubles(token=TOKEN, **settings):
    findings = await checkup(Settings(discord_bot_token=token, **settings))
    assert "secret" not in repr(findings)
    assert all(bool(finding.cure) == (finding.level != "ok") for finding in findings)
    return [(finding.level, finding.subject) for finding in findings if finding.level != "ok"]


async def test_a_sound_bot_passes_every_check_and_nothing_is_changed(api):
    findings = await checkup(Settings(discord_bot_token=TOKEN))
    assert [finding.level for finding in findings] == ["ok"] * 4
    assert ({method for method, _ in api.requests}, api.logins) == ({"GET"}, [])


async def test_without_a_token_discord_is_not_asked(api):
    assert (await checkup(Settings()), api.requests) == ([], [])


@pytest.mark.parametrize("token", ["wrong.secret", "секрет"])
async def test_a_wrong_token_is_the_one_finding(api, token):
    assert await troubles(token) == [("failure", "Discord token")]


async def test_an_unreachable_discord_is_the_one_finding(api):
    await api.server.close()
    assert await troubles() == [("failure", "Discord")]


async def test_an_interactions_endpoint_is_a_failure(api):
    api.application["interactions_endpoint_url"] = "https://elsewhere.example"
    assert await troubles() == [("failure", "Discord commands")]


@pytest.mark.parametrize(("servers", "level"), [(2499, "warning"), (2500, "failure")])
async def test_too_few_shards_are_a_failure_once_discord_would_refuse_them(api, servers, level):
    api.recommended, api.application["approximate_guild_count"] = 3, servers
    assert await troubles() == [(level, "Discord shards")]
    assert await troubles(discord_shard_count=3) == []


@pytest.mark.parametrize(("remaining", "level"), [(499, "warning"), (10, "failure")])
async def test_logins_that_run_low_are_reported(api, remaining, level):
    api.limit["remaining"] = remaining
    assert await troubles() == [(level, "Discord logins")]
