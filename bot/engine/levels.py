"""How well the bot plays. No level touches the dice."""

from enum import StrEnum


class Level(StrEnum):
    """From the weakest to the strongest. Each value is the word that a player types."""

    BEGINNER = "beginner"
    CASUAL = "casual"
    CLUB = "club"
    EXPERT = "expert"
    MASTER = "master"
