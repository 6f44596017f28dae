"""This feature keeps ratings, leaderboards, seasons and each player's statistics."""

from bot.base.language import mark
from bot.chat.intents import Person
from bot.chat.menu import MenuOption
from bot.features import CommandSpec, Feature, JobSpec
from bot.features.club import careers, dice, members, ratings, rolls, seasons, stats, top, weekly
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.hooks import Hooks
from bot.ui import options

_PERIOD = options.choice(
    "period",
    mark("Which games count"),
    {mark("This week"): "week", mark("This month"): "month", mark("All time"): "all"},
)
_SWITCH = options.choice(
    "card", mark("Post it every Monday"), {mark("On"): "on", mark("Off"): "off"}
)
_PLAYER = MenuOption("player", mark("Whose; yours if left out"), "person")


async def _forget(store: Store, tx: Transaction, person: Person) -> None:
    await members.forget(store, tx, person)
    await careers.forget(store, tx, person)
    tx.drop(rolls.ROLL_COUNTS, person.id)


FEATURE = Feature(
    commands=[
        CommandSpec(
            "top",
            mark("The leaderboard"),
            (options.GAME, _PERIOD),
            first_in=("group",),
            run=top.top,
            order=100,
        ),
        CommandSpec(
            "stats",
            mark("A player's rating and record"),
            (_PLAYER, options.GAME),
            run=stats.stats,
            order=110,
        ),
        CommandSpec(
            "season",
            mark("Past seasons, or start a new one"),
            groups_only=True,
            run=seasons.season,
            order=130,
        ),
        CommandSpec(
            "weekly",
            mark("The week's best, or a card every Monday"),
            (_SWITCH,),
            groups_only=True,
            run=weekly.weekly,
            order=135,
        ),
        CommandSpec(
            "dice", mark("Your rolls, and how to check them"), run=dice.dice, words=(), order=170
        ),
    ],
    jobs={weekly.POST_WEEKLY: JobSpec(weekly.post, concurrency=10, posts=False)},
    planner=weekly.plan,
    hooks=Hooks(
        table_closed=ratings.enter,
        game_reviewed=careers.enter_review,
        rating=members.rating_of,
        presence=members.note_presence,
        forget=_forget,
    ),
)
