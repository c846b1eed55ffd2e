"""Fixtures, markers, repeats, and Tercet's YAML suites as tests. Installing the package turns it on."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from .. import evaluation
from .suites import Suite, is_suite
from .trials import Trials, rate

if TYPE_CHECKING:
    from .. import Server, Tercet

_MARKERS = [
    "llm: calls a language model",
    "tool: expects the agent to use a tool",
    "slow: takes several model calls",
    "trials(count, min_success=1.0): runs the test that often, and fails if a smaller share passes",
]


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tercet")
    group.addoption(
        "--tercet-repeat", type=int, metavar="N", help="trials of each scenario, and of each test marked llm"
    )
    group.addoption(
        "--tercet-min-success",
        type=rate,
        metavar="RATE",
        help="the share of a test's trials that must pass, such as 0.9 or 90%%",
    )
    group.addoption("--tercet-record", metavar="FOLDER", help="keep the model's replies to the scenarios there")
    group.addoption("--tercet-replay", metavar="FOLDER", help="run the scenarios from those replies, with no key")
    group.addoption("--tercet-concurrency", type=int, metavar="N", help="trials of scenarios at once")


def pytest_configure(config: pytest.Config) -> None:
    repeat = config.getoption("tercet_repeat")
    if repeat is not None and repeat < 1:
        raise pytest.UsageError("--tercet-repeat must be 1 or more.")
    for marker in _MARKERS:
        config.addinivalue_line("markers", marker)
    config.pluginmanager.register(Trials(), "tercet-trials")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Suite | None:
    return Suite.from_parent(parent, path=file_path) if is_suite(file_path) else None


@pytest.fixture
def run_eval(tmp_path: Path) -> Callable[..., evaluation.EvalResult]:
    """`tercet.run_eval`, which works in the test's `tmp_path` unless it is given another folder."""

    def run(prompt: str, working_dir: Path = tmp_path, *more: Any, **options: Any) -> evaluation.EvalResult:
        return evaluation.run_eval(prompt, working_dir, *more, **options)

    return run


@pytest.fixture(scope="session")
def tercet_server() -> Iterator["Server"]:
    """A running server with the current folder's config, and a database of its own."""
    from ..server import Server

    with Server() as server:
        yield server


@pytest.fixture
def tercet_client(tercet_server: "Server") -> Iterator["Tercet"]:
    """A new user of that server."""
    with tercet_server.client() as client:
        yield client
