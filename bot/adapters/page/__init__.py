"""Serve Nardy as a local page in a browser, which needs no token."""

from bot.adapters.page.adapter import Page

__all__ = ["Page"]
