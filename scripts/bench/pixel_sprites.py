"""`spritify --pixel` on made clips whose native pixels are known, beside a plain shrink with one palette."""

from __future__ import annotations

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Sequence

import cv2
import numpy as np

from bench_setup import PROGRAM, print_table, run

Picture = Any  # straight-alpha BGRA
FRAMES = 8
SAME_COLOUR = 12  # CIELAB units; a figure's shades are about 20 apart
BACKDROPS = [(255, 0, 255), (40, 255, 0), (250, 248, 250)]
# How far the head sinks in each frame, in native px.
BOBS: dict[str, list[float]] = {
    "Still": [0.0] * FRAMES,
    "Head bobs by whole pixels": [0, 0, 1, 2, 2, 2, 1, 0],
    "Head bobs off the grid": [0, 0.3, 0.9, 1.8, 2.2, 1.9, 1.2, 0.2],
}


def colour_of(hue: float, lightness: float) -> tuple[int, ...]:
    bgr = cv2.cvtColor(np.array([[[hue % 360, lightness, 0.55]]], np.float32), cv2.COLOR_HLS2BGR)[0, 0]
    return (*(int(255 * value) for value in bgr), 255)


def part(size: int, ovals: Sequence[tuple[int, int, int, int]], random: Any) -> Picture:
    """Outlined ovals in one hue that no backdrop has, with a shaded side and some strokes."""
    hue = random.choice([10, 35, 205, 235]) + random.uniform(-10, 10)
    mask = np.zeros((size, size), np.uint8)
    for x, y, across, down in ovals:
        cv2.ellipse(mask, (x, y), (across, down), 0, 0, 360, 1, -1)
    mask = cv2.medianBlur(mask, 3)
    picture = np.full((size, size, 4), colour_of(hue, 0.62), np.uint8)
    picture[np.roll(mask, (-2, -4), (0, 1)) == 0] = colour_of(hue, 0.42)
    for start in random.permutation(np.argwhere(mask))[: int(mask.sum()) // 45]:
        (y, x), (down, across) = start.tolist(), random.integers(-4, 5, 2).tolist()
        cv2.line(picture, (x, y), (x + across, y + down), colour_of(hue, random.choice([0.25, 0.82])))
    picture[cv2.erode(mask, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) == 0] = (36, 20, 24, 255)
    return picture * mask[..., None]


def figure(random: Any) -> tuple[Picture, Picture]:
    """Its body and its head."""
    unit = int(random.integers(5, 10))
    size, middle = 12 * unit, 6 * unit
    legs = [(middle + side * unit, 9 * unit, unit - 1, 2 * unit) for side in (-1, 1)]
    body = part(size, [(middle, 7 * unit, 2 * unit + 1, 2 * unit), *legs], random)
    head = part(size, [(middle, 3 * unit + 1, 2 * unit + 2, 2 * unit)], random)
    head[3 * unit:3 * unit + 2, [middle - unit, middle + unit]] = (36, 20, 24, 255)
    return body, head


def over(below: Picture, above: Picture) -> Picture:
    return np.where(above[..., 3:] > 0, above, below)


def film(body: Picture, head: Picture, bobs: Sequence[float], random: Any, path: Path) -> float:
    """Blurred, shaken by a fraction of a px, with noise, as H.264. Gives the px to a native pixel."""
    pitch, fineness = float(random.uniform(4, 8)), 3
    side = 2 * int(len(body) * pitch / 2 + 8)
    corner, backdrop = random.uniform(0, 8, 2), np.array([*BACKDROPS[random.integers(3)], 255], np.uint8)

    def enlarged(picture: Picture, place: Any) -> Picture:
        x, y = (place + pitch / 2) * fineness
        transform = np.array([[pitch * fineness, 0, x], [0, pitch * fineness, y]])
        return cv2.warpAffine(picture, transform, (side * fineness,) * 2, flags=cv2.INTER_NEAREST)

    frames = []
    for bob in bobs:
        place = corner + random.normal(0, 0.2, 2)
        fine = over(over(backdrop, enlarged(body, place)), enlarged(head, place + (0, bob * pitch)))
        frame = cv2.GaussianBlur(cv2.resize(fine, (side, side), interpolation=cv2.INTER_AREA), (0, 0), 0.15 * pitch)
        noise = cv2.resize(random.normal(0, 3, (side // 4, side // 4, 3)), (side, side))
        frames.append(np.clip(frame[..., :3] + noise, 0, 255).astype(np.uint8).tobytes())
    source = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", f"{side}x{side}", "-r", "12", "-i", "-"]
    coding = ["-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p", "-crf", "23"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *source, *coding, path], check=True, input=b"".join(frames))
    return pitch


def ours(clip: Path, folder: Path) -> list[Picture]:
    run(PROGRAM, "spritify", clip, "--pixel", "--loop", f"0:{FRAMES}", "--frames", FRAMES, "--out", folder)
    sheet = cv2.imread(str(folder / f"{clip.stem}.png"), cv2.IMREAD_UNCHANGED)
    entries = json.loads((folder / f"{clip.stem}.json").read_text())["frames"]
    boxes = [entry["frame"] for entry in (entries.values() if isinstance(entries, dict) else entries)]
    return [sheet[box["y"]:box["y"] + box["h"], box["x"]:box["x"] + box["w"]] for box in boxes]


def plain(clip: Path, folder: Path, pitch: float) -> list[Picture]:
    """The same matte, shrunk by area at the true pitch from the figure's corner, in 16 colours by k-means."""
    run(PROGRAM, "matte", clip, "--out", folder)
    mattes = [cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in sorted(folder.glob("*.png"))]
    left, top, _, _ = cv2.boundingRect((mattes[0][..., 3] > 127).astype(np.uint8))
    shrunk = [cv2.resize(cv2.cvtColor(matte[top:, left:], cv2.COLOR_RGBA2mRGBA), None, fx=1 / pitch, fy=1 / pitch,
                         interpolation=cv2.INTER_AREA) for matte in mattes]
    frames = np.array([cv2.cvtColor(frame, cv2.COLOR_mRGBA2RGBA) for frame in shrunk])
    solid = frames[..., 3] > 127
    cv2.setRNGSeed(1)
    _, labels, palette = cv2.kmeans(frames[solid][:, :3].astype(np.float32), 16, None,
                                    (cv2.TERM_CRITERIA_MAX_ITER, 20, 0), 1, cv2.KMEANS_PP_CENTERS)
    frames[~solid] = 0
    frames[solid] = np.c_[palette[labels[:, 0]].round(), np.full(len(labels), 255)]
    return list(frames)


def matches(frames: Picture, truth: Picture) -> Picture:
    def lab(pictures: Picture) -> Picture:
        flat = pictures[..., :3].reshape(-1, 1, 3).astype(np.float32) / 255
        return cv2.cvtColor(flat, cv2.COLOR_BGR2Lab).reshape(*pictures.shape[:-1], 3)

    is_near = np.linalg.norm(lab(frames) - lab(truth), axis=-1) < SAME_COLOUR
    return (frames[..., 3] == truth[..., 3]) & (is_near | (truth[..., 3] == 0))


def aligned(frames: list[Picture], truth: Picture) -> Picture:
    """On the truth's canvas, by one shift for all frames, so that a frame which slips is wrong."""
    side = truth.shape[1]
    padded = np.pad(np.array(frames), ((0, 0), (side, side), (side, side), (0, 0)))
    padded[padded[..., 3] == 0] = 0
    middles = [np.argwhere(each[..., 3] > 0).mean(axis=0)[1:] for each in (padded, truth)]
    top, left = (middles[0] - middles[1]).round().astype(int)
    cuts = [padded[:, y:y + side, x:x + side] for y in range(top - 1, top + 2) for x in range(left - 1, left + 2)]
    return max(cuts, key=lambda cut: int(matches(cut, truth).sum()))


def measures(frames: Picture, truth: Picture, head: Picture, steps: Sequence[int]) -> list[float]:
    """Percentages of: pixels right, still ones that change, the head's that change within it, and moving ones right."""
    right, shown = matches(frames, truth), (truth[..., 3] > 0) | (frames[..., 3] > 0)
    moves = (truth != np.roll(truth, 1, 0)).any(-1)
    changes = (frames != np.roll(frames, 1, 0)).any(-1)
    heads = np.array([np.roll(frame, -step, 0)[head[..., 3] > 0] for frame, step in zip(frames, steps)])
    shares = [right[shown], changes[shown & ~moves], (heads != np.roll(heads, 1, 0)).any(-1), right[moves]]
    return [100 * float(each.mean()) if each.size else float("nan") for each in shares]


def report(seeds: Sequence[int] = range(301, 309)) -> None:
    rows = []
    for name, bobs in BOBS.items():
        results: dict[str, list[list[float]]] = {"Cyclewright": [], "Plain shrink": []}
        for seed in seeds:
            random = np.random.default_rng(seed)
            body, head = figure(random)
            steps = [round(bob) for bob in bobs]
            truth = np.array([over(body, np.roll(head, step, 0)) for step in steps])
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                pitch = film(body, head, bobs, random, folder / "clip.mp4")
                made = ours(folder / "clip.mp4", folder / "sheet"), plain(folder / "clip.mp4", folder / "matte", pitch)
            for found, frames in zip(results.values(), made):
                found.append(measures(aligned(frames, truth), truth, head, steps))
        for method, found in results.items():
            rows.append([name, method, *("" if np.isnan(mean) else float(mean) for mean in np.mean(found, axis=0))])
    header = ["Clip", "Method", "Pixels right, %", "Shimmer, %", "Shimmer in the head, %", "Moving pixels right, %"]
    print_table("Pixel sprites from made clips", header, rows)


if __name__ == "__main__":
    report()
