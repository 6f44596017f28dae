"""Take requests for a review, and turn its pages."""

import secrets
from dataclasses import replace

from bot.base.language import _
from bot.chat.buttons import BROKEN, ButtonData
from bot.chat.intents import Attachment, Command
from bot.chat.screen import Answer, Refusal
from bot.features.review import uploads
from bot.features.review.pages import Page
from bot.features.review.study import REVIEW, STUDY, Study, save
from bot.tables.rated_positions import rated_positions
from bot.tables.table import TABLE, Table
from bot.ui import quotas, seats, which_table
from bot.ui.context import RequestContext
from core import Seat
from core.mat import LARGEST_FILE

_DOUBLE_TAP = 5


async def review(request: RequestContext, command: Command) -> Answer:
    if command.file:
        return await _of_file(request, command.file)
    meant = await which_table.meant(request, command.reply_to)
    tables = [table for table in meant if table.games_finished]
    tables = tables or await which_table.last_played(request)
    if not tables:
        raise Refusal(_("You have no finished game here. To review a match file, send it to me."))
    return await which_table.run_on_one(request, "review", tables)


async def of_table(request: RequestContext, table: Table) -> Answer:
    """Order a table's review. It opens on the whole match, or in a live one on the latest game."""
    seats.player(request, table)
    if not table.games_finished:
        raise Refusal(_("A game can be reviewed once it has a result."))
    known = table.studies.get(request.room.id)
    study = await request.tx.get(STUDY, known) if known else None
    if study and request.tx.now < study.asked + _DOUBLE_TAP:
        return Answer(review=study.id)
    if not study:
        study = await _new(request, table.id)
        studies = {**table.studies, request.room.id: study.id}
        request.tx.put(TABLE, table.id, replace(table, studies=studies))
    # The touch board shows the review itself, so its message need not be posted again.
    view = replace(
        study.view if request.on_touch else study.view.anew(), thread=request.chat.thread
    )
    # The first release made reviews that have no PR, so those are made again.
    reviews = {game: review for game, review in study.reviews.items() if review.tallies}
    study = replace(study, asked=request.tx.now, view=view, games=table.games_finished)
    opening = Page(game=study.games - 1) if table.is_live else Page(whole=True)
    answer = await _order(request, opening.of(replace(study, reviews=reviews)))
    return replace(answer, echo=_("The review is on its way."), review=study.id)


async def press(request: RequestContext, data: ButtonData, table: Table) -> Answer:
    return await of_table(request, table)


async def _of_file(request: RequestContext, file: Attachment) -> Answer:
    study = replace(await _new(request), whole=True)
    answer = await _order(request, study)
    content = await file.read() if file.size <= LARGEST_FILE else None
    if content is None or len(content) > LARGEST_FILE:
        text = _("That file is over 1 MB. Export the match as .mat, which leaves out the analysis.")
        raise Refusal(text)
    await uploads.keep(request.store, request.tx, request.sender, study.id, content)
    return answer


async def _new(request: RequestContext, table_id: str = "") -> Study:
    await quotas.spend(request, quotas.NEW_REVIEWS)
    return Study(secrets.token_hex(6), request.placement, request.tx.now, table_id)


async def turn_page(request: RequestContext, data: ButtonData) -> Answer:
    study = await _pressed(request, data)
    page = Page.read(data)
    if not page or page.game >= study.games or page.page > len(page.of(study).findings):
        raise Refusal(_(BROKEN))
    turned = page.of(study)
    return Answer() if turned == study and not study.problem else await _order(request, turned)


async def claim(request: RequestContext, data: ButtonData) -> Answer:
    """Take the sender to be a player of a file, whose blunders are then theirs to drill."""
    study = await _pressed(request, data)
    if study.table or data.turn not in list(Seat):
        raise Refusal(_(BROKEN))
    seat, numbering = Seat(data.turn), study.terms.numbering
    for hook in filter(None, (each.blunders_found for each in request.hooks)):
        for review in study.reviews.values():
            await hook(request.tx, request.sender, seat, review, numbering)
    return Answer(_("Those blunders are now in your /drill."))


async def _pressed(request: RequestContext, data: ButtonData) -> Study:
    study = await request.tx.get(STUDY, data.table)
    if not study or study.view.room != request.room.id:
        raise Refusal(_("That review is no longer kept. Ask for it again with /review."))
    return study


async def _order(request: RequestContext, study: Study) -> Answer:
    waits = False
    if study.unreviewed:
        waits = await quotas.join_the_queue(request, REVIEW, study.id)
        withheld = await rated_positions(request.store, request.sender)
        study = replace(study, withheld=tuple(sorted(withheld)))
    if request.chat.private and not study.table:
        await uploads.note_review(request.tx, request.sender, study.id)
    save(request.tx, replace(study, owner=request.owner, problem=""))
    return Answer(_("Earlier reviews are under way, so this one waits its turn.") if waits else "")
