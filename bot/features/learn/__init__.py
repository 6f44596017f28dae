"""This feature has the lessons, the rules in brief, puzzles, drills and advice after a loss."""

from bot.base.language import mark
from bot.chat.intents import Person
from bot.chat.menu import MenuOption
from bot.features import CommandSpec, Feature, JobSpec
from bot.features.learn import (
    after_a_loss,
    course,
    daily_posts,
    deck,
    drill,
    lessons,
    puzzles,
    rules,
    subscribing,
)
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.tables.hooks import Hooks
from bot.tables.table import Table
from bot.ui import options


async def _table_closed(tx: Transaction, table: Table) -> Table:
    await daily_posts.note_game(tx, table)
    return await after_a_loss.order(tx, table)


async def _forget(store: Store, tx: Transaction, person: Person) -> None:
    await daily_posts.forget(store, tx, person)
    puzzles.forget(tx, person)
    tx.drop(lessons.PROGRESS, person.id)
    tx.drop(deck.DECK, person.id)


FEATURE = Feature(
    commands=[
        CommandSpec(
            "learn",
            mark("Lessons on the real board"),
            run=course.learn,
            order=140,
            linkable=True,
            first_in=("private",),
        ),
        CommandSpec(
            "rules", mark("The rules in brief"), (options.GAME,), run=rules.rules, order=150
        ),
        CommandSpec(
            "puzzle",
            mark("The position of the day"),
            (options.GAME,),
            run=puzzles.puzzle,
            order=160,
        ),
        CommandSpec(
            "daily",
            mark("Have the puzzle posted every day"),
            (MenuOption("hour", mark("Such as 9:00, or off"), "text"),),
            run=subscribing.daily,
            order=165,
        ),
        CommandSpec(
            "drill",
            mark("Solve your own past blunders"),
            run=drill.drill,
            order=185,
            linkable=True,
            words=(),
        ),
    ],
    reply=drill.reply,
    jobs={
        puzzles.POST_PUZZLE: JobSpec(puzzles.post, concurrency=20),
        daily_posts.POST_DAILY: JobSpec(daily_posts.post, concurrency=20, posts=False),
        after_a_loss.ADVISE: JobSpec(after_a_loss.advise, concurrency=10),
    },
    planner=daily_posts.plan,
    hooks=Hooks(table_closed=_table_closed, blunders_found=deck.add, forget=_forget),
)
