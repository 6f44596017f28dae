"""The log: on standard error, with every secret masked."""

import logging
import re
from urllib.parse import quote, unquote, urlsplit

from pydantic import SecretStr

from bot.config import Settings

_SHORTEST = 8
"""Masking a secret as short as `redis` wherever it occurs would garble messages and reveal it."""
_CREDENTIALS = r"(?<=://)(?!:PASSWORD@)[^/\s]+(?=@)|(?<=password=)[^&\s]+"


class MaskingFormatter(logging.Formatter):
    """Masks the finished text, because libraries put tokens into URLs and so into tracebacks."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        secrets = sorted(_secrets(settings), key=len, reverse=True)
        self._secret = re.compile("|".join([*map(re.escape, secrets), _CREDENTIALS]))

    def mask(self, text: str) -> str:
        return self._secret.sub("***", text)

    def format(self, record: logging.LogRecord) -> str:
        return self.mask(super().format(record))


def start_logging(formatter: MaskingFormatter) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.captureWarnings(True)
    # Its report of a malformed call would print the arguments unmasked.
    logging.raiseExceptions = False


def _secrets(settings: Settings) -> set[str]:
    found = set()
    for name, setting in settings:
        if isinstance(setting, SecretStr):
            value = setting.get_secret_value()
            if name.endswith("_url"):
                value = urlsplit(value).password or ""
            found |= {value, quote(value, safe=""), unquote(value), value.partition(":")[2]}
    return {secret for secret in found if len(secret) >= _SHORTEST}
