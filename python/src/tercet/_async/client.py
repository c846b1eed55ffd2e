from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, overload
from uuid import uuid4

import httpx
from pydantic import BaseModel
from typing_extensions import Self, Unpack

from .. import _operations_generated as operations
from .._models_generated import (
    Approval,
    Attachment,
    AuditEntry,
    Card,
    Document,
    DocumentScope,
    Message,
    PageInfo,
    Passage,
    Rating,
    RunData,
    RunStatus,
    RunTrigger,
    Schedule,
    Session,
    ToolCall,
    UsageGroup,
    UsageRow,
)
from .._options import SendOptions, start_input
from .._wire import given, instant, not_found
from .http import AsyncHttp
from .run import AsyncRun

Parsed = TypeVar("Parsed", bound=BaseModel)


class AsyncTercet:
    """One user's access to a Tercet server. Every refusal is a `TercetError`.

    `token` may be a function, which is asked before each request, with `True` after the server refused its last one.
    A request that is safe to repeat is sent again for `retry_for` seconds while the server cannot be reached.
    Other keywords, such as `verify` or `transport`, go to httpx.
    """

    def __init__(
        self,
        url: str,
        token: str | Callable[[bool], str | None] | None = None,
        *,
        retry_for: float = 30,
        timeout: float = 15,
        **options: Any,
    ) -> None:
        if not url.startswith(("http://", "https://")):
            raise ValueError(f"url must begin with http:// or https://, but is {url!r}.")
        self._http = AsyncHttp(httpx.AsyncClient(base_url=url, timeout=timeout, **options), token, retry_for)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._http.client.aclose()

    @overload
    async def send(self, text: str, *, output: type[Parsed], **options: Unpack[SendOptions]) -> AsyncRun[Parsed]: ...

    @overload
    async def send(
        self, text: str, *, output: Mapping[str, Any] | None = None, **options: Unpack[SendOptions]
    ) -> AsyncRun[Any]: ...

    async def send(
        self, text: str, *, output: type[BaseModel] | Mapping[str, Any] | None = None, **options: Unpack[SendOptions]
    ) -> AsyncRun[Any]:
        """Returns once the message is stored. However often it has to be sent, it starts one run.

        `output` is a pydantic model, or a JSON Schema, which the answer will fit.
        """
        model = output if isinstance(output, type) else None
        fields = start_input(text, model.model_json_schema() if model else output, options)
        data = await self._http.create(operations.START_RUN, fields, slow=bool(fields.get("attachmentIds")))
        return AsyncRun(self._http, data, model)

    async def run(self, run_id: str, *, output: type[BaseModel] | None = None) -> AsyncRun[Any]:
        data = await self._http.graphql(operations.GET_RUN, {"id": run_id})
        if data is None:
            raise not_found("run", run_id)
        return AsyncRun(self._http, data, output)

    async def upload(self, file: str | PathLike[str] | bytes | BinaryIO, name: str | None = None) -> Attachment:
        """Stores an image, a recording or a document: a path, its bytes, or an open file."""
        content, own_name = _read(file)
        files = {"file": (name or own_name, content)}
        return Attachment.model_validate(
            await self._http.post("v1/agent/attachments", repeatable=True, slow=True, files=files)
        )

    async def press(self, call: ToolCall, key: str) -> Card:
        """Presses a button on a call's card."""
        return Card.model_validate(
            await self._http.graphql(operations.PERFORM_CARD_ACTION, {"id": call.id, "key": key}, slow=True)
        )

    def approvals_to_decide(self) -> AsyncIterator[Approval]:
        """What others have asked this user to approve, oldest first."""
        return self._pages(Approval, operations.APPROVALS_TO_DECIDE)

    async def decide(
        self,
        approval_id: str,
        *,
        approve: bool,
        edited_args: Mapping[str, Any] | None = None,
        reason: str | None = None,
    ) -> Approval:
        decision = given(approvalId=approval_id, approve=approve, editedArgs=edited_args, reason=reason)
        return Approval.model_validate(await self._http.graphql(operations.DECIDE_APPROVAL, {"input": decision}))

    def sessions(self) -> AsyncIterator[Session]:
        """The most recently active first."""
        return self._pages(Session, operations.SESSIONS)

    async def messages(self, session_id: str) -> AsyncIterator[Message]:
        """Newest first."""
        before = None
        while True:
            session = await self._http.graphql(operations.MESSAGES, {"id": session_id, "before": before})
            if session is None:
                raise not_found("session", session_id)
            for node in reversed(session["messages"]["nodes"]):
                yield Message.model_validate(node)
            info = PageInfo.model_validate(session["messages"]["pageInfo"])
            if not info.has_previous_page:
                return
            before = info.start_cursor

    async def delete_session(self, session_id: str) -> None:
        await self._http.graphql(operations.DELETE_SESSION, {"id": session_id})

    async def put_document(
        self,
        key: str,
        content: str | Attachment,
        *,
        title: str | None = None,
        url: str | None = None,
        scope: DocumentScope = "USER",
    ) -> Document:
        """Adds text or an upload to the knowledge base, in place of any with that key. It is found once READY."""
        source = {"text": content} if isinstance(content, str) else {"attachmentId": content.id}
        fields = given(key=key, title=title, url=url, scope=scope, **source)
        return Document.model_validate(await self._http.graphql(operations.PUT_DOCUMENT, {"input": fields}, slow=True))

    async def document(self, document_id: str) -> Document:
        data = await self._http.graphql(operations.GET_DOCUMENT, {"id": document_id})
        if data is None:
            raise not_found("document", document_id)
        return Document.model_validate(data)

    def documents(self) -> AsyncIterator[Document]:
        return self._pages(Document, operations.DOCUMENTS)

    async def delete_document(self, document_id: str) -> None:
        await self._http.graphql(operations.DELETE_DOCUMENT, {"id": document_id})

    async def search_knowledge(self, query: str, first: int = 5) -> list[Passage]:
        return await self._list(Passage, operations.SEARCH_KNOWLEDGE, {"query": query, "first": first})

    async def create_schedule(
        self,
        text: str,
        *,
        cron: str | None = None,
        at: datetime | None = None,
        time_zone: str | None = None,
        agent: str | None = None,
        session_id: str | None = None,
        request_id: str | None = None,
    ) -> Schedule:
        """However often it has to be sent, it makes one. The zone defaults to the session's, then UTC."""
        fields = given(text=text, cron=cron, at=instant(at), timeZone=time_zone, agent=agent, sessionId=session_id)
        fields["requestId"] = request_id or str(uuid4())
        return Schedule.model_validate(await self._http.create(operations.CREATE_SCHEDULE, fields))

    async def schedules(self) -> list[Schedule]:
        return await self._list(Schedule, operations.SCHEDULES, {})

    async def pause_schedule(self, schedule_id: str) -> Schedule:
        return Schedule.model_validate(await self._http.graphql(operations.PAUSE_SCHEDULE, {"id": schedule_id}))

    async def resume_schedule(self, schedule_id: str) -> Schedule:
        return Schedule.model_validate(await self._http.graphql(operations.RESUME_SCHEDULE, {"id": schedule_id}))

    async def delete_schedule(self, schedule_id: str) -> None:
        await self._http.graphql(operations.DELETE_SCHEDULE, {"id": schedule_id})

    def admin_runs(
        self,
        *,
        statuses: Iterable[RunStatus] = (),
        triggers: Iterable[RunTrigger] = (),
        rating: Rating | None = None,
        user_id: str | None = None,
        tenant_id: str | None = None,
        agent: str | None = None,
        since: datetime | None = None,
        before: datetime | None = None,
    ) -> AsyncIterator[RunData]:
        """For admins: all the runs that match, newest first. A page is read when it is reached."""
        fields = given(
            statuses=list(statuses),
            triggers=list(triggers),
            rating=rating,
            userId=user_id,
            tenantId=tenant_id,
            agent=agent,
        )
        return self._pages(
            RunData, operations.ADMIN_RUNS, filter={**fields, "from": instant(since), "to": instant(before)}
        )

    async def usage(
        self, *, group_by: Iterable[UsageGroup] = (), since: datetime | None = None, before: datetime | None = None
    ) -> list[UsageRow]:
        """For admins: what was spent."""
        return await self._list(
            UsageRow, operations.USAGE, {"groupBy": list(group_by), "from": instant(since), "to": instant(before)}
        )

    def audit_log(self) -> AsyncIterator[AuditEntry]:
        """For admins, newest first."""
        return self._pages(AuditEntry, operations.AUDIT_LOG)

    async def scenario_of(self, run_id: str) -> str:
        """For admins: the run as a scenario in YAML. It holds a user's data."""
        return str(await self._http.graphql(operations.ADMIN_SCENARIO, {"id": run_id}, slow=True))

    async def graphql(self, query: str, variables: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The `data` of any operation. It is sent once."""
        return await self._http.operation(query, dict(variables or {}), repeatable=False)

    async def _list(self, model: type[Parsed], operation: str, variables: dict[str, Any]) -> list[Parsed]:
        return [model.model_validate(each) for each in await self._http.graphql(operation, variables)]

    async def _pages(self, model: type[Parsed], operation: str, **variables: Any) -> AsyncIterator[Parsed]:
        after = None
        while True:
            page = await self._http.graphql(operation, {**variables, "after": after})
            for node in page["nodes"]:
                yield model.model_validate(node)
            info = PageInfo.model_validate(page["pageInfo"])
            if not info.has_next_page:
                return
            after = info.end_cursor


def _read(file: str | PathLike[str] | bytes | BinaryIO) -> tuple[bytes, str]:
    """Whole, since it may have to be sent again."""
    if isinstance(file, bytes):
        return file, "upload"
    if isinstance(file, str | PathLike):
        return Path(file).read_bytes(), Path(file).name
    return file.read(), Path(str(getattr(file, "name", "upload"))).name
