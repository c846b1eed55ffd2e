"""Asks the same thing several times, and prints how often the answer had the expected words."""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from tercet_eval import run_eval


def failure_of(prompt: str, expected: str, timeout: float) -> str | None:
    """Why one trial failed, or None."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            result = run_eval(prompt, folder, timeout)
        except TimeoutError:
            return f"no answer within {timeout} s"
    if not result.success:
        return result.error
    return None if expected.lower() in result.response.lower() else f"the answer was {result.response!r}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompt")
    parser.add_argument("expected", help="text that a right answer contains")
    parser.add_argument("--repeat", type=int, default=10)
    parser.add_argument("--timeout", type=float, default=120, help="seconds for each trial")
    args = parser.parse_args()
    if args.repeat < 1:
        parser.error("--repeat must be 1 or more")

    with ThreadPoolExecutor(max_workers=4) as pool:
        outcomes = list(pool.map(lambda _: failure_of(args.prompt, args.expected, args.timeout), range(args.repeat)))
    for failure in outcomes:
        if failure is not None:
            print(f"Failed: {failure}", file=sys.stderr)
    passed = outcomes.count(None)
    print(f"Success rate: {passed}/{args.repeat} ({passed / args.repeat:.0%})")


if __name__ == "__main__":
    main()
