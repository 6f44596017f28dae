"""This layer describes chats alike for all platforms: intents come in, and screens go out."""
