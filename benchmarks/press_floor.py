"""The least that a bot can do for a press: answer it, encode one JPEG and upload that.

`benchmarks.press` runs this in a process of its own, with the path of one of Nardy's pictures.
"""

import os
import sys
from io import BytesIO

from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import BufferedInputFile, CallbackQuery, InputMediaPhoto, Message
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile, get_sampling


def main(path: str) -> None:
    with JpegImageFile(path) as sample:
        tables, sampling = sample.quantization, get_sampling(sample)
        picture: Image.Image = sample.copy()
    dispatcher = Dispatcher()

    @dispatcher.callback_query()
    async def press(query: CallbackQuery) -> None:
        await query.answer()
        file = BytesIO()
        picture.save(file, "JPEG", qtables=tables, subsampling=sampling)
        if isinstance(query.message, Message):
            upload = BufferedInputFile(file.getvalue(), "board.jpg")
            await query.message.edit_media(InputMediaPhoto(media=upload, caption=query.id))

    server = TelegramAPIServer.from_base(os.environ["TELEGRAM_API_URL"])
    dispatcher.run_polling(Bot(os.environ["TELEGRAM_BOT_TOKEN"], AiohttpSession(api=server)))


if __name__ == "__main__":
    main(sys.argv[1])
