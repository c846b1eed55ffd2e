import json
import socket
from pathlib import Path

import httpx
import pytest

from tercet import Event, TercetError, Transcript

RECORDED = json.loads((Path(__file__).parents[2] / "test/fixtures/recorded-runs.json").read_text())


class Unreliable(httpx.BaseTransport, httpx.AsyncBaseTransport):
    """Reaches the real server, but loses each mutation's first reply, and cuts each stream short."""

    def __init__(self):
        self.server = httpx.HTTPTransport()
        self.mutations = []
        self.streams = 0

    def handle_request(self, request):
        body = request.read()
        response = self.server.handle_request(
            httpx.Request(request.method, request.url, headers=request.headers, content=body)
        )
        if response.headers.get("content-type") == "text/event-stream":
            return httpx.Response(
                200, headers={"content-type": "text/event-stream"}, content=self.beginning_of(response)
            )
        content = response.read()
        if b"mutation " in body:
            self.mutations.append(body)
            if self.mutations.count(body) == 1:
                raise httpx.ReadError("The reply was lost.")
        return httpx.Response(response.status_code, content=content)

    async def handle_async_request(self, request):
        return self.handle_request(request)

    def beginning_of(self, response):
        text = b""
        for chunk in response.iter_bytes():
            text += chunk
            if b"\n\n" in text:
                break
        response.close()
        self.streams += 1
        whole = 0 if self.streams % 6 == 0 else 2
        return (
            b"".join(frame + b"\n\n" for frame in text.split(b"\n\n")[:-1][:whole]) + b'id: 999\ndata: {"type": "TEXT_'
        )


def test_acts_once_and_misses_no_event_though_replies_are_lost_and_streams_cut(connect, tercet_server):
    token, network = tercet_server.token(), Unreliable()
    alice, direct = connect(tercet_server.url, token, transport=network), connect(tercet_server.url, token)

    run = alice.send("Book")
    events = [*run.events(), *run.approve().events()]

    assert len(network.mutations) == 4
    assert (len(list(direct.sessions())), [call.status for call in run.tool_calls]) == (1, ["SUCCEEDED"])
    assert events == list(direct.run(run.id).events())
    network.streams = -1
    assert events == list(alice.run(run.id).events())


def test_gives_up_with_the_code_network(connect):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(TercetError, match="NETWORK") as failure:
            connect(f"http://127.0.0.1:{unused.getsockname()[1]}", retry_for=0.3).send("Hello")

    assert failure.value.request_id


@pytest.mark.parametrize("recorded", RECORDED, ids=lambda recorded: recorded["name"])
def test_makes_of_recorded_events_what_the_typescript_client_does(recorded):
    transcript = Transcript()
    for event in recorded["events"]:
        transcript.add(Event(seq=event["seq"], type=event["agui"]["type"], data=event["agui"]))

    assert {
        "status": transcript.status,
        "texts": list(transcript.texts.values()),
        "calls": [{"name": call.name, "args": call.args, "status": call.status} for call in transcript.calls.values()],
        "todos": [todo["status"] for todo in transcript.todos],
        "error": transcript.error and transcript.error["code"],
    } == recorded["stored"]
