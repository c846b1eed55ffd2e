# Written by `npm run generate`, from python/src/tercet/_async/http.py.
from collections.abc import Generator, Callable
from time import monotonic
from typing import Any

import httpx
from time import sleep
from httpx_sse import EventSource

from .._wire import back_off, encode, is_retryable, read, unreachable
from ..errors import TercetError
from ..events import Event

# The server sends a comment every 15 seconds.
_SILENCE = 45.0
# Above what the server allows by default for reading a file, transcribing a recording or running a tool.
_SLOW = 15 * 60.0


class Http:
    """Sends requests again while the server cannot be reached, and asks for a new token once if it is refused."""

    def __init__(
        self, client: httpx.Client, token: str | Callable[[bool], str | None] | None, retry_for: float
    ) -> None:
        self.client = client
        self.retry_for = retry_for
        self._token = token

    def graphql(
        self, query: str, variables: dict[str, Any], *, repeatable: bool = True, slow: bool = False
    ) -> Any:
        """The value of the operation's one field."""
        return next(iter((self.operation(query, variables, repeatable=repeatable, slow=slow)).values()))

    def create(self, query: str, fields: dict[str, Any], *, slow: bool = False) -> Any:
        """For a mutation whose input has a `requestId`."""
        try:
            return self.graphql(query, {"input": fields}, slow=slow)
        except TercetError as error:
            error.request_id = fields["requestId"]
            raise

    def operation(
        self, query: str, variables: dict[str, Any], *, repeatable: bool, slow: bool = False
    ) -> dict[str, Any]:
        headers = {"content-type": "application/json"}
        reply = self.post(
            "graphql", repeatable=repeatable, slow=slow, headers=headers, content=encode(query, variables)
        )
        return dict(reply["data"])

    def post(self, path: str, *, repeatable: bool, slow: bool, **parts: Any) -> Any:
        """A `slow` one has the server read a file or run a tool, under limits of its own."""
        timeout = httpx.Timeout(self.client.timeout.connect, read=_SLOW) if slow else self.client.timeout
        request = self.client.build_request("POST", path, timeout=timeout, **parts)
        return self._send(request, repeatable, self._read_whole)

    def events(self, run_id: str, after: int) -> Generator[Event | None, None]:
        """Those that one connection brings, or None if there will be no more. A break ends it without a word."""
        timeout = httpx.Timeout(self.client.timeout.connect, read=_SILENCE)
        request = self.client.build_request(
            "GET", f"v1/agent/runs/{run_id}/events", params={"after": after}, timeout=timeout
        )
        response: httpx.Response = self._send(request, True, self._open_stream)
        try:
            if response.status_code == httpx.codes.NO_CONTENT:
                yield None
                return
            last_id = ""
            for sent in EventSource(response).iter_sse():
                # A comment comes through as an event with no data.
                if not sent.data:
                    continue
                data = sent.json()
                # Only the stream's own failure has no id of its own.
                if sent.id == last_id:
                    raise TercetError(data["code"], data["message"])
                last_id = sent.id
                yield Event(seq=int(sent.id), type=data["type"], data=data)
        except httpx.TransportError:
            return
        finally:
            response.close()

    def _read_whole(self, request: httpx.Request) -> Any:
        return read(self.client.send(request))

    def _open_stream(self, request: httpx.Request) -> httpx.Response:
        response = self.client.send(request, stream=True)
        if not response.is_success:
            response.read()
            read(response)
        return response

    def _send(self, request: httpx.Request, repeatable: bool, attempt: Callable[[httpx.Request], Any]) -> Any:
        deadline = monotonic() + self.retry_for
        failures, refresh = 0, False
        while True:
            token = self._token(refresh) if callable(self._token) else self._token
            if token:
                request.headers["authorization"] = f"Bearer {token}"
            try:
                try:
                    return attempt(request)
                except (httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError) as cause:
                    raise unreachable(request.url) from cause
            except TercetError as error:
                refresh = not refresh and callable(self._token) and error.code == "UNAUTHENTICATED"
                if refresh:
                    continue
                if not (repeatable and is_retryable(error)) or monotonic() >= deadline:
                    raise
            sleep(back_off(failures))
            failures += 1
