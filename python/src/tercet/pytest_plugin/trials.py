"""A model does not answer the same way twice, so a test may run several times and pass at a rate."""

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

import pytest

# On a report, where it also reaches the controller of pytest-xdist.
PROPERTY = "tercet_trials"
_PARAMETER = "tercet_trial"


def rate(text: str) -> float:
    value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    if not 0 <= value <= 1:
        raise ValueError(text)
    return value


def is_enough(passed: int, total: int, min_success: float) -> bool:
    return passed / total >= min_success - 1e-9


@dataclass
class _Tally:
    min_success: float
    passed: int = 0
    total: int = 0


def _terms(node: pytest.Item) -> tuple[int, float]:
    marker = node.get_closest_marker("trials")
    count, min_success = _read_marker(*marker.args, **marker.kwargs) if marker else (1, 1.0)
    if marker or node.get_closest_marker("llm"):
        count = node.config.getoption("tercet_repeat") or count
    given = node.config.getoption("tercet_min_success")
    return count, min_success if given is None else given


def _read_marker(count: int, min_success: float = 1.0) -> tuple[int, float]:
    if count < 1 or not 0 <= min_success <= 1:
        raise ValueError("trials takes a count of 1 or more, and a min_success from 0 to 1.")
    return count, min_success


class Trials:
    """Each trial is a test of its own, with fresh fixtures. A failure is expected while the rate can still be met."""

    def __init__(self) -> None:
        self._failures: Counter[str] = Counter()
        self._tallies: dict[str, _Tally] = {}

    @pytest.hookimpl(trylast=True)
    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        count, _ = _terms(metafunc.definition)
        if count > 1:
            metafunc.fixturenames.append(_PARAMETER)
            metafunc.parametrize(_PARAMETER, range(1, count + 1), indirect=True, ids=lambda number: f"trial{number}")

    @pytest.fixture(name=_PARAMETER)
    def _trial(self, request: pytest.FixtureRequest) -> int:
        return int(request.param)

    # The older kind of wrapper: the plugin loads into whichever pytest is installed, and must not break it.
    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, None]:
        report: pytest.TestReport = (yield).get_result()
        number = item.callspec.params.get(_PARAMETER) if hasattr(item, "callspec") else None
        if number is None or report.when != "call" or report.skipped:
            return

        name = item.nodeid.replace(f"[trial{number}]", "").replace(f"-trial{number}]", "]")
        count, min_success = _terms(item)
        report.user_properties.append((PROPERTY, [name, int(report.passed), 1, min_success]))
        self._failures[name] += report.failed
        if report.failed and is_enough(count - self._failures[name], count, min_success):
            report.outcome = "skipped"
            report.wasxfail = f"{min_success:.0%} of the trials must pass"

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for key, value in report.user_properties if report.when == "call" else []:
            if key == PROPERTY and isinstance(value, list):
                name, passed, total, min_success = value
                tally = self._tallies.setdefault(name, _Tally(min_success))
                tally.passed += passed
                tally.total += total

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        # No one process may have seen all the failures of a test.
        is_short = any(not is_enough(each.passed, each.total, each.min_success) for each in self._tallies.values())
        if is_short and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if self._tallies:
            terminalreporter.section("success rates")
        for name, each in self._tallies.items():
            is_short = not is_enough(each.passed, each.total, each.min_success)
            line = f"{each.passed}/{each.total} ({each.passed / each.total:.0%}) {name}"
            terminalreporter.line(f"{line}, which needs {each.min_success:.0%}" if is_short else line, red=is_short)
