"""Keeps the webhook as the Bot API's server does, with a load balancer in front of the bot."""

import asyncio
import itertools
import re
import time
from urllib.parse import urlsplit

import aiohttp

from tests.fakes.telegram.checks import bad, too_many


class Webhook:
    def __init__(self, api):
        self.url = self.secret = ""
        self.connections = 0
        self.second = 0.05
        """A second of the pauses between attempts lasts this long here."""
        self.answers = []
        """This lists the target and the status of each attempt. None is no answer."""
        self._api = api
        self.error = {}
        self._set_at = -1
        self._turns = itertools.count()
        self._deliveries = {}
        self._task = None

    def set(self, form):
        url, secret = form.get("url", ""), form.get("secret_token", "")
        if url:
            if time.monotonic() < self._set_at + 1:
                raise too_many(1)
            self._set_at = time.monotonic()
            _check(urlsplit(url), secret)
            self._api.allow(form)
        if form.get("drop_pending_updates"):
            self._api.updates.clear()
        if (url, secret) != (self.url, self.secret):
            self.url, self.secret, self.error = url, secret, {}
        self.connections = min(max(form.get("max_connections", 40), 1), 100) if url else 0
        if url and not self._task:
            self._task = asyncio.create_task(self._run())
        return True

    def delete(self, form):
        return self.set(form | {"url": ""})

    def info(self, form):
        info = {"url": self.url, "has_custom_certificate": False, **self.error}
        return info | {"pending_update_count": len(self._api.updates)}

    async def close(self):
        tasks = [task for task in (self._task, *self._deliveries.values()) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self):
        timeout = aiohttp.ClientTimeout(total=60)
        async with aiohttp.ClientSession(timeout=timeout) as session:
            while True:
                update = await self._api.until(self._next, None)
                delivery = self._deliver(session, update)
                self._deliveries[_queue(update)] = asyncio.create_task(delivery)

    def _next(self):
        if self.url and len(self._deliveries) < self.connections:
            return next((u for u in self._api.updates if _queue(u) not in self._deliveries), None)
        return None

    async def _deliver(self, session, update):
        """An update holds up its queue until it is taken."""
        pauses = (min(2**failures, 60) if failures else 0 for failures in itertools.count())
        try:
            while self.url and any(each is update for each in self._api.updates):
                if self._api.is_allowed(update) and (failure := await self._post(session, update)):
                    words, retry_after = failure
                    self.error = {"last_error_date": int(time.time()), "last_error_message": words}
                    self._api._notify()
                    await asyncio.sleep(self.second * (retry_after or next(pauses)))
                else:
                    self._api.updates = [each for each in self._api.updates if each is not update]
        finally:
            del self._deliveries[_queue(update)]
            self._api._notify()

    async def _post(self, session, update):
        """Give nothing if it was taken, or else the error and the seconds to wait."""
        targets = self._api.targets or [self.url]
        first = next(self._turns) % len(targets)
        headers = {"X-Telegram-Bot-Api-Secret-Token": self.secret} if self.secret else {}
        for target in targets[first:] + targets[:first]:
            if urlsplit(target).hostname != "127.0.0.1":
                continue  # Nothing leaves this machine.
            try:
                async with session.post(target, json=update, headers=headers) as response:
                    self.answers.append((target, response.status))
            except aiohttp.ClientConnectorError:
                continue
            except (aiohttp.ClientError, TimeoutError):
                self.answers.append((target, None))
                return "Read timeout expired", 0
            if 200 <= response.status < 300:
                return None
            words = f"Wrong response from the webhook: {response.status} {response.reason}"
            return words, int(response.headers.get("Retry-After", 0))
        return "Connection refused", 0


def _check(url, secret):
    """As with --local, loopback may have any port and no TLS."""
    if len(secret) > 256:
        raise bad("secret token is too long")
    if not re.fullmatch(r"[\w-]*", secret, re.ASCII):
        raise bad("secret token contains unallowed characters")
    if url.hostname != "127.0.0.1":
        if url.scheme != "https":
            raise bad("bad webhook: An HTTPS URL must be provided for webhook")
        if url.port not in (None, 80, 88, 443, 8443):
            raise bad("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")


def _queue(update):
    """Messages keep their order within a chat, but presses only for one person."""
    kind = next((key for key in update if key != "update_id"), "")
    owner = "chat" if kind in ("message", "my_chat_member") else "from"
    return kind, update.get(kind, {}).get(owner, {}).get("id")
