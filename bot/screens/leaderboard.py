"""`/top`."""

from bot.club.members import Member
from bot.screens.guide import command_button
from bot.screens.rows import rows
from bot.screens.screen import Bold, Screen, Text
from bot.screens.wording import GAMES, lines, name, points
from core import Variant

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaderboard(variant: Variant, members: list[Member], others: list[Variant]) -> Screen:
    text: list[Text | str] = [("🏆 ", Bold(f"{GAMES[variant]} leaderboard")), ""]
    for place, member in enumerate(members, 1):
        standing = member.standings[variant]
        text.append(
            (
                f"{_MEDALS.get(place, f'{place}.')} ",
                name(member.person, 40),
                " · ",
                Bold(f"{standing.rating.value:.0f}"),
                f" · won {standing.wins}, lost {standing.losses} · {points(standing.points)}",
            )
        )
    buttons = [command_button(GAMES[other], f"top {other}", in_place=True) for other in others]
    if not members:
        text.append("Nobody is on it yet. Games between two people here count.")
        buttons.append(command_button("Challenge a friend", f"play {variant}"))
    return Screen(lines(text), rows(buttons))
