"""How the bot plays."""
