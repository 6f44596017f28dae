"""Settings, read once from the environment or `.env`."""

from pathlib import Path

from pydantic import SecretStr
from pydantic_settings import BaseSettings


class Settings(BaseSettings):
    telegram_bot_token: SecretStr | None = None
    telegram_api_url: str | None = None
    telegram_group_limit: int = 20
    telegram_chat_limit: int = 60
    telegram_total_limit: int = 1800
    discord_bot_token: SecretStr | None = None
    redis_url: SecretStr | None = None
    nardy_data_dir: Path = Path("data")
    nardy_port: int = 8765
