"""Measures quality, speed and memory, and prints the tables of docs/performance.md. Run it as ./dev bench."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable

import aseprite
import consistency
import engines
import film
import lifting
import packing
import pixel_flicker
import pixel_grid
import pixel_palettes
import pixel_sprites
import puppet
import puppet_joints
import quality
import real_clips
import remote
import rig_bake
import rig_brush
import rig_files
import rig_gaits
import rig_joints
import rig_motion
import rig_samples
import rig_speed
import rig_weights
import scores
import sdks
import sets
import speed
import story_scripts
import window
from bench_setup import SHARED, WORK


def check_sdks() -> None:
    if not sdks.report():
        sys.exit("The providers or the catalogue differ from the vendors' SDKs.")


SELF_CONTAINED: dict[str, Callable[[], object]] = {
    "speed": speed.report,
    "window": window.report,
    "brush": rig_brush.report,
    "film": film.report,
    "sets": sets.report,
    "scripts": story_scripts.report,
    "remote": remote.report,
    "pixel-sprites": pixel_sprites.report,
    "sdks": check_sdks,
    "consistency": consistency.report,
}
# These need the judges and samples.
JUDGED: dict[str, Callable[[], object]] = {
    "real": real_clips.report,
    "palettes": pixel_palettes.report,
    "pixel-grid": pixel_grid.report,
    "flicker": pixel_flicker.report,
    "packing": packing.report,
    "aseprite": aseprite.report,
    "engines": engines.report,
    "scores": scores.report,
    "mesh-files": rig_files.report,
    "joints": rig_joints.report,
    "rig": rig_speed.report,
    "rig-samples": rig_samples.report,
    "weights": rig_weights.report,
    "rig-window": window.report_rig,
    "puppet-window": window.report_puppet,
    "story-window": window.report_story,
    "motion": rig_motion.report,
    "bake": rig_bake.report,
    "gaits": rig_gaits.report,
    "puppet": puppet.report,
    "puppet-joints": puppet_joints.report,
    "lift": lifting.report,
}


def main() -> None:
    parts = SELF_CONTAINED | JUDGED
    parts["quality"] = lambda: quality.report(arguments.seeds)
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 21, 22, 23], help="sets of made clips to judge")
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    for name in arguments.only:
        if name in SELF_CONTAINED or SHARED.is_dir():
            parts[name]()
        else:
            print(f"\n{name} was not measured: it needs the judges and samples in {SHARED}")


if __name__ == "__main__":
    main()
