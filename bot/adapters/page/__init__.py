"""The local page: Nardy in a browser, with no token."""

from bot.adapters.page.page import Page

__all__ = ["Page"]
