"""Nardy in chats: tables, screens, storage and the platforms."""
