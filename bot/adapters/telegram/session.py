"""aiogram's session, with less work for each picture."""

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.methods import TelegramMethod
from aiogram.methods.base import TelegramType
from aiogram.types import BufferedInputFile, InputFile
from aiohttp import FormData, MultipartWriter, Payload
from aiohttp.abc import AbstractStreamWriter


class _InOnePiece(Payload):
    """aiohttp would send a picture's form in over twenty system calls."""

    def __init__(self, form: MultipartWriter) -> None:
        super().__init__(form, content_type=form.content_type)
        self._size = form.size

    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        return str(self._value.decode(encoding, errors))

    async def write(self, writer: AbstractStreamWriter) -> None:
        await writer.write(await self._value.as_bytes())


class Session(AiohttpSession):
    def build_form_data(  # type: ignore[override]
        self, bot: Bot, method: TelegramMethod[TelegramType]
    ) -> Payload:
        form = FormData(quote_fields=False)
        files: dict[str, InputFile] = {}
        for name, value in method.model_dump(warnings=False, exclude_none=True).items():
            if text := self.prepare_value(value, bot=bot, files=files):
                form.add_field(name, text)
        for name, file in files.items():
            assert isinstance(file, BufferedInputFile)
            form.add_field(name, file.data, filename=file.filename)
        body = form()
        return _InOnePiece(body) if isinstance(body, MultipartWriter) else body
