import logging
import sys

import pytest

from bot.config import Settings
from bot.logs import MaskingFormatter

FORMATTER = MaskingFormatter(
    Settings(
        telegram_bot_token="123456:telegram-secret",
        discord_bot_token="discord.secret.token",
        redis_url="redis://nardy:redis%2Fsecret@localhost",
    )
)


@pytest.mark.parametrize(
    "text",
    [
        "POST /bot123456:telegram-secret/getMe",
        "POST /bot123456%3Atelegram-secret/getMe",
        "Authorization: Bot discord.secret.token",
        "AUTH redis/secret",
        "redis://:secret@elsewhere",
        "unix:///run/redis.sock?password=secret",
    ],
)
def test_a_secret_is_masked_in_the_message_and_in_the_traceback(text):
    try:
        raise RuntimeError("failed") from OSError(text)
    except RuntimeError:
        fields = {"msg": "sent %s", "args": (text,), "exc_info": sys.exc_info()}
    written = FORMATTER.format(logging.makeLogRecord(fields))
    assert written.count("***") == 2
    assert "secret" not in written.replace("test_a_secret", "")


def test_a_short_password_does_not_garble_the_advice():
    formatter = MaskingFormatter(Settings(redis_url="redis://:redis@localhost"))
    advice = "correct it in REDIS_URL (redis://:PASSWORD@host:6379)"
    assert formatter.mask(advice) == advice
    assert formatter.mask("redis://:redis@localhost") == "redis://***@localhost"
