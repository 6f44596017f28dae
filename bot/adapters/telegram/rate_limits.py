"""Telegram's rate limits, as budgets."""

from bot.adapters.send_queue import Pacer
from bot.base.settings import Settings
from bot.chat.intents import Chat
from bot.store.budgets import Budget
from bot.store.store import Store


def pacer(settings: Settings, store: Store) -> Pacer:
    def own(chat: Chat) -> list[Budget]:
        in_any = _by_the_second(f"telegram:chat:{chat.id}", settings.telegram_chat_limit)
        if chat.private:
            return [in_any]
        return [in_any, Budget(f"telegram:group:{chat.id}", settings.telegram_group_limit, 60)]

    return Pacer(store, _by_the_second("telegram:total", settings.telegram_total_limit), own)


def _by_the_second(name: str, a_minute: int) -> Budget:
    """Telegram counts these limits by the second: 60 a minute never means 60 at once."""
    count = max(1, a_minute // 60)
    return Budget(name, count, 60 * count / a_minute)
