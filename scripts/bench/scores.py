"""Scores of real clips: as they are, and against themselves with a fault planted."""

from __future__ import annotations

import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Iterator

import cv2
import numpy as np

import planting as plant
from bench_setup import PROGRAM, SHARED, WORK, Json, print_table, run, run_json
from planting import Picture

CLIPS = SHARED / "samples" / "clips"
PLANTED = WORK / "scores"
# No character is in both halves. Thresholds are chosen on the faults of the first.
HALVES = {
    "tuned on": ["boy-run", "boy-wave", "girl-walk", "girl-strut", "girl-jump", "cat-nod", "cat-pounce"],
    "held out": ["pixelgirl-run", "pixelgirl-idle", "pixelgirl-wave", "devil-walk-black.", "witch-walk", "witch-att"],
}
MARKS = ("loop", "identity", "silhouette")
# The mark that should fall, the fault's name, when it shows, what it does, and its slight and strong amounts.
FIGURE_FAULTS = [
    ("identity", "hue drifts", plant.rising, plant.recoloured, (25, 70)),
    ("identity", "colours fade", plant.rising, plant.faded, (0.15, 0.4)),
    ("identity", "head changes hue", plant.rising, plant.head_recoloured, (50, 150)),
    ("identity", "hue differs from the still", plant.throughout, plant.recoloured, (25, 70)),
    ("identity", "body widens", plant.rising, plant.widened, (0.2, 0.5)),
    ("identity", "head swells", plant.rising, plant.head_swollen, (0.3, 0.7)),
    ("silhouette", "outline swells", plant.rising, plant.swollen, (0.04, 0.1)),
    ("silhouette", "figure melts", plant.rising, plant.melted, (0.03, 0.08)),
    ("silhouette", "limbs web over", plant.rising, plant.webbed, (0.5, 1)),
    ("silhouette", "melts for a moment", plant.passing, plant.melted, (0.03, 0.08)),
    ("silhouette", "blob throughout", plant.throughout, plant.swollen, (0.04, 0.1)),
    ("silhouette", "blob throughout, no still", plant.throughout, plant.swollen, (0.04, 0.1)),
]
SEAM_FAULTS = [("cycle cut short", plant.cut_short, (0.2, 0.35)), ("cycle skips", plant.skipping, (0.15, 0.3))]


def plays_once(clip: Path) -> bool:
    return bool(re.search("jump|nod|pounce|stretch|wave|attack", clip.name))


def score(clip: Path, is_once: bool, still: Path | None = None) -> Json:
    flags = [*(["--once"] if is_once else []), *(["--image", str(still)] if still else [])]
    result: Json = run_json(PROGRAM, "generate", "score", clip, *flags, "--json")["clips"][0]
    return result


def cut_out(clip: Path) -> list[Picture]:
    """Made smaller, with room round it to grow."""
    with tempfile.TemporaryDirectory() as folder:
        run(PROGRAM, "matte", clip, "--out", folder)
        frames = []
        for path in sorted(Path(folder).glob("*.png")):
            picture = cv2.cvtColor(cv2.imread(str(path), cv2.IMREAD_UNCHANGED), cv2.COLOR_RGBA2mRGBA)
            scale = min(1, 420 / max(picture.shape))
            small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            frames.append(cv2.cvtColor(small, cv2.COLOR_mRGBA2RGBA))
    left, top, width, height = plant.box_of(np.max(frames, axis=0))
    across, down = width // 4 + height // 12, height // 7
    room = ((down, down + height % 2), (across, across + width % 2), (0, 0))
    return [np.pad(frame[top:top + height, left:left + width], room) for frame in frames]


def on_backdrop(picture: Picture, clip: Path) -> Picture:
    backdrop = np.array([255, 60, 0] if "girl-" in clip.name and "pixel" not in clip.name else [40, 255, 0])
    alpha = picture[..., 3:] / np.float32(255)
    return (picture[..., :3] * alpha + backdrop.astype(np.float32) * (1 - alpha)).astype(np.uint8)


def film(frames: list[Picture], clip: Path, path: Path) -> None:
    height, width = frames[0].shape[:2]
    source = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", f"{width}x{height}", "-r", "24", "-i", "-"]
    coding = ["-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *source, *coding, "-preset", "veryfast", "-crf", "20", path],
                   check=True, input=b"".join(on_backdrop(frame, clip).tobytes() for frame in frames))


def plant_all(clip: Path, folder: Path) -> None:
    frames = cut_out(clip)
    folder.mkdir(parents=True, exist_ok=True)
    film(frames, clip, folder / "clean.mp4")
    for _, name, when, change, amounts in FIGURE_FAULTS:
        for strength, amount in enumerate(amounts):
            film(when(frames, change, amount), clip, folder / f"{name} {strength}.mp4")
    if not plays_once(clip):
        first, end = score(clip, False)["sourceRange"]
        cycle = frames[first:end]
        film(cycle, clip, folder / "one cycle.mp4")
        film(3 * cycle, clip, folder / "three cycles.mp4")
        for name, spoil, shares in SEAM_FAULTS:
            for strength, share in enumerate(shares):
                film(spoil(cycle, share), clip, folder / f"{name} {strength}.mp4")
                film(2 * cycle + spoil(cycle, share), clip, folder / f"third {name} {strength}.mp4")
    cv2.imwrite(str(folder / "still.png"), on_backdrop(frames[0], clip))


def trials(clip: Path) -> Iterator[tuple[str, str, int, Json, Json]]:
    """The mark that should fall, the fault, its strength, and the scores without and with it."""
    folder, is_once = PLANTED / clip.stem, plays_once(clip)
    still = folder / "still.png"
    if not still.exists():
        plant_all(clip, folder)
    cleans = {picture: score(folder / "clean.mp4", is_once, picture) for picture in (still, None)}
    for mark, name, *_ in FIGURE_FAULTS:
        given = None if "no still" in name else still
        for strength in range(2):
            yield mark, name, strength, cleans[given], score(folder / f"{name} {strength}.mp4", is_once, given)
    for base, prefix in () if is_once else (("one cycle", ""), ("three cycles", "third ")):
        clean = score(folder / f"{base}.mp4", False)
        for name, *_ in SEAM_FAULTS:
            for strength in range(2):
                yield "loop", prefix + name, strength, clean, score(folder / f"{prefix}{name} {strength}.mp4", False)


def report_planted(title: str, stems: list[str]) -> None:
    outcomes = defaultdict(list)
    for stem in stems:
        for mark, name, strength, clean, spoilt in trials(next(CLIPS.glob(stem + "*"))):
            falls = {each: clean[each] - spoilt[each] for each in MARKS if clean[each] is not None}
            is_lower = spoilt["overall"] < clean["overall"]
            is_right = falls[mark] > 0 and falls[mark] == max(falls.values())
            for key in (name, "All"):
                outcomes[key, strength].append((is_lower, is_right, not spoilt["acceptable"], falls[mark]))
    rows = []
    for name in sorted(dict.fromkeys(name for name, _ in outcomes), key="All".__eq__):
        slight, strong = (np.array(outcomes[name, strength], dtype=int) for strength in range(2))
        counts = [f"{slight[:, column].sum()} / {strong[:, column].sum()}" for column in range(3)]
        rows.append([name, len(slight), *counts, f"{np.median(slight[:, 3]):.0f} / {np.median(strong[:, 3]):.0f}"])
    header = ["Fault", "Clips", "Ranks lower", "Its mark falls most", "Not acceptable", "Median fall"]
    print_table(f"Planted faults, slight / strong: {title}", header, rows)


def report() -> None:
    rows = []
    for clip in sorted(path for path in CLIPS.iterdir() if path.suffix != ".tsv"):
        marks = score(clip, plays_once(clip))
        rows.append([clip.name, *("" if marks[each] is None else marks[each] for each in (*MARKS, "overall")),
                     "yes" if marks["acceptable"] else "no", marks["reasons"][0]["text"] if marks["reasons"] else ""])
    header = ["Clip", "Loop", "Identity", "Silhouette", "Overall", "Acceptable", "First reason"]
    print_table("Scores of real clips", header, rows)
    for title, stems in HALVES.items():
        report_planted(title, stems)


if __name__ == "__main__":
    report()
