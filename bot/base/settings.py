"""Read and check the settings, from the environment or `.env`."""

import difflib
import os
import re
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from bot.base.env_file import read_env_file
from bot.base.errors import SetupError

_LIMIT = "a whole number of messages a minute, 1 or more"
_ADDRESS = "a port, or an address and a port like 0.0.0.0:8080"
_HOST_AND_PORT = re.compile(
    r"(?:http://)?(?:(?P<host>\[[0-9a-f:.]+\]|[\w-]{1,63}(?:\.[\w-]{1,63})*)?\s*:\s*)?"
    r"(?P<port>[0-9]{1,5})/?",
    re.ASCII,
)
_PROXY = re.compile(
    r"(?P<kind>http|socks4|socks5?)[ah]?://(?:(?P<user>[^:]+)(?::(?P<password>.*))?@)?"
    r"(?P<host>\[[0-9a-f:.]+\]|[\w.-]+):(?P<port>[0-9]{1,5})/?",
    re.ASCII | re.IGNORECASE,
)
_HOST = re.compile(r"\[[0-9a-f:.]+\]|[a-z0-9-]+(?:\.[a-z0-9-]+)*\.?")
LOOPBACK = "127.0.0.1"
ENV_FILE = ".env"


class Address(NamedTuple):
    """A host and a port to listen on."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def local(self) -> "Address":
        """Return the address at which this machine reaches a listener on this one."""
        return Address({"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host), self.port)


def is_loopback(host: str) -> bool:
    return bool(re.fullmatch(r"localhost|127(\.[0-9]+){3}|\[?::1\]?", host))


class Settings(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    """This holds the settings that it is given. Only `load_settings` reads the environment.

    A description ends the sentence "set it to ...", which a host reads after a mistake.
    """

    telegram_bot_token: SecretStr | None = Field(
        default=None, description="the token from @BotFather, with nothing around it"
    )
    telegram_api_url: str | None = Field(
        default=None, description="the address of a Bot API server, like http://localhost:8081"
    )
    telegram_webhook_url: str | None = Field(
        default=None,
        description="the public address that leads to this bot, like https://example.org/nardy",
    )
    telegram_webhook_secret: SecretStr | None = Field(
        default=None,
        description="16 to 256 letters, digits, _ and -, such as `openssl rand -hex 32` prints",
    )
    telegram_webhook_listen: Address = Field(default=Address(LOOPBACK, 8080), description=_ADDRESS)
    telegram_group_limit: int = Field(default=20, ge=1, description=_LIMIT)
    telegram_chat_limit: int = Field(default=60, ge=1, description=_LIMIT)
    telegram_total_limit: int = Field(default=1800, ge=1, description=_LIMIT)
    discord_bot_token: SecretStr | None = Field(
        default=None,
        description="the token from Discord's developer portal, with nothing around it",
    )
    discord_shard_count: int = Field(
        default=1, ge=1, le=4096, description="the number of shards over all processes"
    )
    discord_shards: tuple[int, ...] | None = Field(
        default=None,
        description="this process's shards, like 0,1 or 0-3, each below DISCORD_SHARD_COUNT",
    )
    redis_url: SecretStr | None = Field(
        default=None,
        description="an address like redis://localhost:6379/0, or unset it to use a private server",
    )
    nardy_data_dir: Path = Field(
        default_factory=lambda: user_data_path("nardy"), description="the path of a folder"
    )
    nardy_port: int = Field(
        default=8765, ge=0, le=65535, description="a port from 1 to 65535, or 0 for any free one"
    )
    nardy_public_url: str | None = Field(
        default=None,
        description="the touch board's address, with no path, like https://nardy.example.org"
        " (http:// will do only for 127.0.0.1 or localhost)",
    )
    nardy_touch_listen: Address = Field(default=Address(LOOPBACK, 8766), description=_ADDRESS)
    nardy_monitor: Address | Literal["off"] = Field(
        default=Address(LOOPBACK, 9765), description=f"{_ADDRESS}, or off"
    )
    nardy_proxy: SecretStr | None = Field(
        default=None,
        description="an HTTP or SOCKS proxy, like http://host:3128 or socks5://USER:PASSWORD@host:1080"
        " (an MTProto proxy does not carry bots)",
    )
    nardy_log: Literal["auto", "text", "json"] = Field(
        default="auto", description="auto, text or json"
    )

    def webhook_secret(self) -> str:
        if not self.telegram_webhook_secret:
            wanted = Settings.model_fields["telegram_webhook_secret"].description
            raise SetupError(
                "Without a secret, anyone could post to TELEGRAM_WEBHOOK_URL in a player's name:"
                f" set TELEGRAM_WEBHOOK_SECRET to {wanted}"
            )
        return self.telegram_webhook_secret.get_secret_value()

    @field_validator("nardy_log", mode="before")
    @classmethod
    def _in_any_case(cls, word: object) -> object:
        return word.lower() if isinstance(word, str) else word

    @field_validator(
        "telegram_webhook_listen", "nardy_touch_listen", "nardy_monitor", mode="before"
    )
    @classmethod
    def _address(cls, text: object) -> object:
        if not isinstance(text, str):
            return text
        if text.lower() in ("off", "false", "no", "none"):
            return "off"
        found = _HOST_AND_PORT.fullmatch(text.lower())
        if not found or int(found["port"]) > 65535:
            raise ValueError("not an address")
        return Address((found["host"] or LOOPBACK).strip("[]"), int(found["port"]))

    @field_validator("telegram_webhook_secret")
    @classmethod
    def _webhook_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[\w-]{16,256}", secret.get_secret_value(), re.ASCII):
            raise ValueError("not a secret")
        return secret

    @field_validator("discord_shards", mode="before")
    @classmethod
    def _shards(cls, text: object, others: ValidationInfo) -> object:
        if not isinstance(text, str):
            return text
        shards: set[int] = set()
        for span in re.findall(r"[^\s,;\[\]]+", re.sub(r"\s*(?:[-–—]|\.\.)\s*", "-", text)):
            if not re.fullmatch(r"[0-9]+(-[0-9]+)?", span):
                raise ValueError("not a shard")
            first, dash, last = span.partition("-")
            low, high = int(first), int(last if dash else first)
            if not low <= high < others.data.get("discord_shard_count", 1):
                raise ValueError("no such shard")
            shards.update(range(low, high + 1))
        if not shards:
            raise ValueError("no shard")
        return sorted(shards)

    @field_validator("telegram_api_url", "telegram_webhook_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("not a web address")
        return url.rstrip("/")

    @field_validator("nardy_public_url")
    @classmethod
    def _origin(cls, url: str | None) -> str | None:
        """Rewrite the address as a browser writes its origin. A bare name gets its scheme."""
        if url is None:
            return None
        if "://" not in url:
            local = is_loopback(urlsplit(f"//{url}").hostname or "")
            url = f"http://{url}" if local else f"https://{url}"
        origin = HttpUrl(url)
        host, path = origin.host or "", (origin.path or "").strip("/")
        if path or origin.query or origin.fragment or origin.username or origin.password:
            raise ValueError("more than an origin")
        if origin.port == 0 or host.startswith("0.") or not _HOST.fullmatch(host):
            raise ValueError("no such place")
        if not is_loopback(host) and (origin.scheme != "https" or "." not in host.strip(".")):
            raise ValueError("not a public HTTPS address")
        port = "" if origin.port == (443 if origin.scheme == "https" else 80) else f":{origin.port}"
        return f"{origin.scheme}://{host.rstrip('.')}{port}"

    @field_validator("redis_url")
    @classmethod
    def _redis_address(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None:
            parts = urlsplit(url.get_secret_value())
            # redis-py would take a mistyped database for database 0, and a missing host for ours.
            over_tcp = (
                parts.scheme in ("redis", "rediss")
                and parts.hostname
                and parts.port != 0
                and re.fullmatch(r"/?[0-9]*/?", parts.path)
            )
            if not over_tcp and not (parts.scheme == "unix" and parts.path):
                raise ValueError("not a Redis address")
        return url

    @field_validator("nardy_proxy")
    @classmethod
    def _proxy_address(cls, url: SecretStr | None) -> SecretStr | None:
        """Rewrite the address in the one form that aiohttp-socks reads."""
        if url is None:
            return None
        found = _PROXY.fullmatch(url.get_secret_value())
        if not found or not 0 < int(found["port"]) <= 65535:
            raise ValueError("not a proxy")
        kind = "socks5" if found["kind"].lower() == "socks" else found["kind"].lower()
        user, password = (quote(unquote(found[x] or ""), safe="") for x in ("user", "password"))
        login = f"{user}:{password}@" if user else ""
        return SecretStr(f"{kind}://{login}{found['host']}:{found['port']}")

    @field_validator("nardy_data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        try:
            os.fsencode(folder)
        except UnicodeEncodeError:
            # A service may run in an ASCII locale, and must still find the same folder.
            folder = Path(os.fsdecode(str(folder).encode()))
        try:
            return folder.expanduser().absolute()
        except RuntimeError:
            raise ValueError("no such home folder") from None


_NAMES = [field.upper() for field in Settings.model_fields]


def load_settings() -> Settings:
    """Read the settings, or raise. The environment wins over `.env`, and a blank value unsets."""
    settings, mistakes = check_settings()
    if mistakes:
        raise next(iter(mistakes.values()))
    if settings.telegram_webhook_url:
        settings.webhook_secret()
    return settings


def check_settings() -> tuple[Settings, dict[str, SetupError]]:
    """Return the valid settings, and what is wrong with each other one or with `ENV_FILE`."""
    try:
        in_file = read_env_file(Path(ENV_FILE))
        mistakes = _misspellings(in_file)
    except SetupError as error:
        in_file, mistakes = {}, {ENV_FILE: error}
    written = in_file | dict(os.environ)
    values = {name: value for name in _NAMES if (value := written.get(name, "").strip())}
    for name, value in values.items():
        if name.endswith("_TOKEN") and not re.fullmatch(r"[\w.:-]+", value, re.ASCII):
            mistakes[name] = _bad(name)
    while True:
        valid = {name.lower(): value for name, value in values.items() if name not in mistakes}
        try:
            return Settings.model_validate(valid), mistakes
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0]).upper()
            mistakes[name] = _bad(name)


def _misspellings(in_file: dict[str, str]) -> dict[str, SetupError]:
    """Find near misses of unset names. Any other name may belong to another program."""
    written = in_file | dict(os.environ)
    return {
        meant: SetupError(f"{name} in .env is not a setting: rename it to {meant}")
        for name, value in in_file.items()
        if value and name not in _NAMES
        for meant in difflib.get_close_matches(name, _NAMES, n=1, cutoff=0.85)
        if not written.get(meant)
    }


def _bad(name: str) -> SetupError:
    """Word the error without the value, as a secret may have been pasted on the wrong line."""
    place = "the environment" if name in os.environ else ".env"
    wanted = Settings.model_fields[name.lower()].description
    return SetupError(f"{name} in {place} is not valid: set it to {wanted}")
