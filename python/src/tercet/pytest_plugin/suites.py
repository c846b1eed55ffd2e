"""Each scenario of a YAML suite is a test. Tercet itself reads and plays them."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from .._command import tercet_command
from .trials import PROPERTY, is_enough

_MARKERS = ("llm", "tool", "slow")


def is_suite(path: Path) -> bool:
    """Other tools' YAML files are left alone."""
    text = path.read_bytes() if path.suffix.lower() in (".yaml", ".yml") else b""
    return re.search(rb"(?m)^(?:\xef\xbb\xbf)?scenarios:", text) is not None and b"say:" in text


class Suite(pytest.File):
    def __init__(self, **fields: Any) -> None:
        super().__init__(**fields)
        self._played: dict[str, Any] = {}

    def collect(self) -> Iterator["Scenario"]:
        for listed in self._ask("--list"):
            item = Scenario.from_parent(self, name=listed["name"], line=int(listed["place"].rpartition(":")[2]))
            for tag in listed["tags"]:
                if tag in _MARKERS:
                    item.add_marker(tag)
                item.extra_keyword_matches.add(tag)
            yield item

    def result_of(self, name: str) -> Any:
        """All its selected scenarios are played by one process, unless pytest-xdist has dealt them out."""
        if name not in self._played:
            selected = [item.name for item in self.session.items if item.parent is self]
            names = [name] if hasattr(self.config, "workerinput") else selected
            options = {
                flag: self.config.getoption(f"tercet_{flag}") for flag in ("repeat", "record", "replay", "concurrency")
            }
            flags = [f"--{flag}={value}" for flag, value in options.items() if value is not None]
            try:
                report = self._ask("--json", *flags, *(f"--name={each}" for each in names))
                self._played.update({scenario["name"]: scenario for scenario in report["scenarios"]})
            except pytest.Collector.CollectError as error:
                self._played.update(dict.fromkeys(names, str(error)))
        if isinstance(self._played[name], str):
            pytest.fail(self._played[name], pytrace=False)
        return self._played[name]

    def _ask(self, *flags: str) -> Any:
        folder = self.config.invocation_params.dir
        try:
            command = [*tercet_command(), "scenarios", os.path.join(".", os.path.relpath(self.path, folder)), *flags]
        except FileNotFoundError as error:
            raise self.CollectError(str(error)) from None
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False
        )
        if not done.stdout:
            raise self.CollectError(done.stderr)
        return json.loads(done.stdout)


class Scenario(pytest.Item):
    def __init__(self, *, line: int, **fields: Any) -> None:
        super().__init__(**fields)
        self._line = line

    def runtest(self) -> None:
        assert isinstance(self.parent, Suite)
        result = self.parent.result_of(self.name)
        passed, total = result["passed"], result["total"]
        given = self.config.getoption("tercet_min_success")
        min_success = 1.0 if given is None else given
        if total > 1:
            self.user_properties.append((PROPERTY, [self.nodeid, passed, total, min_success]))
        if not is_enough(passed, total, min_success):
            failures = dict.fromkeys(failure for trial in result["trials"] for failure in trial["failures"])
            pytest.fail("\n".join([f"{passed} of {total} passed.", *failures]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._line - 1, self.name
