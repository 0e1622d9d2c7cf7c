"""Where things are, and how the programs under test are run."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, Sequence

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CYCLEWRIGHT_BUILD_DIR", ROOT / "build" / "release"))
WORK = BUILD / "bench"  # inputs are kept here between runs, since they take minutes to make
SHARED = ROOT.parent / "shared"
PROGRAM = BUILD / "bin" / "cyclewright"


def run(*command: str | Path | int) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def run_json(*command: str | Path | int) -> Json:
    result: Json = json.loads(run(*command))
    return result


def judge(script: str, *arguments: str | Path | int) -> str:
    return run(sys.executable, "-B", SHARED / "judges" / script, *arguments)


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, ready for docs/performance.md."""
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row) + " |")
    sys.stdout.flush()
