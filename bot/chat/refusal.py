"""Saying no to a player."""


class Refusal(Exception):
    """Nothing changes, and the sender is told why. With no message, they are told nothing."""
