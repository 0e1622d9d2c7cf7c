"""Measures quality, speed and memory, and prints the tables of docs/performance.md. Run it as ./dev bench."""

from __future__ import annotations

import argparse
import sys

import aseprite
import consistency
import engines
import packing
import pixel_flicker
import pixel_grid
import pixel_palettes
import pixel_sprites
import quality
import real_clips
import rig_files
import scores
import sdks
import sets
import speed
import window
from bench_setup import SHARED, WORK

PARTS = ("speed", "window", "sets", "quality", "real", "packing", "aseprite", "engines", "sdks", "scores",
         "consistency", "pixel-grid", "flicker", "pixel-sprites", "palettes", "mesh-files")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 21, 22, 23], help="sets of made clips to judge")
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    if "speed" in arguments.only:
        speed.report()
    if "window" in arguments.only:
        window.report()
    if "sets" in arguments.only:
        sets.report()
    if "pixel-sprites" in arguments.only:
        pixel_sprites.report()
    if "sdks" in arguments.only and not sdks.report():
        sys.exit("The providers or the catalogue differ from the vendors' SDKs.")
    if "consistency" in arguments.only:
        consistency.report()
    if not SHARED.is_dir():
        print(f"\nQuality was not measured: it needs the judges and samples in {SHARED}")
        return
    if "quality" in arguments.only:
        quality.report(arguments.seeds)
    if "real" in arguments.only:
        real_clips.report()
    if "palettes" in arguments.only:
        pixel_palettes.report()
    if "pixel-grid" in arguments.only:
        pixel_grid.report()
    if "flicker" in arguments.only:
        pixel_flicker.report()
    if "packing" in arguments.only:
        packing.report()
    if "aseprite" in arguments.only:
        aseprite.report()
    if "engines" in arguments.only:
        engines.report()
    if "mesh-files" in arguments.only:
        rig_files.report()
    if "scores" in arguments.only:
        scores.report()


if __name__ == "__main__":
    main()
