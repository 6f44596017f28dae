import ssl
from functools import cache
from types import SimpleNamespace

import pytest

from tests.fakes.proxies import KINDS, another_proxy

_ONE_CONTEXT = SimpleNamespace(create_default_context=cache(ssl.create_default_context))


@pytest.fixture(autouse=True)
def certificates_are_read_once(monkeypatch):
    """aiogram would read every authority's for each adapter, which takes longer than most tests."""
    monkeypatch.setattr("aiogram.client.session.aiohttp.ssl", _ONE_CONTEXT)


@pytest.fixture(params=KINDS)
def proxy_kind(request):
    return request.param


@pytest.fixture
def proxy(proxy_kind):
    with another_proxy(proxy_kind) as proxy:
        yield proxy
