"""How the time that `story` takes grows with the script, and whether shots outlast an edit of it."""

from __future__ import annotations

import random
import tempfile
import time
from pathlib import Path

from bench_setup import PROGRAM, Json, print_table, run_json

THINGS = "fox owl miller storm lantern river knight wagon bell dragon bridge harvest".split()
DEEDS = "circles wakes follows startles outshines buries greets mimics".split()


def passages(scenes: int) -> list[str]:
    dice = random.Random(1)
    made = []
    for scene in range(scenes):
        made.append(f"EXT. {dice.choice(THINGS).upper()} {scene} - DAY")
        for turn in range(10):
            words = " ".join(f"The {dice.choice(THINGS)} {dice.choice(DEEDS)} the {dice.choice(THINGS)}." for _ in "ab")
            made.append(f"{dice.choice(THINGS).upper()}\n{words}" if turn % 2 else words)
    return made


def timed(script: Path, paragraphs: list[str]) -> tuple[float, Json]:
    script.write_text("\n\n".join(paragraphs), encoding="utf-8")
    start = time.perf_counter()
    board = run_json(PROGRAM, "story", script, "--project", script.with_suffix(""), "--json")
    return time.perf_counter() - start, board


def report() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for scenes in (200, 800, 3200):
            script, first = Path(folder) / f"{scenes}.fountain", passages(scenes)
            reading, before = timed(script, first)
            reworded = [each if at % 10 else each.replace("The ", "At last the ", 1) for at, each in enumerate(first)]
            revising, after = timed(script, reworded)
            kept = sum(old["id"] == new["id"] for old, new in zip(before["shots"], after["shots"]))
            count = len(before["shots"])
            rows.append([count, reading, revising, f"{1e6 * revising / count:.0f}", kept])
    print_table("Scripts", ["Shots", "First, s", "Again, s", "Again, µs a shot", "Shots that kept their id"], rows)
