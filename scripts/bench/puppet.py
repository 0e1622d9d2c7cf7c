"""Each sample still as a puppet: the time to a sheet, how soon a preview follows a marker, and the sheet's checks."""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from bench_setup import BUILD, PROGRAM, SHARED, WORK, print_table, run_json
from engines import sheet_verdict
from real_clips import engine_judges

RUNS = 3
PREVIEW_HEIGHT = 400  # px


def make_sheet(picture: Path, folder: Path, threads: str = "") -> float:
    """Returns the seconds that the whole command took."""
    shutil.rmtree(folder, ignore_errors=True)
    command = [str(PROGRAM), "puppet", str(picture), "--motion", "idle", "walk", "--name", "s", "--out", str(folder)]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL,
                   env={**os.environ, **({"CYCLEWRIGHT_THREADS": threads} if threads else {})})
    return time.perf_counter() - start


def row_for(picture: Path, folder: Path) -> list[object]:
    make_sheet(picture, folder, "1")
    on_one_thread = (folder / "s.png").read_bytes()
    seconds = statistics.median(make_sheet(picture, folder) for _ in range(RUNS))
    is_same = on_one_thread == (folder / "s.png").read_bytes()
    check = subprocess.run([str(PROGRAM), "check", str(folder / "s.json")], stdout=subprocess.DEVNULL)
    drag = run_json(BUILD / "tests" / "bin" / "puppet_bench", picture, PREVIEW_HEIGHT)
    return [picture.stem, seconds, round(drag["first"]), round(drag["cycle"]), drag["rest"],
            "yes" if is_same else "NO", "FAIL" if check.returncode else "pass"]


def report_speed() -> list[Path]:
    """Returns the sheets' folders."""
    pictures = sorted((SHARED / "samples" / "stills").glob("*.png"))
    folders = [WORK / "puppet" / picture.stem for picture in pictures]
    print_table("Puppets", ["Picture", "Idle and walk, s", "First frame, ms", "Cycle, ms", "At rest, levels",
                            "Same on one thread", "check"], list(map(row_for, pictures, folders)))
    return folders


def report() -> None:
    folders = report_speed()
    if judges := engine_judges():
        print_table("Puppets in engines", ["Picture", *(judge.stem for judge in judges)],
                    [[folder.name, *(sheet_verdict(judge, folder) for judge in judges)] for folder in folders])


if __name__ == "__main__":
    report()
