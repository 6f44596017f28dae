"""Inline mode: typing the bot's name in any chat offers an invitation card."""

import re

from aiogram.methods import AnswerInlineQuery
from aiogram.types import (
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
    LinkPreviewOptions,
)

from bot.adapters.telegram.captions import TEXT_LIMIT, caption, keyboard
from bot.base.language import _, speaking
from bot.chat.screen import Answer, Screen
from bot.chat.text import clipped

_LONGEST_LABEL = 64


def results(query: str, answer: Answer) -> AnswerInlineQuery:
    """One card, or else the start of the reason why there is none."""
    reply = AnswerInlineQuery(inline_query_id=query, results=[], is_personal=True, cache_time=0)
    screen = answer.screen
    if screen and _is_card(screen):
        with speaking(screen.language):
            reply.results = [_article(screen)]
            # We cannot write first to someone who has never opened our chat.
            reply.button = _button(_("Your board will be in our chat"), "games")
    elif reason := answer.toast or (screen and caption(screen.caption, TEXT_LIMIT)[0]):
        reply.button = _button(reason, "help")
    return reply


def _is_card(screen: Screen) -> bool:
    """A press on an inline message would not say which chat it is in, so only links will do."""
    return bool(screen.buttons) and all(button.url for row in screen.buttons for button in row)


def _article(screen: Screen) -> InlineQueryResultArticle:
    words, entities = caption(screen.caption, TEXT_LIMIT)
    terms = words.partition("\n")[2].partition("\n")[0]
    return InlineQueryResultArticle(
        id="invitation",
        title=_("Invite to a game"),
        description=terms or None,
        input_message_content=InputTextMessageContent(
            message_text=words,
            entities=entities or None,
            link_preview_options=LinkPreviewOptions(is_disabled=True),
        ),
        reply_markup=keyboard(screen.buttons),
    )


def _button(words: str, payload: str) -> InlineQueryResultsButton:
    return InlineQueryResultsButton(text=_label(words), start_parameter=payload)


def _label(words: str) -> str:
    """The whole sentences that fit, or else the whole words."""
    label = clipped(words, _LONGEST_LABEL)
    if label == " ".join(words.split()):
        return label
    if sentences := re.match(r".*[.!?](?= )", label):
        return sentences[0]
    return re.sub(r"[ ,:;]+\S*$", "…", label)
