"""Answer `/dice` with a person's own rolls, and the hashes and seeds of their matches."""

from collections.abc import Iterator, Sequence

from babel.numbers import format_decimal

from bot.base.language import _, ngettext, spoken
from bot.chat.intents import Command, Person
from bot.chat.screen import Answer, Screen
from bot.chat.text import Bold, Text, lines, name, phrase
from bot.features.club.rolls import FEWEST_TO_JUDGE, ROLL_COUNTS, RollCounts
from bot.tables import storage
from bot.tables.table import TABLE, Stage, Table
from bot.ui import which_table
from bot.ui.context import RequestContext
from bot.ui.guide import only_ones_own, show_the_board
from bot.ui.labels import player
from core import Seat
from core.dice import seed_hash
from core.house_rules import Dice

_MOST_HASHES = 6
_UNEVEN = 0.05
_RARE = 0.001


async def dice(request: RequestContext, command: Command) -> Answer:
    if command.pressed and command.words:
        table = which_table.shown_here(request, await request.tx.get(TABLE, command.words[:12]))
        return Answer(screen=_of_one_match(table, request.sender), private=True)
    only_ones_own(command)
    room = request.room
    counts = await request.tx.get(ROLL_COUNTS, request.sender.id) or RollCounts()
    own = await storage.load(request.tx, await storage.live_ids(request.store, request.sender.id))
    here = [table for table in own if storage.is_shown_in(table, room.id)]
    tables = here + await which_table.last_played(request)
    rolled = [table for table in tables if table.terms.rules.dice is Dice.ROLLED]
    return Answer(screen=_report(request.sender, counts, rolled), private=True)


def _of_one_match(table: Table, asker: Person) -> Screen:
    text = lines([phrase(_("🎲 <b>Fair dice</b>")), *_proof(table), "", _how_to_check()])
    playing = table.stage is Stage.PLAYING and table.seat_of(asker) is not None
    return Screen(text, ((show_the_board(),),) if playing else ())


def _report(person: Person, counts: RollCounts, tables: Sequence[Table]) -> Screen:
    title = phrase(_("🎲 <b>Dice</b> · {who}"), who=name(person))
    return Screen(lines([title, *_counts(counts), "", *_hashes(tables), _how_to_check()]))


def _how_to_check() -> Text:
    return phrase(
        _(
            "Every roll comes from a secret seed. Its hash is fixed before a match, and the seed is"
            " shown at the end. To check a finished match, /export it and run"
            " <code>nardy verify FILE</code>."
        )
    )


def _counts(counts: RollCounts) -> Iterator[Text | str]:
    if not counts.rolls:
        yield _("No rolls yet. They are counted when a match ends.")
        return
    fair = counts.expected()
    yield ngettext(
        "{n} roll in finished matches. In brackets, what fair dice give on average.",
        "{n} rolls in finished matches. In brackets, what fair dice give on average.",
        counts.rolls,
    ).format(n=_figure(counts.rolls))
    yield ""
    faces = _("Ones"), _("Twos"), _("Threes"), _("Fours"), _("Fives"), _("Sixes")
    for face, title in enumerate(faces, 1):
        yield _row(title, counts.shown(face), fair.shown(face))
    yield _row(_("Doubles"), counts.doubles, fair.doubles)
    yield _row(_("Pips a roll"), counts.average_pips, fair.average_pips, "0.00")
    yield ""
    yield _verdict(counts)


def _row(title: str, own: float, fair: float, shape: str = "#,##0.#") -> Text:
    return f"{title}: ", Bold(_figure(own, shape)), f" ({_figure(fair, shape)})"


def _figure(number: float, shape: str = "#,##0") -> str:
    return format_decimal(number, shape, locale=spoken())


def _verdict(counts: RollCounts) -> str:
    if counts.rolls < FEWEST_TO_JUDGE:
        return _(
            "Too few rolls to judge: big gaps are normal so early. The test needs at least {n}."
        ).format(n=FEWEST_TO_JUDGE)
    chance = counts.chance()
    if chance >= _UNEVEN:
        return _(
            "Nothing unusual: with fair dice, about {percent}% of players are at least this far"
            " from the average."
        ).format(percent=min(round(100 * chance), 99))
    if chance >= _RARE:
        return _(
            "Uneven, but it happens: with fair dice, about 1 player in {n} is at least this far"
            " from the average."
        ).format(n=round(1 / chance))
    return _(
        "Very unusual: with fair dice, fewer than 1 player in 1,000 is this far from the average."
        " Check your matches."
    )


def _hashes(tables: Sequence[Table]) -> Iterator[Text | str]:
    running = [table for table in tables if table.is_live]
    if running:
        yield (Bold(_("Hashes of your open games")),)
        for table in running[:_MOST_HASHES]:
            yield from _proof(table)
        if len(running) > _MOST_HASHES:
            yield _("Only the latest are shown.")
        yield ""
    for table in tables[len(running) :]:
        yield (Bold(_("Your last match")),)
        yield from _proof(table)
        yield ""


def _proof(table: Table) -> Iterator[Text]:
    """Name a table's players, and give its hash, and its seed once the match is over."""
    white = player(table, Seat.WHITE, 20)
    yield (*white, " · ", *player(table, Seat.BLACK, 20)) if len(table.players) > 1 else white
    yield phrase(_("Hash: <code>{hash}</code>"), hash=seed_hash(table.seed))
    if table.log and not table.is_live:
        yield phrase(_("Seed: <code>{seed}</code>"), seed=table.seed)
