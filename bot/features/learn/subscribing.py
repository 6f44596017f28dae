"""Answer `/daily`, which has the puzzle posted every day at a chosen hour."""

from bot.base.language import _
from bot.chat.buttons import command_button, rows
from bot.chat.intents import Command
from bot.chat.screen import Answer, Refusal, Screen
from bot.chat.text import Text, lines, phrase
from bot.features.learn import daily_posts, puzzles
from bot.features.learn.daily_posts import POST_DAILY, QUIET_AFTER, SUBSCRIPTION, Subscription
from bot.features.learn.puzzle_screens import PICK
from bot.ui.context import RequestContext
from bot.ui.guide import not_known
from bot.ui.labels import duration, ticked
from bot.ui.parse_terms import tidy
from bot.ui.parse_times import hour_in
from bot.ui.zones import moment, zone_name

_OFFERED = range(7, 23)
_USUAL_HOUR = 9


async def daily(request: RequestContext, command: Command) -> Answer:
    tx, room = request.tx, request.room
    if command.pressed and command.words.startswith(PICK):
        attempt = await puzzles.pick(request, command.words)
        await daily_posts.note_attempt(request, attempt)
        return attempt.answer
    if words := tidy(command.words).strip(" .!"):
        await request.check_may_change_settings()
    if words in ("off", "stop", "cancel"):
        tx.drop(SUBSCRIPTION, room.id)
    elif words:
        tx.put(
            SUBSCRIPTION,
            room.id,
            Subscription(_hour(command.words), request.chat.thread, tx.now, tx.now),
        )
        tx.schedule(POST_DAILY.of(room.id))
    return Answer(screen=_screen(request, await tx.get(SUBSCRIPTION, room.id)), private=True)


def _hour(typed: str) -> int:
    if (words := tidy(typed).strip(" .!")) == "on":
        return _USUAL_HOUR
    hour, rest = hour_in(f"at {words}", evening=False)
    if not hour or hour.minute or set(rest.split()) - {"at"}:
        raise Refusal(not_known(typed, _("After /daily, write a whole hour such as 9:00, or off.")))
    return hour.hour


def _screen(request: RequestContext, wanted: Subscription | None) -> Screen:
    zone = request.room.zone
    text: list[Text | str] = [phrase(_("🧩 <b>The daily puzzle is off.</b>"))]
    if wanted and request.tx.now - wanted.active >= QUIET_AFTER:
        text = [phrase(_("🧩 <b>The daily puzzle is paused</b> until the next game here."))]
    elif wanted:
        when = moment(wanted.next_due(zone, request.tx.now), zone)
        text = [phrase(_("🧩 <b>The daily puzzle is on.</b> The next comes {when}."), when=when)]
    how = _("It counts the days in a row that you solve it, and pauses after {time} with no play.")
    hours = _("Choose its hour. The time zone is {zone}: /timezone")
    text += [how.format(time=duration(QUIET_AFTER)), "", hours.format(zone=zone_name(zone))]
    chosen = wanted.hour if wanted else None
    choices = [
        ticked(command_button(f"{hour}:00", f"daily {hour}", in_place=True), hour == chosen)
        for hour in _OFFERED
    ]
    off = [command_button(_("Switch it off"), "daily off", in_place=True)] if wanted else []
    return Screen(lines(text), rows(choices) + rows(off))
