"""A document as a file that is fetched only if it is wanted."""

import logging

from bot.adapters.telegram.api import DELIVERY_ERRORS, Api
from bot.adapters.telegram.updates import Document
from bot.base.language import _, mark
from bot.chat.intents import Attachment
from bot.chat.screen import Refusal
from core.mat import LARGEST_FILE

log = logging.getLogger(__name__)

NOT_FETCHED = mark("I couldn't get that file from Telegram. Please send it again.")
TOO_LARGE = mark("That file is too large for a match.")


def attachment(api: Api, document: Document) -> Attachment:
    """Telegram need not state a size. Such a file counts as empty until it is read."""
    most = document.file_size or LARGEST_FILE

    async def read() -> bytes:
        try:
            content = await api.download(document.file_id, most + 1)
        except DELIVERY_ERRORS as error:
            log.warning("Could not get a file from Telegram: %s", error)
            raise Refusal(_(NOT_FETCHED)) from None
        if len(content) > most:
            raise Refusal(_(NOT_FETCHED if document.file_size else TOO_LARGE))
        return content

    return Attachment(document.file_size, read)
