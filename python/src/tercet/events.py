import json
from dataclasses import dataclass, field
from typing import Any

from ._model import Model


class Event(Model):
    """An AG-UI event of a run. `data` has all its fields, as the server named them."""

    seq: int
    "Its position in the session's log. Pass it as `after` to go on from here."
    type: str
    data: dict[str, Any]

    @property
    def text(self) -> str:
        """The piece of an answer that it brings, if any."""
        return str(self.data["delta"]) if self.type == "TEXT_MESSAGE_CONTENT" else ""

    @property
    def waits_for(self) -> list[str]:
        """If it pauses the run: the ids of the approvals, or of the calls of the client's tools."""
        outcome = self.data["outcome"] if self.type == "RUN_FINISHED" else {}
        return [each["id"] for each in outcome.get("interrupts", [])] + list(outcome.get("pendingToolCallIds", []))


@dataclass
class SeenCall:
    name: str
    args: Any = None
    status: str = "PENDING"
    card: dict[str, Any] | None = None


@dataclass
class Transcript:
    """What a run's events have said so far, for a page that draws it as it goes."""

    status: str = "QUEUED"
    texts: dict[str, str] = field(default_factory=dict)
    "By message id. The text of a try that broke off is taken out again."
    calls: dict[str, SeenCall] = field(default_factory=dict)
    todos: list[dict[str, str]] = field(default_factory=list)
    error: dict[str, str] | None = None
    _args: dict[str, str] = field(default_factory=dict, repr=False)

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts.values())

    def add(self, event: Event) -> None:
        data = event.data
        message_id, call_id = data.get("messageId", ""), data.get("toolCallId", "")
        match event.type:
            case "RUN_STARTED":
                self.status, self.error = "RUNNING", None
            case "TEXT_MESSAGE_CONTENT":
                self.texts[message_id] = self.texts.get(message_id, "") + event.text
            case "TEXT_MESSAGE_END" if data.get("metadata", {}).get("discarded"):
                self.texts.pop(message_id, None)
            case "TOOL_CALL_START":
                self.calls[call_id] = SeenCall(data["toolCallName"])
            case "TOOL_CALL_ARGS":
                self._args[call_id] = self._args.get(call_id, "") + data["delta"]
            case "TOOL_CALL_END" if call_id in self.calls:
                self.calls[call_id].args = json.loads(self._args.pop(call_id, "{}"))
            case "TOOL_CALL_RESULT" if call_id in self.calls:
                self.calls[call_id].status = data["metadata"]["status"]
                self.calls[call_id].card = json.loads(data["content"])
            case "ACTIVITY_SNAPSHOT" if data["activityType"] == "todos":
                self.todos = data["content"]["todos"]
            case "RUN_ERROR":
                self.status, self.error = "FAILED", {"code": data["code"], "message": data["message"]}
            case "RUN_FINISHED":
                success = "AWAITING_CLIENT_TOOL" if event.waits_for else "COMPLETED"
                statuses = {"interrupt": "AWAITING_APPROVAL", "cancelled": "CANCELLED"}
                self.status = statuses.get(data["outcome"]["type"], success)
