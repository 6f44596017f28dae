"""Chats in terms common to all platforms: intents come in, and screens go out."""
