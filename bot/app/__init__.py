"""This layer puts the bot together from its features, and runs it."""
