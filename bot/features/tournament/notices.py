"""Build the one private message that tells an entrant how they stand."""

from bot.base.language import _
from bot.chat.buttons import Button, command_button, rows
from bot.chat.screen import Screen
from bot.chat.text import Text, lines, phrase
from bot.features.tournament import buttons, labels
from bot.features.tournament.entering import may_enter
from bot.features.tournament.event import ROUND_ROBIN, Event
from bot.features.tournament.news import News, Topic, news_for_all
from bot.features.tournament.standings import champion, placings, tallies
from bot.ui.labels import duration
from bot.ui.zones import moment


def notice(event: Event, player: int | None, zone: str) -> Screen:
    """Build the message for an entrant, or for someone who no longer is one."""
    heading = labels.heading(labels.title(event))
    if player is None:
        gone = _("You are not in it.") if event.is_forming else _("It has begun without you.")
        return Screen(lines([heading, gone]), rows(_way_back(event, player, _("Join"))))
    news = news_for_all(event)[player]
    if event.is_forming:
        text, choices = _before_the_start(event, news.topic, zone)
    else:
        text, choices = _after_the_start(event, player, news)
    return Screen(lines([heading, *text]), rows(choices))


def _before_the_start(
    event: Event, topic: Topic, zone: str
) -> tuple[list[Text | str], list[Button]]:
    text: list[Text | str] = []
    choices = [buttons.button(event, _("Leave"), "leave")]
    if event.starts is not None:
        text.append(phrase(_("It starts {when}."), when=moment(event.starts, zone)))
    if topic is Topic.CHECK_IN:
        text.append(phrase(_("<b>Check in before then</b>, or it starts without you.")))
        return text, [buttons.button(event, _("Check in"), "checkin", "success"), *choices]
    text.append(_("You have checked in.") if topic is Topic.CHECKED_IN else _("You are in."))
    how = _("Each pairing comes here, and you then have {time} to press Ready.")
    return [*text, how.format(time=duration(event.ready_within))], choices


def _after_the_start(
    event: Event, player: int, news: News
) -> tuple[list[Text | str], list[Button]]:
    standings = [command_button(_("Standings"), f"tournament show {event.id}")]
    withdraw = [*standings, command_button(_("Withdraw"), f"tournament leave {event.id}")]
    match news.topic:
        case Topic.BYE:
            text = _(
                "You have a bye, so you sit out round {n}. Your next pairing comes here after it."
            )
            return [text.format(n=news.round), *_lives(event, player)], withdraw
        case Topic.WAITING:
            text = _("Others are still playing round {n}. I write to you here when they finish.")
            return [text.format(n=news.round), *_lives(event, player)], withdraw
        case Topic.WITHDRAWN:
            return [_("You have withdrawn.")], _way_back(event, player, _("I'm back")) + standings
        case Topic.REMOVED:
            return [_("The organiser has removed you.")], standings
        case Topic.OUT:
            return [_("You are out of this tournament.")], standings
        case Topic.OVER:
            return _result(event, player), standings
        case Topic.CALLED_OFF:
            return [labels.why_off(event)], []
    return [_("It is under way. Your pairings come here.")], withdraw


def _lives(event: Event, player: int) -> list[str]:
    if event.lives in (ROUND_ROBIN, 1):
        return []
    left = labels.lives_count(event.lives - tallies(event)[player].losses)
    return [_("You have {lives} left.").format(lives=left)]


def _result(event: Event, player: int) -> list[Text | str]:
    if (winner := champion(event)) == player:
        text = _("<b>You have won it!</b> The title is in your /stats in the group.")
        if not tallies(event)[player].has_played:
            text = _("<b>You have won it</b>, but walkovers alone earn no title in /stats.")
        return [phrase(text)]
    if winner is None:
        return [*labels.podium_lines(event)]
    place = next(each.place for each in placings(event) if each.player == player)
    own = _("Place {place} of {players}").format(place=place, players=len(event.entrants))
    return [*labels.podium_lines(event)[:1], own]


def _way_back(event: Event, player: int | None, label: str) -> list[Button]:
    return [buttons.button(event, label, "join", "success")] if may_enter(event, player) else []


def withdrawal(event: Event, player: int) -> Screen:
    """Ask one entrant. A group may see the question, so its buttons say whose they are."""
    key = event.entrants[player].key
    text: list[Text | str] = [
        phrase(_("{who}, <b>withdraw from the tournament?</b>"), who=labels.who(event, player)),
        _("Your results so far stand. A match that you are playing counts as resigned."),
    ]
    stay = buttons.button(event, _("No, I stay"), f"stay {key}")
    go = buttons.button(event, _("Yes, withdraw"), f"withdraw {key}", "danger")
    return Screen(lines(text), ((stay,), (go,)))
