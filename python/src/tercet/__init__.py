"""A client for Tercet, and the means to evaluate its agents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import RunError, TercetError
from .evaluation import EvalResult, run_eval

if TYPE_CHECKING:
    from ._async.client import AsyncTercet
    from ._async.run import AsyncRun
    from ._models_generated import (
        Approval,
        Attachment,
        AuditEntry,
        Card,
        Document,
        Message,
        Passage,
        RunData,
        Schedule,
        Session,
        ToolCall,
        UsageRow,
    )
    from ._sync.client_generated import Tercet
    from ._sync.run_generated import Run
    from .events import Event, Transcript
    from .server import Server

__all__ = [
    "Approval",
    "AsyncRun",
    "AsyncTercet",
    "Attachment",
    "AuditEntry",
    "Card",
    "Document",
    "EvalResult",
    "Event",
    "Message",
    "Passage",
    "Run",
    "RunData",
    "RunError",
    "Schedule",
    "Server",
    "Session",
    "Tercet",
    "TercetError",
    "ToolCall",
    "Transcript",
    "UsageRow",
    "run_eval",
]

_MODULES = ["_models_generated", "events", "_sync.client_generated", "_async.client", "server"]


def __getattr__(name: str) -> Any:
    """The clients load only when wanted: pytest imports this at each start, and `run_eval` needs none of them."""
    for module in _MODULES if name in __all__ else []:
        if hasattr(found := import_module(f".{module}", __name__), name):
            return getattr(found, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
