"""The words for each house rule: in a game's terms, on its buttons and in the commands' menu."""

from typing import NamedTuple

from bot.base.language import mark


class Wording(NamedTuple):
    question: str
    values: dict[str, str]


HOUSE_RULES = {
    "opening": Wording(
        mark("After the opening throw"),
        {"reroll": mark("starter rolls anew"), "play": mark("opening dice played")},
    ),
    "next-game": Wording(
        mark("Who starts the next game"),
        {"winner": mark("winner starts next"), "throw": mark("throw for each game")},
    ),
    "fence": Wording(
        mark("Six in a row needs an opposing checker…"),
        {"ahead": mark("fence: one ahead"), "home": mark("fence: one home")},
    ),
    "fence-in-passing": Wording(
        mark("May a forbidden fence stand in mid-turn?"),
        {"yes": mark("passing fence OK"), "no": mark("no passing fence")},
    ),
    "scoring": Wording(
        mark("What each kind of win is worth"),
        {"traditional": mark("scores 1-2-3-4"), "tournament": mark("tournament scores")},
    ),
    "cube": Wording(
        mark("The doubling cube, in a match"), {"on": mark("cube"), "off": mark("no cube")}
    ),
    "dice": Wording(
        mark("Roll the dice, or name each roll"),
        {"rolled": mark("rolled dice"), "named": mark("named dice")},
    ),
    "setup": Wording(
        mark("The first position, in backgammon"),
        {
            "standard": mark("standard setup"),
            "nack": mark("nack setup"),
            "stack": mark("stack setup"),
        },
    ),
}
