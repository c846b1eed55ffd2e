# Written by `npm run generate`, from the GraphQL schema and operations.gql.
from datetime import datetime
from typing import Any, Literal

from ._model import Model


ApprovalStatus = Literal["APPROVED", "CANCELLED", "EXPIRED", "PENDING", "REJECTED"]
BusyPolicy = Literal["QUEUE", "REJECT", "REPLACE"]
DocumentScope = Literal["EVERYONE", "TENANT", "USER"]
DocumentStatus = Literal["FAILED", "INDEXING", "READY"]
MessageRole = Literal["ASSISTANT", "SYSTEM", "USER"]
Rating = Literal["DOWN", "UP"]
RunOutcome = Literal["CANCELLED", "INTERRUPT", "SUCCESS"]
RunStatus = Literal["AWAITING_APPROVAL", "AWAITING_CALLBACK", "AWAITING_CLIENT_TOOL", "CANCELLED", "COMPLETED", "FAILED", "QUEUED", "RUNNING"]
RunTrigger = Literal["DELEGATION", "MESSAGE", "SCHEDULE", "TASK"]
ScheduleStatus = Literal["ACTIVE", "DONE", "PAUSED"]
Stage = Literal["EXECUTION", "INTENT", "ORGANIZATION"]
TodoStatus = Literal["COMPLETED", "FAILED", "IN_PROGRESS", "PENDING", "UNCONFIRMED"]
ToolCallStatus = Literal["DEFERRED", "FAILED", "NOT_RUN", "OUTCOME_UNKNOWN", "PENDING", "RUNNING", "SUCCEEDED"]
UsageGroup = Literal["AGENT", "DAY", "MODEL", "TENANT", "USER"]


class CardAction(Model):
    key: str
    label: str
    url: str | None
    "Set on a link. Without it, the action is for performCardAction."


class Attachment(Model):
    "An image, a recording or a document, uploaded to POST /v1/agent/attachments."
    id: str
    name: str | None
    "The name of the file, if it came with one."
    mime_type: str
    "Told from the bytes. Every image is stored as image/jpeg."
    size: int
    "In bytes, as stored."
    url: str
    "Signed when read; short-lived."


class Card(Model):
    "UI Schema v1."
    type: str
    "For example calendar_card.v1."
    data: Any
    "{} if the tool returned null."
    text: str
    "Plain text for a client that does not know this type."
    actions: list[CardAction]
    images: list[Attachment]
    "Those in the result of an MCP tool. They arrive just after it, with CardUpdated."


class PassageDocument(Model):
    "A passage's document, as it was when the passage was found."
    id: str
    key: str
    title: str
    url: str | None
    "For an attachment it is signed when read, and short-lived."
    attached: bool
    "It is an attachment of the conversation, whose id is its id and key."


class Passage(Model):
    mark: int | None
    "In a message's sources: the n of the [n] that cites it."
    text: str
    page: int | None
    "The number of its page, slide or sheet, from 1. Null where the format has none."
    sheet: str | None
    document: PassageDocument


class ToolCall(Model):
    id: str
    name: str
    args: Any
    "The approver's, if they edited the model's."
    status: ToolCallStatus | str
    card: Card | None
    "Its result. Null until it has ended."


class Approval(Model):
    "A question about one tool call, to the user or to others."
    id: str
    run_id: str
    status: ApprovalStatus | str
    tool_name: str
    requested_by: str
    "The id of the user whose run made the call."
    editable: list[str] | None
    "The arguments that may be edited. Null if all may."
    may_stand: bool
    "Whether the decision may have standing."
    amount: float | None
    "What the call would take from a standing approval's maxAmount."
    after_untrusted: list[str]
    "The tools whose untrusted results the model had read before it made the call."
    input_schema: Any
    "JSON Schema for editedArgs."
    expires_at: datetime
    "Undecided by then, it is EXPIRED and the run goes on without the call."
    decided_by: str | None
    "A user id. Null if it expired or was cancelled."
    preview: Card
    "The change as it would be made."
    tool_call: ToolCall
    "The real call. Its run may be a descendant of the run that asks."


class Message(Model):
    "What a person sees. Its id is the messageId of the events that streamed it."
    id: str
    role: MessageRole | str
    text: str
    "Empty for a reply that only calls tools."
    truncated: bool
    "The model's length limit cut the text."
    created_at: datetime
    attachments: list[Attachment]
    sources: list[Passage]
    "The passages that the text cites, each as [mark], in the order of first mention. With no marks, those that it repeats."


class Todo(Model):
    key: str
    "Its number in the plan, from 1."
    title: str
    status: TodoStatus | str


class StageUsage(Model):
    stage: Stage | str
    model: str
    model_calls: int
    input_tokens: int | None
    "Null when the provider did not say."
    output_tokens: int | None
    cached_input_tokens: int | None
    "The part of inputTokens that the provider had cached."
    reasoning_tokens: int | None
    "The part of outputTokens that was spent on reasoning."


class RunFailure(Model):
    code: str
    "MODEL_FAILED, CONTEXT_TOO_LARGE, LIMIT_REACHED, BUDGET_EXCEEDED, AGENT_UNAVAILABLE, OUTPUT_INVALID or INTERNAL."
    message: str


class RunData(Model):
    "One user message and all that the agent does about it, pauses included."
    id: str
    session_id: str
    user_id: str
    "Whose run it is."
    tenant_id: str | None
    request_id: str | None
    agent: str
    trigger: RunTrigger | str
    status: RunStatus | str
    output: Any
    "The answer as a value that fits outputSchema, if the message had one."
    replaced: bool
    "An edit or a regenerated answer has hidden it. It is in neither Session.messages nor the model's history."
    rating: Rating | str | None
    rating_comment: str | None
    created_at: datetime
    finished_at: datetime | None
    input: Message
    "The message that started it."
    answer: Message | None
    "The final answer, once it is whole."
    todos: list[Todo]
    tool_calls: list[ToolCall]
    approvals: list[Approval]
    "Every question that it has asked, decided ones and those of its children too."
    usage: list[StageUsage]
    "One entry for each stage and model that replied, with what its children spent once they have ended."
    error: RunFailure | None
    "Set while it is FAILED."


class Session(Model):
    "A conversation. Its runs take turns, oldest first."
    id: str
    thread_id: str | None
    "The name that an AG-UI client, or useChat, gave it."
    title: str
    "The user's own, else a model's if titles is on, else the beginning of its first message."
    agent: str
    "The agent of its newest run, and of the next message unless that names another."
    has_news: bool
    "A follow-up or a scheduled run has come since the user last wrote here, or markSessionSeen."
    created_at: datetime
    updated_at: datetime
    "When it last accepted a message."


class Document(Model):
    id: str
    key: str
    title: str
    url: str | None
    scope: DocumentScope | str
    status: DocumentStatus | str
    "Of its newest version. Until that is READY, searches find the one before."
    error: str | None
    "Why it is FAILED."
    updated_at: datetime


class Schedule(Model):
    id: str
    session_id: str
    agent: str
    text: str
    cron: str | None
    at: datetime | None
    time_zone: str
    status: ScheduleStatus | str
    paused_reason: str | None
    "Set if it paused itself."
    next_at: datetime | None
    "Null unless it is ACTIVE."


class UsageRow(Model):
    "A key is null unless the report is grouped by it."
    tenant_id: str | None
    "Also null for users with no tenant."
    user_id: str | None
    "Also null for users who were erased."
    agent: str | None
    "Also null for transcriptions and embeddings."
    model: str | None
    day: str | None
    "In UTC, such as 2027-01-31."
    requests: float
    "Failed and cancelled ones too."
    estimated_requests: float
    "Those for which the provider reported no tokens."
    input_tokens: float
    output_tokens: float
    cached_input_tokens: float
    "The part of inputTokens that the provider had cached."
    audio_ms: float
    cost: float
    "By the prices at the time of each request. A model with no price counts as 0."


class AuditEntry(Model):
    id: str
    at: datetime
    actor: str | None
    "A user id. Null where a deadline or a failure did it, or the user was erased."
    action: str
    "Such as approval.approved, call.succeeded or run.cancelled."
    user_id: str | None
    "Whose run, session or account it was done to."
    tenant_id: str | None
    tool_name: str | None
    tool_call_id: str | None
    run_id: str | None


class PageInfo(Model):
    has_next_page: bool
    end_cursor: str | None
    has_previous_page: bool
    start_cursor: str | None
