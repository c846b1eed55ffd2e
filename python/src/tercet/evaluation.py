"""Runs one prompt through `tercet --eval`. It needs only the standard library."""

import json
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

from ._command import tercet_command


@dataclass
class EvalResult:
    events: list[dict[str, Any]]
    stderr: str

    def data(self, event: str) -> list[dict[str, Any]]:
        """The data of every event with this name, in order."""
        return [line["data"] for line in self.events if line["event"] == event]

    @property
    def success(self) -> bool:
        return any(end["success"] for end in self.data("end"))

    @property
    def response(self) -> str:
        return "".join(response["content"] for response in self.data("response"))

    @property
    def tools(self) -> list[str]:
        return [call["tool"] for call in self.data("tool_call")]

    @property
    def error(self) -> str:
        """Why it did not succeed."""
        return "; ".join(f"{error['code']}: {error['message']}" for error in self.data("error")) or self.stderr


def run_eval(
    prompt: str,
    working_dir: str | PathLike[str] | None = None,
    timeout: float = 120,
    approve: bool = False,
    *,
    agent: str | None = None,
    caller: Mapping[str, Any] | None = None,
) -> EvalResult:
    """Returns what happened, also when the run failed. Raises TimeoutError after `timeout` seconds."""
    fields = {
        "prompt": prompt,
        "working_dir": working_dir and str(working_dir),
        "approve": approve,
        "agent": agent,
        "caller": caller,
    }
    request = json.dumps({name: value for name, value in fields.items() if value is not None})
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*tercet_command(), "--eval"], encoding="utf-8", stdin=pipe, stdout=pipe, stderr=pipe
    ) as process:
        try:
            stdout, stderr = process.communicate(request, timeout=timeout)
        except subprocess.TimeoutExpired:
            # Asked rather than killed, Tercet closes the model's connection and stops its tools.
            process.terminate()
            stdout, _ = process.communicate()
            raise TimeoutError(f"No answer to {prompt!r} within {timeout} s. So far:\n{stdout}") from None
    # Not splitlines(), which also splits at characters that JSON leaves as they are.
    return EvalResult([json.loads(line) for line in stdout.split("\n") if line], stderr)
