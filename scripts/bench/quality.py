"""Mattes and sheets of made clips, judged against their truth and beside FFmpeg's keys."""

from __future__ import annotations

import json
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from typing import Sequence

from bench_setup import PROGRAM, SHARED, WORK, Json, judge, print_table, run

MEASURES = ("alpha_error", "composite_error", "fringe_error", "holes", "leftover")
JUDGED_EVERY = 12  # frames; the judge takes far longer than the matte


def clips_of(seed: int) -> tuple[list[Path], Json]:
    """The seed's clips, and the scores of FFmpeg tuned to each against its truth."""
    folder = WORK / f"seed-{seed}"
    peers = folder / "peers.txt"
    if not peers.exists():
        judge("make_clips.py", SHARED / "judges" / "masters", folder, "--seed", seed)
        peers.write_text(judge("peers.py", folder, "--only", "matte"))
    return sorted(folder.glob("*.mp4")), json.loads(peers.read_text())["matte"]["all"]["tuned"]


def score(clip: Path) -> Json:
    truth = clip.with_suffix(".json")
    with tempfile.TemporaryDirectory() as folder:
        run(PROGRAM, "matte", clip, "--out", folder, "--every", JUDGED_EVERY)
        run(PROGRAM, "spritify", clip, "--out", folder, "--name", "sheet")
        matte = json.loads(judge("sprite.py", "matte", truth, folder))
        return {**matte, **json.loads(judge("sprite.py", "sheet", truth, Path(folder) / "sheet.json"))}


def report(seeds: Sequence[int]) -> None:
    mattes, sheets = [], []
    for seed in seeds:
        clips, peer = clips_of(seed)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            scores = list(pool.map(score, clips))
        ours = [mean(clip[measure] for clip in scores) for measure in MEASURES]
        mattes.append([seed, *ours, peer["alpha_error"], ours[0] / peer["alpha_error"]])
        sheets.append([
            seed,
            f"{sum(clip['loops_right'] for clip in scores)} of {len(scores)}",
            f"{sum(clip['ok'] for clip in scores)} of {len(scores)}",
            mean(clip["offset"]["rms"] for clip in scores),
            ", ".join(clip.stem for clip, result in zip(clips, scores) if not result["ok"]) or "none",
        ])
    header = ["Seed", "Alpha", "Composite", "Fringe", "Holes", "Leftover", "Tuned FFmpeg's alpha", "Ratio"]
    print_table("Matte error, per cent", header, mattes)
    print_table("Sheets", ["Seed", "Loops right", "OK", "Mean offset, px", "Not OK"], sheets)
