"""Reduces pictures to 16 and 32 colours beside pngquant, and reads the sample palettes. See docs/palettes.md."""

from __future__ import annotations

import json
import os
import resource
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from bench_setup import PROGRAM, SHARED, WORK, judge, print_table, run

SAMPLES = SHARED / "samples"
FOLDER = WORK / "palettes"
RUNS = 3


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float


def cost_of(command: list[str | Path | int], threads: dict[str, str]) -> Cost:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    cpu, wall = used(), time.perf_counter()
    subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL, env=os.environ | threads)
    return Cost(used() - cpu, time.perf_counter() - wall)


def as_png(source: Path, name: str, *filters: str) -> Path:
    """The first frame, since pngquant reads only PNG."""
    picture = FOLDER / f"{name}.png"
    if not picture.exists():
        run("ffmpeg", "-v", "error", "-i", source, "-frames:v", 1, *filters, picture)
    return picture


def groups() -> dict[str, list[Path]]:
    generated = sorted((SAMPLES / "pixel-art" / "generated").iterdir())
    clips = sorted((SAMPLES / "clips").rglob("*.mp4"))
    return {
        "Generated pixel art": [path if path.suffix == ".png" else as_png(path, path.stem) for path in generated],
        "Stills": sorted((SAMPLES / "stills").glob("*.png")),
        "Sheets, not tuned on": sorted((SAMPLES / "sheets").glob("*.png")),
        "Clip frames, not tuned on": [as_png(clip, clip.stem) for clip in clips],
        "The same, 128 px high": [as_png(clip, f"{clip.stem}-small", "-vf", "scale=-1:128") for clip in clips],
        "Native pixel art": sorted((SAMPLES / "pixel-art" / "native").glob("*.png")),
    }


def ratios(picture: Path, count: int) -> tuple[float, float, float]:
    """Our error, CPU time and wall time over pngquant's."""
    ours, theirs = FOLDER / "out" / "ours.png", FOLDER / "out" / "theirs.png"
    we: list[str | Path | int] = [PROGRAM, "pixelate", picture, "--no-grid", "--colors", count, "--out", ours]
    they: list[str | Path | int] = ["pngquant", "--nofs", "--force", "--output", theirs, count, picture]
    # Its idle threads spin, which would flatter us, so it gets the better of one thread and all.
    runs = [(cost_of(we, {}), cost_of(they, {"OMP_NUM_THREADS": "1"})) for _ in range(RUNS)]
    own, peer = [pair[0] for pair in runs], [pair[1] for pair in runs] + [cost_of(they, {})]
    error, their_error = (json.loads(judge("pixel.py", "colour", picture, result))["oklab_error"]
                          for result in (ours, theirs))
    return (1.0 if error == their_error else error / max(their_error, 1e-4),
            min(each.cpu for each in own) / min(each.cpu for each in peer),
            min(each.wall for each in own) / min(each.wall for each in peer))


def report_reduction() -> None:
    rows = []
    for label, pictures in groups().items():
        found = [ratios(picture, count) for picture in pictures for count in (16, 32)]
        rows.append([label, len(pictures),
                     *(f"{statistics.median(column):.2f} ({max(column):.2f})" for column in zip(*found))])
    print_table("At 16 and 32 colours, over pngquant --nofs: median (worst)",
                ["Pictures", "Count", "Error", "CPU time", "Wall time"], rows)


def report_files() -> None:
    picture, saved = SAMPLES / "pixel-art" / "native" / "witch.png", FOLDER / "out" / "ours.png"
    rows = []
    for line in (SAMPLES / "palettes" / "SOURCES.tsv").read_text().splitlines()[1:]:
        name = line.split("\t")[0]
        if name.startswith("LICENSE"):
            continue
        run(PROGRAM, "pixelate", picture, "--no-grid", "--palette", SAMPLES / "palettes" / name, "--out", saved)
        head, _, _ = saved.read_bytes().partition(b"PLTE")
        rows.append([name, int.from_bytes(head[-4:], "big") // 3 - 1])  # less the clear entry
    print_table("Sample palettes", ["File", "Colours read"], rows)


def report() -> None:
    (FOLDER / "out").mkdir(parents=True, exist_ok=True)
    report_files()
    report_reduction()


if __name__ == "__main__":
    report()
