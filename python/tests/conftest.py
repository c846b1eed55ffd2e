import asyncio
import inspect
from pathlib import Path

import pytest

from tercet import AsyncRun, AsyncTercet, Server, Tercet

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def tercet_server():
    with Server(cwd=HERE) as server:
        yield server


class Blocking:
    """Drives the asynchronous client from a plain test, so that each test runs on both."""

    def __init__(self, target, loop):
        self._target, self._loop = target, loop

    def __getattr__(self, name):
        value = getattr(self._target, name)
        return (lambda *args, **options: self._settle(value(*args, **options))) if callable(value) else value

    def _settle(self, value):
        if inspect.isasyncgen(value):
            return self._iterate(value)
        value = self._loop.run_until_complete(value)
        return Blocking(value, self._loop) if isinstance(value, AsyncRun) else value

    def _iterate(self, items):
        while (item := self._loop.run_until_complete(anext(items, None))) is not None:
            yield item


@pytest.fixture(params=["sync", "async"])
def connect(request):
    """Takes what the clients' constructors take."""
    loop = asyncio.new_event_loop()
    closers = []

    def make(*args, **options):
        client = Tercet(*args, **options) if request.param == "sync" else Blocking(AsyncTercet(*args, **options), loop)
        closers.append(client.close if request.param == "sync" else client.aclose)
        return client

    yield make
    for close in closers:
        close()
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


@pytest.fixture
def user(connect, tercet_server):
    return lambda **claims: connect(tercet_server.url, tercet_server.token(**claims))
