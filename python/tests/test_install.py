import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]

SCRIPT = """
import importlib.resources, sys
from tercet import AsyncTercet, Tercet, run_eval

assert (importlib.resources.files("tercet") / "py.typed").is_file()
run = Tercet(sys.argv[1], token=sys.argv[2]).send("Book")
print(run.wait().status, run.approve().wait().answer)
"""


def call(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def wheel(folder):
    call(sys.executable, "-m", "build", "--wheel", "--outdir", folder, PACKAGE, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    shutil.copytree(PACKAGE, folder / "repo/python", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "The package"]):
        call("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *step, cwd=folder / "repo")
    return f"git+{(folder / 'repo').as_uri()}#subdirectory=python"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_installs_into_a_fresh_environment_and_takes_a_run_through_an_approval(source, tmp_path, tercet_server):
    python = tmp_path / "venv/bin/python"
    call(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    call(
        sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-compile", source(tmp_path), cwd=tmp_path
    )

    printed = call(python, "-c", SCRIPT, tercet_server.url, tercet_server.token(), cwd=tmp_path)

    assert printed == "AWAITING_APPROVAL It is booked.\n"
