"""The local page: Nardy in a browser, with no token."""

from bot.adapters.web.page import Page

__all__ = ["Page"]
