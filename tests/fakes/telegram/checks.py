"""Refuses what the Bot API refuses in a request, in the server's own words."""

import re

from tests.fakes.telegram.chats import units, with_found_entities

_ENTITIES = {
    *("bold", "italic", "code", "pre"),
    *("mention", "text_mention", "text_link", "url", "date_time"),
}
_DESCRIPTIONS = {
    "description": (512, "BOT_DESC_INVALID"),
    "short_description": (120, "BOT_SHARETEXT_INVALID"),
}


class Refusal(Exception):
    def __init__(self, code, description, **parameters):
        super().__init__(description)
        self.code = code
        self.body = {"ok": False, "error_code": code, "description": description}
        if parameters:
            self.body["parameters"] = parameters


def bad(reason, **parameters):
    return Refusal(400, f"Bad Request: {reason}", **parameters)


def too_many(seconds):
    return Refusal(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def text(form):
    words = form.get("text", "")
    if not words.strip():
        raise bad("message text is empty")
    if units(words) > 4096:
        raise bad("message is too long")
    return _formatted(words, form.get("entities", []))


def caption(form):
    words = form.get("caption", "")
    if units(words) > 1024:
        raise bad("message caption is too long")
    return _formatted(words, form.get("caption_entities", []))


def _formatted(words, entities):
    boundaries = {units(words[:end]) for end in range(len(words) + 1)} if entities else ()
    for entity in entities:
        if entity["type"] not in _ENTITIES:
            raise bad("can't parse MessageEntity: Unsupported type specified")
        if entity["type"] == "text_mention" and "user" not in entity:
            raise bad("can't parse MessageEntity: Can't find field \"user\"")
        if entity["type"] == "date_time":
            _date_time(entity)
        start, end = entity["offset"], entity["offset"] + entity["length"]
        if start not in boundaries or end not in boundaries:
            raise bad(f"entity beginning at UTF-16 offset {start} is not within the text")
    return {"text": words, "entities": with_found_entities(words, entities)}


def _date_time(entity):
    if not isinstance(entity.get("unix_time"), int):
        raise bad("can't parse MessageEntity: Can't find field \"unix_time\"")
    if not re.fullmatch(r"r|w?[dD]?[tT]?", entity.get("date_time_format", "")):
        raise bad("can't parse MessageEntity: Invalid date-time format specified")


def link_to_open(form, bot):
    """Give the link that the answer to a press opens. An app shows any text in its place."""
    url, to_the_bot = form.get("url", ""), rf"https://t\.me/{bot['username']}\?start=[\w-]{{1,64}}"
    if url and not re.fullmatch(to_the_bot, url, re.ASCII):
        raise bad("URL_INVALID")
    return "" if form.get("text") else url


def buttons(form, private=False, test_environment=False):
    rows = form.get("reply_markup", {}).get("inline_keyboard", [])
    if any(len(row) > 8 for row in rows) or sum(map(len, rows)) > 100:
        raise bad("reply markup is too long")
    for button in (button for row in rows for button in row):
        if not button.get("text") or not {"callback_data", "url", "web_app"} & set(button):
            raise bad("text buttons are unallowed in the inline keyboard")
        if "url" in button:
            if not re.fullmatch(r"(https?|tg)://\S+", button["url"]):
                raise bad("BUTTON_URL_INVALID")
        elif "callback_data" not in button:
            _web_app(button["web_app"]["url"], private, test_environment)
        elif not 1 <= len(button["callback_data"].encode()) <= 64:
            raise bad("BUTTON_DATA_INVALID")
        if button.get("style", "primary") not in ("primary", "success", "danger"):
            raise bad("can't parse inline keyboard button: invalid button style specified")
    return rows


def _web_app(url, private, test_environment):
    if not re.fullmatch(r"https?://\S+" if test_environment else r"https://\S+", url):
        reason = "Only HTTPS links are allowed"
        raise bad(f"inline keyboard button Web App URL '{url}' is invalid: {reason}")
    if not private:
        raise bad("BUTTON_TYPE_INVALID")


def attachment(form, kind, reference, chat):
    upload = form.get(reference.removeprefix("attach://")) if isinstance(reference, str) else None
    if not isinstance(upload, tuple):
        raise bad("wrong file identifier/HTTP URL specified")
    if kind in chat.forbids:
        raise bad(f"not enough rights to send {kind}s to the chat")
    if not upload[1]:
        raise bad("file must be non-empty")
    if kind != "photo":
        plays = kind == "animation" and upload[1].startswith(b"GIF8")
        return {"picture": None, "file": upload, "plays": plays}
    if not upload[1].startswith((b"\xff\xd8\xff", b"\x89PNG")):
        raise bad("IMAGE_PROCESS_FAILED")
    return {"picture": upload[1], "file": None, "plays": False}


def commands(form):
    if not re.fullmatch(r"([a-z]{2})?", form.get("language_code", "")):
        raise bad("invalid language code specified")
    if len(form["commands"]) > 100:
        raise bad("BOT_COMMANDS_TOO_MUCH")
    for command in form["commands"]:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]):
            raise bad("BOT_COMMAND_INVALID")
        if not 1 <= len(command["description"]) <= 256:
            raise bad("BOT_COMMAND_DESCRIPTION_INVALID")
    return {command["command"]: command["description"] for command in form["commands"]}


def description(form, field):
    longest, error = _DESCRIPTIONS[field]
    if units(form.get(field, "")) > longest:
        raise bad(error)
    return form.get(field, "")


def inline_results(form):
    results = form["results"]
    if len(results) > 50:
        raise bad("RESULTS_TOO_MUCH")
    if len({result["id"] for result in results}) < len(results):
        raise bad("RESULT_ID_DUPLICATE")
    for result in results:
        if not 1 <= len(result["id"].encode()) <= 64:
            raise bad("RESULT_ID_INVALID")
        if not result["title"]:
            raise bad("ARTICLE_TITLE_EMPTY")
        card(result)
    if button := form.get("button"):
        if not button["text"]:
            raise bad("SWITCH_PM_TEXT_EMPTY")
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", button.get("start_parameter", "")):
            raise bad("START_PARAM_INVALID")
    return form


def card(result):
    """Give the parts of the message that an inline result becomes."""
    content = result["input_message_content"]
    return text(content | {"text": content["message_text"]}) | {"buttons": buttons(result)}
