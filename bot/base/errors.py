"""Faults that the host must cure."""


class SetupError(Exception):
    """Nardy cannot run as it is set up. The message is one line: the cause, then the cure."""
