# Written by `npm run generate`, from python/src/tercet/_async/run.py.
from collections.abc import Iterator, Mapping
from contextlib import closing
from time import monotonic
from typing import Any, Generic, cast

from time import sleep
from pydantic import BaseModel
from pydantic_core import to_json
from typing_extensions import Self, TypeVar

from .. import _operations_generated as operations
from .._models_generated import Approval, Passage, Rating, RunData, RunFailure, ToolCall
from .._wire import AT_WORK, ENDED, back_off, given, not_found
from ..errors import RunError, TercetError
from ..events import Event
from .http_generated import Http

Output = TypeVar("Output", default=Any)

_FIRST_POLL = 0.05
_LONGEST_POLL = 1.0


class Run(Generic[Output]):
    """A message and what the agent does about it, as last read. Each method brings it up to date."""

    def __init__(self, http: Http, data: Any, output: type[BaseModel] | None = None) -> None:
        self.data = RunData.model_validate(data)
        self._http = http
        self._output = output
        self._last: Event | None = None
        # A decision's own reply may hold the next question, which nobody has looked at.
        self._read = self.approvals

    def __repr__(self) -> str:
        return f"<Run {self.id} {self.status}>"

    @property
    def id(self) -> str:
        return self.data.id

    @property
    def session_id(self) -> str:
        return self.data.session_id

    @property
    def status(self) -> str:
        return self.data.status

    @property
    def answer(self) -> str | None:
        return self.data.answer.text if self.data.answer else None

    @property
    def sources(self) -> list[Passage]:
        return self.data.answer.sources if self.data.answer else []

    @property
    def approvals(self) -> list[Approval]:
        """Those that wait for a decision."""
        return [approval for approval in self.data.approvals if approval.status == "PENDING"]

    @property
    def tool_calls(self) -> list[ToolCall]:
        return self.data.tool_calls

    @property
    def error(self) -> RunFailure | None:
        return self.data.error

    @property
    def output(self) -> Output:
        """The answer as the `output` that was asked for. Raises `RunError` if there is none."""
        if self.error:
            raise RunError(self.error.code, self.error.message)
        if self.data.output is None:
            raise RunError(
                self.status, "The run has no output. Send it with `output`, and wait until it has completed."
            )
        # As JSON, or a strict model would refuse a date that is written as text.
        return cast(
            Output, self._output.model_validate_json(to_json(self.data.output)) if self._output else self.data.output
        )

    def refresh(self) -> Self:
        self._change(operations.GET_RUN, {"id": self.id})
        self._read = self.approvals
        return self

    def wait(self, timeout: float | None = None) -> Self:
        """Until it has ended or waits for you. After `timeout` seconds: `TimeoutError`, and the run goes on."""
        deadline = float("inf") if timeout is None else monotonic() + timeout
        pause = _FIRST_POLL
        while True:
            run = self._http.graphql(operations.RUN_STATUS, {"id": self.id})
            if not (run and run["status"] in AT_WORK) and (self.refresh()).status not in AT_WORK:
                return self
            if monotonic() >= deadline:
                raise TimeoutError(f"The run {self.id} is still at work after {timeout} s.")
            sleep(min(pause, max(deadline - monotonic(), 0)))
            pause = min(pause * 1.5, _LONGEST_POLL)

    def events(self, after: int | None = None) -> Iterator[Event]:
        """Each event once, through any break, until the run has ended or waits for you. The next call goes on."""
        if after is not None:
            self._last = self._event_at(after)
        failures = 0
        while not self._is_paused_here():
            had_ended = self.status in ENDED
            before = self._last
            with closing(self._http.events(self.id, before.seq if before else 0)) as stream:
                for event in stream:
                    if event is None:
                        self.refresh()
                        return
                    if event.waits_for:
                        self.refresh()
                    self._last = event
                    yield event
                    if event.waits_for and self._is_paused_here():
                        return
            # A stream that ends may have been cut, so only one that has nothing after the run's end is the last.
            saw_end = before and before.type in ("RUN_FINISHED", "RUN_ERROR") and not before.waits_for
            if (self.refresh()).status in ENDED and had_ended and saw_end and self._last is before:
                return
            failures = 0 if self._last is not before else failures + 1
            if failures > 0:
                sleep(back_off(failures))

    def approve(
        self,
        approval: Approval | None = None,
        *,
        edited_args: Mapping[str, Any] | None = None,
        standing: Mapping[str, Any] | None = None,
    ) -> Self:
        """Approves one, or all of `approvals`. It never approves what this object has not read, so a repeat is safe."""
        if (edited_args is not None or standing is not None) and not approval and len(self.approvals) > 1:
            raise ValueError("The run asks about several calls. Name the approval that this is for.")
        return self._decide(approval, given(approve=True, editedArgs=edited_args, standing=standing))

    def reject(self, reason: str | None = None, *, approval: Approval | None = None) -> Self:
        return self._decide(approval, given(approve=False, reason=reason))

    def answer_tool(self, call: ToolCall, result: Any = None, *, error: str | None = None) -> Self:
        """Gives the result of one of your `client_tools`."""
        answers = [given(toolCallId=call.id, result=result, error=error)]
        return self._change(operations.ANSWER_CLIENT_TOOLS, {"input": {"runId": self.id, "answers": answers}})

    def cancel(self) -> Self:
        return self._change(operations.CANCEL_RUN, {"id": self.id})

    def retry(self) -> Self:
        """Goes on with a failed run, from its stored results."""
        return self._change(operations.RETRY_RUN, {"id": self.id}, repeatable=False)

    def rate(self, rating: Rating | None, comment: str | None = None) -> Self:
        return self._change(operations.RATE_RUN, {"id": self.id, "rating": rating, "comment": comment})

    def regenerate(self) -> "Run[Output]":
        """The run that takes this one's place. Nothing that had an effect runs again."""
        return Run(self._http, self._http.graphql(operations.REGENERATE, {"id": self.id}), self._output)

    def _decide(self, approval: Approval | None, verdict: dict[str, Any]) -> Self:
        asked = [each for each in self.approvals if any(each.id == read.id for read in self._read)]
        decisions = [{"approvalId": each.id, **verdict} for each in ([approval] if approval else asked)]
        if not decisions:
            raise TercetError(
                "CONFLICT", f"The run is {self.status}, and no question that you have read is open. Call wait() first."
            )
        return self._change(operations.RESUME_RUN, {"input": {"runId": self.id, "decisions": decisions}})

    def _event_at(self, seq: int) -> Event:
        """The event itself where it may be the pause that the run is in. Otherwise only its place matters."""
        failures = 0
        while seq > 0 and (self.refresh()).status not in (*AT_WORK, *ENDED):
            with closing(self._http.events(self.id, seq - 1)) as stream:
                for event in stream:
                    return event if event and event.seq == seq else Event(seq=seq, type="", data={})
            failures += 1
            sleep(back_off(failures))
        return Event(seq=seq, type="", data={})

    def _is_paused_here(self) -> bool:
        """A replay passes pauses that are long over."""
        asked = self._last.waits_for if self._last else []
        if not asked or (self.refresh()).status in AT_WORK:
            return False
        calls = self.tool_calls if self.status == "AWAITING_CLIENT_TOOL" else []
        waiting: list[Approval | ToolCall] = [*self.approvals, *calls]
        return any(each.id in asked and each.status == "PENDING" for each in waiting)

    def _change(self, operation: str, variables: dict[str, Any], repeatable: bool = True) -> Self:
        data = self._http.graphql(operation, variables, repeatable=repeatable)
        if data is None:
            raise not_found("run", self.id)
        self.data = RunData.model_validate(data)
        return self
