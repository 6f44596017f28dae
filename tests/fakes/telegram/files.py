"""Serves `getFile`, and the downloads that it allows."""

from aiohttp import web

from tests.fakes.telegram.checks import Refusal, bad

_LARGEST = 20 << 20


class Files:
    def __init__(self, api):
        self.served = True
        """This is false for a server of one's own with no web server in front of it."""
        self.folder = None
        """If this is set, the server runs with --local and leaves files there."""
        self.endless = False
        """A download goes on for as long as anyone reads it."""
        self._api = api
        self._ready = {}

    def get(self, form):
        messages = (m for chat in self._api.chats.values() for m in chat.messages.values())
        found = [m for m in messages if m.file and m.stored["file_id"] == form.get("file_id")]
        if not found:
            raise bad("invalid file_id")
        [message] = found
        path, content = f"documents/file_{message.serial}", message.file[1]
        if self.folder:
            path = self.folder / self._api.token / path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        elif len(content) > _LARGEST:
            raise bad("file is too big")
        else:
            self._ready[path] = content
        return message.stored | {"file_path": str(path)}

    async def download(self, request):
        content = self._ready.get(request.match_info["path"])
        if content is None or not self.served or request.match_info["token"] != self._api.token:
            return web.json_response(Refusal(404, "Not Found").body, status=404)
        if not self.endless:
            return web.Response(body=content)
        response = web.StreamResponse()
        await response.prepare(request)
        while True:
            await response.write(content.ljust(1 << 16))
