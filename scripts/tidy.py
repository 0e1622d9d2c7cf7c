"""Runs clang-tidy on C++ files in parallel, and skips those that have passed before as they are now.

Usage: tidy.py BUILD_FOLDER FILE...

A pass is remembered by a digest of the tool, its settings, the file's flags, the file and every project header that it
reaches. Digests hold no absolute path and live in the user's cache folder, so they serve every clone.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOL = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cyclewright" / "tidy"
# Project headers are quoted and named from the root; tests/layers holds them to that.
PROJECT_INCLUDE = re.compile(rb'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)


@functools.cache
def content_of(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def files_reached(source: Path) -> list[Path]:
    reached = [source]
    for path in reached:
        for name in PROJECT_INCLUDE.findall(content_of(path)):
            if (header := ROOT / name.decode()) not in reached:
                reached.append(header)
    return reached


def digest_of(source: Path, flags: str, settings: bytes) -> str:
    digest = hashlib.sha256(settings + flags.encode())
    for path in files_reached(source):
        digest.update(hashlib.sha256(content_of(path)).digest())
    return digest.hexdigest()


def flags_by_file(build: Path) -> dict[Path, str]:
    entries = json.loads((build / "compile_commands.json").read_text())
    return {
        Path(entry["file"]): "\n".join(shlex.split(entry["command"])).replace(str(build), "").replace(str(ROOT), "")
        for entry in entries
    }


def passes(build: Path, source: Path, mark: Path) -> bool:
    run = subprocess.run([TOOL, "--quiet", "-p", build, source], capture_output=True, text=True)
    if run.returncode == 0:
        mark.touch()
    else:
        print(run.stdout + run.stderr, end="", flush=True)
    return run.returncode == 0


def main() -> int:
    build, *sources = (Path(argument).resolve() for argument in sys.argv[1:])
    flags = flags_by_file(build)
    if strays := [source for source in sources if source not in flags]:
        print("\n".join(f"{source}: No target builds this file." for source in strays))
        return 1
    settings = subprocess.check_output([TOOL, "--version"]) + content_of(ROOT / ".clang-tidy")
    PASSES.mkdir(parents=True, exist_ok=True)
    marks = {source: PASSES / digest_of(source, flags[source], settings) for source in sorted(sources)}
    due = [source for source, mark in marks.items() if not mark.exists()]
    print(f"clang-tidy: {len(due)} of {len(sources)} files to check", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda source: passes(build, source, marks[source]), due))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
