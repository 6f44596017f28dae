"""Open the touch board as a Mini App, and check what Telegram signs for it."""

from urllib.parse import parse_qsl

from aiogram.utils.web_app import check_webapp_signature
from pydantic import BaseModel, Json

from bot.adapters.passes import BadSignature, Expired
from bot.adapters.telegram.updates import User, person_of
from bot.base.time import HOUR
from bot.chat.intents import Person

SIGNATURE_LASTS = HOUR


class _SignedUser(User):
    is_bot: bool = False


class _InitData(BaseModel):
    """These are the fields that we read. aiogram's model would also judge all the others."""

    auth_date: int
    user: Json[_SignedUser]
    start_param: str = ""


def read_init_data(token: str, init_data: str, now: float) -> tuple[Person, str]:
    try:
        if not check_webapp_signature(token, init_data):
            raise BadSignature
        signed = _InitData.model_validate(dict(parse_qsl(init_data)))
    except (TypeError, ValueError):  # The first is aiogram's, for a hash that is not ASCII.
        raise BadSignature from None
    if now - signed.auth_date > SIGNATURE_LASTS:
        raise Expired
    return person_of(signed.user), signed.start_param
