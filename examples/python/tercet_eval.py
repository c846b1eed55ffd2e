"""Runs one prompt through `tercet --eval`. It needs only the standard library."""

import json
import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path


def tercet_command():
    """EVAL_COMMAND, such as "npx tercet", or else the build of this repository."""
    given = os.environ.get("EVAL_COMMAND")
    return shlex.split(given) if given else ["node", str(Path(__file__).resolve().parents[2] / "dist" / "cli.js")]


@dataclass
class EvalResult:
    events: list
    stderr: str

    def data(self, event):
        """The data of every event with this name, in order."""
        return [line["data"] for line in self.events if line["event"] == event]

    @property
    def success(self):
        return any(end["success"] for end in self.data("end"))

    @property
    def response(self):
        return "".join(response["content"] for response in self.data("response"))

    @property
    def tools(self):
        return [call["tool"] for call in self.data("tool_call")]

    @property
    def error(self):
        """Why it did not succeed."""
        return "; ".join(f"{error['code']}: {error['message']}" for error in self.data("error")) or self.stderr


def run_eval(prompt, working_dir=None, timeout=120, approve=False):
    """Returns what happened, also when the run failed. Raises TimeoutError after `timeout` seconds."""
    request = {"prompt": prompt, "working_dir": working_dir and str(working_dir), "approve": approve}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*tercet_command(), "--eval"], encoding="utf-8", **pipes) as process:
        try:
            stdout, stderr = process.communicate(json.dumps(request), timeout=timeout)
        except subprocess.TimeoutExpired:
            # Asked rather than killed, Tercet closes the model's connection and stops its tools.
            process.terminate()
            stdout, _ = process.communicate()
            raise TimeoutError(f"No answer to {prompt!r} within {timeout} s. So far:\n{stdout}") from None
    return EvalResult([json.loads(line) for line in stdout.splitlines()], stderr)
