"""`/season`: the latest seasons, and the question before a new one."""

from dataclasses import replace

from bot.base.language import _
from bot.chat.rows import rows
from bot.chat.screen import Bold, Button, Screen, Text
from bot.features.club.leaderboard import season_name
from bot.features.club.members import Leaders
from bot.features.club.periods import Season
from bot.ui.guide import command_button
from bot.ui.labels import GAMES, day, lines, name, phrase
from core import Variant

YES, NO = "yes", "no"


def overview(leaders: dict[Season, dict[Variant, Leaders]]) -> Screen:
    """The current season comes first."""
    text: list[Text | str] = []
    for season, firsts in leaders.items():
        text += ["", (Bold(season_name(season.number)), f" · {_dates(season)}")]
        medal = "🏆" if season.ended else "🥇"
        text += [(f"{medal} {_(GAMES[game])}: ", *_names(who)) for game, who in firsts.items()]
        if not firsts:
            text.append(_("Nobody is on its leaderboard."))
    boards = rows([_leaderboard(season.number) for season in leaders])
    new = command_button(_("Start a new season"), "season new", in_place=True)
    return Screen(lines(text[1:]), (*boards, (new,)))


def question(current: Season) -> Screen:
    number = current.number + 1
    text: list[Text | str] = [
        phrase(_("<b>Start season {number}?</b> This cannot be undone."), number=number),
        _(
            "Everyone's rating starts afresh, in both games. Matches under way will count in"
            " the new season. The old leaderboards stay in /top."
        ),
    ]
    keep = command_button(_("No, keep this season"), f"season {NO}", in_place=True)
    go = command_button(_("Yes, start afresh"), f"season {YES} {number}", in_place=True)
    return Screen(lines(text), ((keep,), (replace(go, style="danger"),)))


def begun(season: Season) -> Screen:
    text = _("<b>Season {number} has begun.</b> Who will be first on the leaderboard?")
    buttons = [_leaderboard(season.number - 1), command_button(_("Challenge a friend"), "play")]
    return Screen(("🏁 ", *phrase(text, number=season.number)), rows(buttons))


def _names(leaders: Leaders) -> Text:
    longest = 28 if len(leaders.named) == 1 else 20
    spans = [span for person in leaders.named for span in (", ", name(person, longest))][1:]
    return (*spans, f" +{leaders.others}") if leaders.others else tuple(spans)


def _dates(season: Season) -> str:
    if season.began and season.ended:
        return f"{day(season.began)} – {day(season.ended)}"
    if season.ended:
        return _("until {day}").format(day=day(season.ended))
    return _("since {day}").format(day=day(season.began)) if season.began else _("under way")


def _leaderboard(number: int) -> Button:
    return command_button(season_name(number), f"top season {number}")
