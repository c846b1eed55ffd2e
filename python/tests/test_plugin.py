from pathlib import Path

import pytest

SUITE = """
scenarios:
  - name: books lunch
    tags: [tool, calendar]
    steps:
      - say: Lunch with Bo tomorrow at noon
      - approve: true
        expect: { answer: Bo }
  - name: -knows the weather
    steps:
      - say: How is the weather?
        expect: { answer: sunny }
  - name: is left out
    tags: [slow]
    steps: [{ say: Hello }]
"""


@pytest.fixture(autouse=True)
def _demo_model(monkeypatch):
    monkeypatch.setenv("TERCET_MODEL", "demo")
    monkeypatch.setenv("EVAL_COMMAND", f"node '{Path(__file__).parents[2] / 'dist/cli.js'}'")


def test_collects_suites_with_their_markers_and_replays_them(pytester, monkeypatch):
    pytester.makefile(".yaml", lunch=SUITE, other="scenarios: [of another tool]")

    recorded = pytester.runpytest("-m", "not slow", "--strict-markers", "--tercet-record=tapes", "--tercet-repeat=2")
    monkeypatch.delenv("TERCET_MODEL")
    replayed = pytester.runpytest("-k", "calendar", "--tercet-replay=tapes")
    missing = pytester.runpytest("-m", "slow", "--tercet-replay=tapes")

    recorded.assert_outcomes(passed=1, failed=1, deselected=1)
    recorded.stdout.fnmatch_lines(["*lunch.yaml:11: answer: expected*sunny*", "2/2 (100%) lunch.yaml::books lunch"])
    replayed.assert_outcomes(passed=1, deselected=2)
    missing.stdout.fnmatch_lines(['*"is left out" has no recording*To record it: tercet scenarios*'])


def test_names_the_line_of_a_mistake_in_a_suite(pytester):
    pytester.makefile(".yaml", bad=SUITE.replace("approve", "aprove"))

    pytester.runpytest().stdout.fnmatch_lines(['*bad.yaml:6:*Did you mean "approve"*'])


@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--tercet-min-success=80%"], 1)])
def test_repeats_with_fresh_fixtures_and_a_success_rate(pytester, flags, code):
    pytester.makepyfile("""
        import itertools, pytest
        tosses = itertools.cycle([True, False, True, True])

        @pytest.mark.parametrize("coin", ["a", "b"])
        @pytest.mark.trials(4, min_success=0.75)
        def test_toss(coin, tmp_path):
            (tmp_path / "once").mkdir()
            assert next(tosses)
    """)

    result = pytester.runpytest(*flags)

    assert result.ret == code
    result.stdout.fnmatch_lines(["3/4 (75%) *test_toss[[]a[]]*", "3/4 (75%) *test_toss[[]b[]]*"])


def test_gives_run_eval_and_a_server_that_leaves_the_projects_database_alone(pytester):
    pytester.makefile("", **{".env": "DATABASE_URL=postgres://127.0.0.1:1/real"})
    pytester.makepyfile("""
        def test_eval(run_eval):
            assert run_eval("Lunch with Bo tomorrow at noon", approve=True).tools == ["create_calendar_event"]

        def test_server(tercet_client):
            assert "Bo" in tercet_client.send("Lunch with Bo tomorrow at noon").wait().approve().wait().answer
    """)

    pytester.runpytest_subprocess().assert_outcomes(passed=2)
