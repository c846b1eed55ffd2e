import pickle
import time
from datetime import date, datetime, timedelta
from uuid import uuid4

import pytest
from pydantic import BaseModel, ConfigDict

from tercet import RunError, TercetError, Transcript


def titles(client):
    query = '{ calendarEvents(from: "2031-01-01T00:00:00Z", to: "2031-02-01T00:00:00Z") { title } }'
    return sorted(event["title"] for event in client.graphql(query)["calendarEvents"])


def until(condition):
    deadline = time.monotonic() + 40
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


def refusal_of(action):
    with pytest.raises(TercetError) as raised:
        action()
    return raised.value


def test_takes_a_run_through_an_approval(user):
    alice = user()
    run = alice.send("Book", time_zone="Asia/Seoul").wait()
    assert (run.status, run.approvals[0].tool_name, titles(alice)) == ("AWAITING_APPROVAL", "create_calendar_event", [])

    run.approve(edited_args={**run.approvals[0].tool_call.args, "title": "Supper"}).wait()

    assert (run.status, run.answer, titles(alice)) == ("COMPLETED", "It is booked.", ["Supper"])
    assert run.regenerate().wait().answer == "It is booked."
    assert alice.press(run.tool_calls[0], "undo").data["state"] == "undone"


def test_streams_to_each_pause_and_never_approves_what_it_has_not_read(user):
    alice = user()
    run = alice.send("Book twice")
    assert refusal_of(run.approve).code == "CONFLICT"
    events = list(run.events())
    assert (run.status, list(run.events())) == ("AWAITING_APPROVAL", [])

    assert list(alice.run(run.id).events(after=events[-1].seq)) == []

    stale = alice.run(run.id)
    events += run.approve().events()
    stale.approve()
    assert refusal_of(stale.approve).code == "CONFLICT"
    assert (run.refresh().status, titles(alice)) == ("AWAITING_APPROVAL", ["Lunch"])
    events += run.reject("No tea").events()

    transcript = Transcript()
    for event in events:
        transcript.add(event)
    assert (transcript.status, transcript.text) == (run.status, run.answer) == ("COMPLETED", "Both are booked.")
    assert [call.status for call in transcript.calls.values()] == ["SUCCEEDED", "NOT_RUN"]
    assert list(alice.run(run.id).events()) == events
    assert list(alice.run(run.id).events(after=events[-3].seq)) == events[-2:]


def test_goes_on_streaming_after_a_decision_inside_the_loop(user):
    run = user().send("Book")
    text = ""
    for event in run.events():
        text += event.text
        if event.waits_for:
            run.approve()

    assert text == "It is booked."


def test_answers_a_client_tool(user):
    run = user().send("Where", client_tools=[{"name": "locate", "description": "Finds the user."}]).wait()

    assert run.answer_tool(run.tool_calls[0], "Porto").wait().answer == "In Porto."


def test_lets_a_manager_decide(user):
    tenant = str(uuid4())
    alice, maria = user(tenant=tenant), user(tenant=tenant, roles=["manager"])
    run = alice.send("Refund").wait()

    [asked] = maria.approvals_to_decide()
    assert refusal_of(lambda: alice.decide(asked.id, approve=True)).code == "FORBIDDEN"
    assert maria.decide(asked.id, approve=True).status == "APPROVED"
    until(lambda: run.refresh().tool_calls[0].status == "SUCCEEDED")


class Line(BaseModel):
    cents: int


class Invoice(BaseModel):
    model_config = ConfigDict(strict=True)
    number: str
    due: date
    lines: list[Line]
    note: str | None = None


def test_returns_output_as_a_model_or_says_why_not(user):
    alice = user()

    assert alice.send("Invoice", output=Invoice).wait().output == Invoice(
        number="A-7", due=date(2031, 2, 1), lines=[Line(cents=250)]
    )
    with pytest.raises(RunError, match="OUTPUT_INVALID"):
        _ = alice.send("Hello", output=Invoice).wait().output


def test_uploads_and_keeps_documents(user, tmp_path):
    alice = user()
    path = tmp_path / "메모.txt"
    path.write_text("The code word is marmalade.")

    run = alice.send("Quote it", attachments=[alice.upload(path)]).wait()
    with path.open("rb") as file:
        document = alice.put_document("note", alice.upload(file))
    until(lambda: alice.document(document.id).status == "READY")

    assert [source.document.title for source in run.sources] == ["메모.txt"]
    assert [passage.document.key for passage in alice.search_knowledge("marmalade")] == ["note"]
    alice.delete_document(document.id)
    assert list(alice.documents()) == []
    assert refusal_of(lambda: alice.upload(b"\x00\x01\x02", "a.bin")).code == "UNSUPPORTED_MEDIA"


def test_keeps_schedules(user):
    alice = user()
    at = datetime.now().replace(microsecond=0) + timedelta(days=1)
    once = alice.create_schedule("Remind me", at=at)

    assert once.next_at == at.astimezone()
    assert [alice.pause_schedule(once.id).status, alice.resume_schedule(once.id).status] == ["PAUSED", "ACTIVE"]
    alice.delete_schedule(once.id)
    assert alice.schedules() == []
    assert refusal_of(lambda: alice.create_schedule("Never", cron="often")).code == "BAD_USER_INPUT"


def test_pages_for_admins_and_through_a_conversation(user):
    tenant = str(uuid4())
    alice, admin = user(tenant=tenant), user(tenant=tenant, admin=True)
    runs = [alice.send("Hello 0").wait()]
    runs += [alice.send(f"Hello {at}", session_id=runs[0].session_id).wait() for at in range(1, 26)]
    runs[3].rate("DOWN", "Curt")

    assert [run.id for run in admin.admin_runs(statuses=["COMPLETED"])] == [run.id for run in reversed(runs)]
    [bad] = admin.admin_runs(rating="DOWN", since=datetime.now() - timedelta(hours=1))
    assert "Curt" in admin.scenario_of(bad.id)
    assert [entry.action for entry in admin.audit_log()] == ["run.exported"]
    assert [(row.model, row.requests) for row in admin.usage(group_by=["MODEL"])] == [("scripted", 26)]
    assert [each.text for each in alice.messages(runs[0].session_id)][1::2] == [
        f"Hello {at}" for at in range(25, -1, -1)
    ]
    assert refusal_of(lambda: list(alice.admin_runs())).code == "FORBIDDEN"
    alice.delete_session(next(alice.sessions()).id)
    assert refusal_of(runs[0].wait).code == "NOT_FOUND"


def test_times_out_cancels_and_retries(user):
    alice = user()
    hanging = alice.send("Hang")
    with pytest.raises(TimeoutError):
        hanging.wait(timeout=0.2)
    assert hanging.cancel().status == "CANCELLED"

    failed = alice.send(f"Fail once {uuid4()}")
    assert list(failed.events())[-1].type == "RUN_ERROR"
    assert failed.error.code == "MODEL_FAILED"
    assert "".join(event.text for event in failed.retry().events()) == "It works now."


def test_raises_the_servers_code_and_asks_once_for_a_new_token(connect, tercet_server):
    asked = []
    fresh = tercet_server.token()
    renewing = connect(tercet_server.url, lambda refresh: asked.append(refresh) or (fresh if refresh else "expired"))

    assert renewing.send("Hello").status
    assert asked == [False, True]
    error = refusal_of(lambda: connect(tercet_server.url, lambda _: "expired").send("Hello"))
    assert pickle.loads(pickle.dumps(error)).code == "UNAUTHENTICATED"
    assert refusal_of(lambda: renewing.send(" ")).code == "BAD_USER_INPUT"
    assert refusal_of(lambda: renewing.run(str(uuid4()))).code == "NOT_FOUND"
    with pytest.raises(TypeError, match="timezone"):
        renewing.send("Hello", timezone="UTC")
