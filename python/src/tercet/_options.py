from collections.abc import Mapping, Sequence
from typing import Any, TypedDict
from uuid import uuid4

from pydantic.alias_generators import to_camel

from ._models_generated import Attachment, BusyPolicy
from ._wire import given


class SendOptions(TypedDict, total=False):
    """The fields of the API's `StartRunInput`."""

    session_id: str | None
    agent: str | None
    attachments: Sequence[Attachment | str]
    "Uploads, or their ids."
    time_zone: str | None
    locale: str | None
    context: Any
    request_id: str | None
    "Give your own to make a message safe to send again from another process."
    when_busy: BusyPolicy
    client_tools: Sequence[Mapping[str, Any]]
    replace_run_id: str | None


def start_input(text: str, output_schema: object, options: SendOptions) -> dict[str, Any]:
    unknown = sorted(set(options) - set(SendOptions.__annotations__))
    if unknown:
        raise TypeError(f"send() got an unexpected keyword argument {unknown[0]!r}")
    fields = {to_camel(name): value for name, value in options.items() if name != "attachments"}
    fields["attachmentIds"] = [each if isinstance(each, str) else each.id for each in options.get("attachments", [])]
    fields["requestId"] = options.get("request_id") or str(uuid4())
    return given(text=text, outputSchema=output_schema, **fields)
