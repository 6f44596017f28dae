"""Connect the bot to Telegram, through aiogram."""

from bot.adapters.telegram.adapter import Telegram

__all__ = ["Telegram"]
