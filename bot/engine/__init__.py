"""The engine chooses the bot's actions, and advises and reviews players."""
