"""Flicker, error and time of `pixelate` on noisy clips, beside FFmpeg's steadiest pipeline."""

from __future__ import annotations

import json
import resource
import shutil
from pathlib import Path
from statistics import mean
from typing import Sequence

from bench_setup import PROGRAM, SHARED, WORK, judge, print_table, run

PICTURES = SHARED / "samples" / "pixel-art"
# The thresholds were set on the generated pictures, with seeds 1 and 3.
SETS = {
    "three generated pictures": (1, "generated", ("mountain.png", "winged-robot.jpg", "survivor.png")),
    "five pictures not tuned on": (7, "native", ("desert.png", "night-city.png", "paladin-portrait.png",
                                                 "starship.png", "castle.png")),
}
FLAGS = (("--no-grid", "--colors", "16"), ("--colors", "16"), ("--no-grid",), ())
SHRINK = 4
TIMINGS = 3

Word = str | Path | int


def made_clip(picture: Path, seed: int) -> tuple[Path, int, int]:
    """Its folder, and the size to shrink it to."""
    folder = WORK / "flicker" / f"{picture.stem}-{seed}"
    record = folder.with_suffix(".json")
    if not record.exists():
        shutil.rmtree(folder, ignore_errors=True)
        record.write_text(judge("pixel.py", "make-still", picture, folder, "--seed", seed, "--mover"))
    size = json.loads(record.read_text())
    return folder, size["width"] // SHRINK, size["height"] // SHRINK


def cpu_seconds(command: Sequence[Word], out: Path) -> float:
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measured(command: Sequence[Word], clip: Path) -> list[float]:
    seconds = min(cpu_seconds(command, clip / "out") for _ in range(TIMINGS))
    marks = json.loads(judge("pixel.py", "flicker", clip / "out", "--clean", clip / "clean"))
    return [100 * marks["flicker"], marks["still_error"], marks["moving_error"], seconds]


def pipelines(clip: Path, width: int, height: int) -> dict[str, list[Word]]:
    graph = (f"scale={width}:{height}:flags=area,hqdn3d=0.01:0.01:12:12,split[a][b];"
             "[a]palettegen=max_colors=16:reserve_transparent=0[p];[b][p]paletteuse=dither=none")
    commands: dict[str, list[Word]] = {
        "FFmpeg, 16 colours": ["ffmpeg", "-v", "error", "-i", clip / "noisy" / "%04d.png", "-filter_complex", graph,
                               clip / "out" / "%04d.png"]}
    for flags in FLAGS:
        commands[f"`{' '.join(('--height H', *flags))}`"] = [
            PROGRAM, "pixelate", clip / "noisy", "--out", clip / "out", "--height", height, *flags]
    return commands


def report() -> None:
    for title, (seed, folder, pictures) in SETS.items():
        marks: dict[str, list[list[float]]] = {}
        for picture in pictures:
            clip, width, height = made_clip(PICTURES / folder / picture, seed)
            for name, command in pipelines(clip, width, height).items():
                marks.setdefault(name, []).append(measured(command, clip))
        peer_seconds = mean(each[3] for each in next(iter(marks.values())))
        rows = []
        for name, clips in marks.items():
            flicker, still, moving, seconds = (mean(column) for column in zip(*clips))
            rows.append([name, flicker, max(each[0] for each in clips), still, moving, peer_seconds / seconds])
        print_table(f"Flicker: {title}, seed {seed}",
                    ["Pipeline", "Flicker, %", "Worst clip, %", "Still error", "Moving error", "Speed"], rows)
