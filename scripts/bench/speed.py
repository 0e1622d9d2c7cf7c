"""Whole-process time and memory, as ratios to FFmpeg in the same run."""

from __future__ import annotations

import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench_setup import BUILD, PROGRAM, SHARED, WORK, print_table, run

ROUNDS = 3
FIVE_SECONDS = 120  # frames
KEY_FILTER = "chromakey=0x29c546:0.12:0.05,despill"
FFMPEG = ("ffmpeg", "-v", "error", "-y")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(*command: str | Path) -> Cost:
    """The median time and the peak memory of a command, in which OUT stands for a new folder."""
    costs = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            memory = Path(folder) / "memory"
            words: list[str | Path] = [each.replace("OUT", folder) if isinstance(each, str) else each
                                       for each in command]
            start = time.perf_counter()
            run("/usr/bin/time", "-f", "%M", "-o", memory, *words)
            costs.append(Cost(time.perf_counter() - start, int(memory.read_text()) * 1024 / 1e6))
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def fox(size: str, frames: int) -> Path:
    clip = WORK / f"fox-{size}-{frames}.mp4"
    if not clip.exists():
        unfinished = WORK / "unfinished.mp4"
        run(BUILD / "tests" / "bin" / "make_sample", unfinished, "--size", size, "--frames", frames)
        unfinished.rename(clip)
    return clip


def compare(clip: Path) -> list[object]:
    decode = cost_of(*FFMPEG, "-i", clip, "-map", "0:v:0", "-f", "null", "-").seconds
    key = cost_of(*FFMPEG, "-i", clip, "-map", "0:v:0", "-vf", KEY_FILTER, "OUT/%04d.png").seconds
    sheet, matte = (cost_of(PROGRAM, command, clip, "--out", "OUT").seconds for command in ("spritify", "matte"))
    return [clip.name, sheet, f"{key / sheet:.1f}x", f"{sheet / decode:.1f}x", matte, f"{key / matte:.1f}x"]


def report() -> None:
    full_hd = fox("1920x1080", FIVE_SECONDS)
    real = [SHARED / "samples" / "clips" / name for name in ("girl-walk-grey-bars.mp4", "goblin-laugh-fire-black.mp4")]
    clips = [fox("1280x720", FIVE_SECONDS), full_hd, *filter(Path.exists, real)]
    header = ["Clip", "`spritify`, s", "Faster than keying", "Against bare decode", "`matte`, s", "Faster than keying"]
    print_table("Speed", header, [compare(clip) for clip in clips])

    ten_times = fox("1920x1080", 10 * FIVE_SECONDS)
    rows = []
    for command in ("spritify", "matte"):
        short, long = (cost_of(PROGRAM, command, clip, "--out", "OUT") for clip in (full_hd, ten_times))
        rows.append([f"`{command}`", round(short.megabytes), round(long.megabytes),
                     f"{long.seconds / short.seconds:.1f}x"])
    print_table("Length, at 1080p", ["Command", "Peak MB, 5 s", "Peak MB, 50 s", "Time, 50 s against 5 s"], rows)
