"""What the rules refuse. Each message is fit to show to a player."""


class NardyError(ValueError):
    """Input that the rules cannot accept."""


class InvalidInput(NardyError):
    """Text that is not a position, a roll, a play or a house rule."""


class IllegalPlay(NardyError):
    """A play or another action that breaks a rule."""


class AmbiguousPlay(NardyError):
    """A play that could mean two different things."""
