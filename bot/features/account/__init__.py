"""This feature has the welcome, the help, a chat's and a person's settings, and `/forget`."""

from bot.base.language import mark
from bot.chat.menu import MenuOption
from bot.features import CommandSpec, Feature, JobSpec
from bot.features.account import forgetting, language, preferences, settings, time_zone, welcome
from bot.ui import options

FEATURE = Feature(
    commands=[
        CommandSpec(
            "settings",
            mark("Set the usual terms here"),
            (*options.TERMS, options.HINTS),
            run=settings.settings,
            order=200,
        ),
        CommandSpec(
            "prefs",
            mark("Your own theme, numbering and reminders"),
            run=preferences.choose,
            order=210,
            linkable=True,
        ),
        CommandSpec("language", mark("Choose the language"), run=language.choose, order=215),
        CommandSpec(
            "timezone",
            mark("Choose the time zone"),
            (MenuOption("zone", mark("A capital, or an offset such as UTC+3"), "text"),),
            run=time_zone.choose,
            order=217,
        ),
        CommandSpec(
            "forget", mark("Remove your name and records"), run=forgetting.ask, words=(), order=220
        ),
        CommandSpec(
            "help",
            mark("How to play"),
            run=welcome.show_help,
            words=[welcome.EVERYTHING],
            order=230,
            first_in=("group", "private"),
        ),
        CommandSpec("start", mark("Get started"), run=welcome.start, order=240),
    ],
    buttons={settings.CHANGE: settings.press},
    reply=welcome.reply,
    jobs={forgetting.FORGET: JobSpec(forgetting.forget, concurrency=4, posts=False)},
)
