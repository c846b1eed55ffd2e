"""What the two clients share that does no I/O."""

import random
from datetime import datetime
from typing import Any

import httpx
from pydantic_core import to_json

from .errors import TercetError

ENDED = ("COMPLETED", "FAILED", "CANCELLED")
AT_WORK = ("QUEUED", "RUNNING")

_FIRST_WAIT = 0.2
_LONGEST_WAIT = 5.0
_CODES_OF_PROXIES = {401: "UNAUTHENTICATED", 413: "TOO_LARGE", 429: "RATE_LIMITED"}


def back_off(failures: int) -> float:
    """Longer after each failure, and by chance, so that a restarted server is not met by everyone at once."""
    return min(_FIRST_WAIT * 2.0 ** min(failures, 10), _LONGEST_WAIT) * random.uniform(0.5, 1)


def is_retryable(error: TercetError) -> bool:
    return error.code in ("NETWORK", "UNAVAILABLE")


def unreachable(url: object) -> TercetError:
    return TercetError("NETWORK", f"Tercet did not answer at {url}.")


def not_found(what: str, its_id: str) -> TercetError:
    return TercetError("NOT_FOUND", f'There is no {what} with the id "{its_id}".')


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def instant(time: datetime | None) -> datetime | None:
    """A naive time is taken to be on this machine's clock, as `datetime` itself takes it."""
    return time.astimezone() if time else None


def encode(query: str, variables: dict[str, Any]) -> bytes:
    return to_json({"query": query, "variables": variables}, inf_nan_mode="null")


def read(response: httpx.Response) -> Any:
    """The body of a reply from GraphQL or REST. Raises the refusal that it holds."""
    try:
        reply = response.json()
    except ValueError:
        reply = None
    fields = reply if isinstance(reply, dict) else {}
    if fields.get("errors"):
        error = fields["errors"][0]
        more = error.get("extensions", {})
        raise TercetError(more.get("code", "INTERNAL"), error["message"], more.get("retryAfterSeconds"))
    if fields and response.is_success:
        return fields

    status = response.status_code
    wait = response.headers.get("retry-after", "")
    raise TercetError(
        fields.get("code") or ("UNAVAILABLE" if 502 <= status <= 504 else _CODES_OF_PROXIES.get(status, "INTERNAL")),
        fields.get("detail") or f"{response.url} answered {status}, but not as Tercet does.",
        int(wait) if wait.isdigit() else None,
    )
