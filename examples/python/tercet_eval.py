"""`run_eval` from the package `tercet`. Where that is not installed it is this clone's, and needs no other package."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "python" / "src"))

from tercet import EvalResult, run_eval
from tercet._command import tercet_command

__all__ = ["EvalResult", "run_eval", "tercet_command"]
