import json
import os
import shlex
import shutil
from pathlib import Path


def tercet_command() -> list[str]:
    """EVAL_COMMAND, or the Tercet that this folder's project has installed or is a clone of, or the one on PATH."""
    given = os.environ.get("EVAL_COMMAND")
    if given:
        return shlex.split(given, posix=os.name != "nt")
    here = Path.cwd()
    for folder in [here, *here.parents, *Path(__file__).resolve().parents]:
        for package in (folder / "node_modules" / "tercet", folder):
            if (package / "dist" / "cli.js").is_file() and _name_of(package) == "tercet":
                return ["node", str(package / "dist" / "cli.js")]
    if on_path := shutil.which("tercet"):
        return [on_path]
    raise FileNotFoundError(
        "Tercet was not found. Install it in this project with npm, build its clone, or set EVAL_COMMAND."
    )


def _name_of(package: Path) -> object:
    manifest = package / "package.json"
    return manifest.is_file() and json.loads(manifest.read_bytes()).get("name")
