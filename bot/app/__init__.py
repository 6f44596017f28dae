"""The composition of the bot: its features, router, worker, command line, doctor and monitor."""
