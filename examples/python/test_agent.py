from datetime import datetime

import pytest
from tercet_eval import run_eval

pytestmark = pytest.mark.llm


def test_answers_a_sum_with_events_in_order(tmp_path):
    result = run_eval("1+1은?", tmp_path)

    assert result.success, result.error
    assert "2" in result.response
    names = [line["event"] for line in result.events]
    assert (names[0], *names[-2:]) == ("start", "response", "end")
    times = [datetime.fromisoformat(line["timestamp"].replace("Z", "+00:00")) for line in result.events]
    assert times == sorted(times)
    assert set(result.data("start")[0]) == {"prompt", "model", "endpoint", "working_dir"}
    assert set(result.data("end")[0]) == {"success", "duration_ms", "tool_calls", "todos", "files_modified"}


@pytest.mark.tool
def test_reads_a_file(tmp_path):
    (tmp_path / "notes.txt").write_text("The code word is marmalade.\n")

    result = run_eval("What is the code word in notes.txt?", tmp_path)

    assert result.success, result.error
    assert "read_file" in result.tools
    assert "marmalade" in result.response.lower()


@pytest.mark.tool
@pytest.mark.slow
def test_writes_a_function(tmp_path):
    result = run_eval("Write a Python function is_even(n) in parity.py.", tmp_path, timeout=300)

    assert result.success, result.error
    assert result.data("end")[0]["files_modified"] == ["parity.py"]
    assert "def is_even(" in (tmp_path / "parity.py").read_text()
