"""`pixelate` on fakes whose native pixels are known, and on generated pictures. Prints docs/pixel-grid.md's tables."""

from __future__ import annotations

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import cv2

from bench_setup import PROGRAM, SHARED, WORK, Json, judge, print_table

SAMPLES = SHARED / "samples" / "pixel-art"
# Seeds that no threshold was chosen on, and the least and most px of a cell.
SETS = ((101, 4, 16), (102, 4, 16), (103, 4, 16), (104, 16, 40), (105, 2, 4))
NEAR = 0.1  # of the listed size


def pixelate(picture: Path, out: Path) -> Json:
    """On one thread, so that its seconds are those of one CPU."""
    done = subprocess.run([str(PROGRAM), "pixelate", str(picture), "--out", str(out), "--json"], check=True,
                          stdout=subprocess.PIPE, env=os.environ | {"CYCLEWRIGHT_THREADS": "1"})
    result: Json = json.loads(done.stdout)
    return result


def fakes_row(seed: int, least: int, most: int) -> list[object]:
    made = WORK / f"pixel-fakes-{seed}"
    if not made.is_dir():
        judge("pixel.py", "make", SAMPLES / "native", made, "--seed", seed, "--scale", least, most)
    with tempfile.TemporaryDirectory() as results:
        for fake in sorted((made / "fakes").glob("*.png")):
            pixelate(fake, Path(results) / fake.name)
        score = json.loads(judge("pixel.py", "score", made, results))
    shares = (f"{score[key]:.1%}" for key in ("size_right", "pixels_right", "recovered"))
    return [seed, f"{least} to {most}", *shares, score["colour_error"]]


def generated_rows() -> list[list[object]]:
    rows: list[list[object]] = []
    sources = (SAMPLES / "SOURCES.tsv").read_text()
    for name, *listed in re.findall(r"^(generated/\S+)\t.*about (\d+)x(\d+) cells", sources, re.MULTILINE):
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "native.png"
            seconds = min(pixelate(SAMPLES / name, out)["seconds"]["grid"] for _ in range(3))
            size = cv2.imread(str(out)).shape[1::-1]
        is_near = all(abs(found - int(side)) <= NEAR * int(side) for found, side in zip(size, listed))
        rows.append([Path(name).stem, " x ".join(listed), " x ".join(map(str, size)), "yes" if is_near else "no",
                     round(1000 * seconds)])
    return rows


def report() -> None:
    print_table("Grids of fakes", ["Seed", "Cell, px", "Size right", "Pixels right", "Recovered", "Colour error"],
                [fakes_row(*made) for made in SETS])
    print_table("Grids of generated pictures", ["Picture", "Listed", "Found", "Within 10%", "Search, ms"],
                generated_rows())
