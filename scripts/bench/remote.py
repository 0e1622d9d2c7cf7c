"""What HTTP and MCP add to a job, the official MCP clients, many callers at once, and the manual's game."""

from __future__ import annotations

import http.client
import json
import os
import re
import shutil
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from PIL import Image

from bench_setup import PROGRAM, ROOT, WORK, Json, print_table, run, run_json
from real_clips import engine_judges

FOLDER = WORK / "remote"
HOME = FOLDER / "home"
PACKAGES = ("@modelcontextprotocol/client@2.6.0", "@modelcontextprotocol/sdk@1.32.3")
TOKEN = "bench"
RUNS, CALLERS, JOBS_EACH, ROUNDS = 9, 50, 10, 16


@contextmanager
def served() -> Iterator[tuple[int, int]]:
    """Gives its port and its process id."""
    command: list[str | Path] = [PROGRAM, "serve", HOME, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True,
                          env={**os.environ, "CYCLEWRIGHT_TOKEN": TOKEN}) as server:
        try:
            assert server.stdout
            yield int(server.stdout.readline().rsplit(":", 1)[1]), server.pid
        finally:
            server.terminate()


def ask(port: int, path: str, arguments: Json | None = None) -> Json:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("POST" if arguments else "GET", "/api/v1/" + path, arguments and json.dumps(arguments) or None,
                       {"Authorization": "Bearer " + TOKEN})
    answer: Json = json.load(connection.getresponse())
    connection.close()
    return answer


def is_same_sheet(folder: str) -> bool:
    return all((HOME / folder / name).read_bytes() == (HOME / "cli" / name).read_bytes()
               for name in ("walk.png", "walk.json"))


def row_of(road: str, folder: str, added: list[float]) -> list[object]:
    return [road, statistics.median(added), max(added), "yes" if is_same_sheet(folder) else "NO"]


def added_by_http(port: int) -> list[float]:
    added = []
    for _ in range(RUNS):
        start = time.perf_counter()
        job = ask(port, "tools/spritify", {"input": ["walk.mp4"], "out": "http"})
        job = ask(port, f"jobs/{job['id']}?wait=60")
        added.append(1000 * (time.perf_counter() - start - sum(job["result"]["seconds"].values())))
    return added


def added_by_command_line() -> list[float]:
    added = []
    for _ in range(RUNS):
        start = time.perf_counter()
        result = run_json(PROGRAM, "spritify", HOME / "walk.mp4", "--out", HOME / "cli", "--json")
        added.append(1000 * (time.perf_counter() - start - sum(result["seconds"].values())))
    return added


def mcp_rows() -> list[list[object]]:
    if not (shutil.which("npm") and shutil.which("node")):
        print("\nThe MCP clients were not run: they need npm and node.")
        return []
    if not (FOLDER / "node_modules").exists():
        run("npm", "install", "--ignore-scripts", "--loglevel", "error", "--prefix", FOLDER, *PACKAGES)
    script = shutil.copy(Path(__file__).with_name("remote_client.mjs"), FOLDER)
    rows = []
    for era, label in (("sdk-1", "1.x client"), ("2025-11-25", "2.x client, 2025-11-25"),
                       ("2026-07-28", "2.x client, 2026-07-28")):
        got = run_json("node", script, PROGRAM, HOME, era, RUNS)
        assert got["tools"] > 0 and got["notices"] >= RUNS and got["pictures"] == RUNS, got
        rows.append(row_of("MCP, " + label, era, got["added"]))
    return rows


def crowd_row(port: int, pid: int, number: int) -> list[object]:
    def caller(index: int) -> int:
        jobs = [ask(port, "tools/pixelate", {"input": ["dot.png"], "out": f"small/{index}-{each}.png"})
                for each in range(JOBS_EACH)]
        return sum(ask(port, f"jobs/{job['id']}?wait=60")["state"] == "done" for job in jobs)

    start = time.perf_counter()
    with ThreadPoolExecutor(CALLERS) as pool:
        done = sum(pool.map(caller, range(CALLERS)))
    resident = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert resident
    return [number, f"{done} of {CALLERS * JOBS_EACH}", time.perf_counter() - start, int(resident[1]) / 1024]


def report_game() -> None:
    judges = engine_judges()
    if not judges:
        return
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "automation.md").read_text(), re.DOTALL)
    subprocess.run(["sh", "-ec", blocks[0] + blocks[-1]], cwd=HOME, check=True, stdout=subprocess.DEVNULL,
                   env={**os.environ, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"})
    picture = FOLDER / "game.png"
    got = run_json("node", Path(__file__).with_name("remote_game.mjs"), judges[0].parent, HOME / "game", picture)
    print_table(f"The manual's game in Chromium ({picture})",
                ["Poses shown", "To the right, px/s", "The stride's px/s", "Errors and warnings"],
                [[got["poses"], got["speed"], got["strideSpeed"], len(got["complaints"])]])


def report() -> None:
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir(parents=True)
    shutil.copy(ROOT / "resources" / "sample" / "fox-walk.mp4", HOME / "walk.mp4")
    Image.radial_gradient("L").convert("RGB").resize((48, 48)).save(HOME / "dot.png")
    rows = [row_of("Command line", "cli", added_by_command_line())]
    with served() as (port, _):
        rows.append(row_of("HTTP", "http", added_by_http(port)))
    print_table("Time beyond the stages of a sheet, in ms", ["Road", "Median", "Most", "The command line's bytes"],
                rows + mcp_rows())
    with served() as (port, pid):
        rounds = [crowd_row(port, pid, number + 1) for number in range(ROUNDS)]
    print_table(f"{CALLERS} callers at once", ["Round", "Jobs done", "Seconds", "Resident MiB"], rounds)
    report_game()
