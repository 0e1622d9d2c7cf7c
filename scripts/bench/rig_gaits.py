"""Every gait on every sample creature, with its own rig and with ours: loops and planted feet."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from bench_setup import PROGRAM, Json, print_table, run
from posed_files import Glb
from real_clips import engine_judges
from rig_motion import FOLDER, SAMPLES, TOUCHING, animated, loop_figures, times_of, worst

GAITS = ["walk", "trot", "gallop", "tripod", "wave"]


def creatures() -> list[Path]:
    rigs = []
    for mesh in sorted((SAMPLES / "meshes" / "creatures").glob("*.glb")):
        rigs += [mesh, FOLDER / "rigs" / f"{mesh.stem}_our_rig.glb"]
        run(PROGRAM, "rig", mesh, "--out", rigs[-1])
    return rigs


def footing(path: Path, made: Json) -> tuple[dict[str, float], dict[str, float]]:
    """For each clip, as shares of the height: the longest way that any vertex slides while it touches the ground, and
    the deepest that any sinks."""
    glb = Glb(path)
    resting = glb.attribute("POSITION")[:, 1]
    ground, height = resting.min(), np.ptp(resting)
    slides, depths = {}, {}
    for clip, keys in zip(made["clips"], glb.doc["animations"]):
        times = times_of(clip, 2)
        points = glb.skinned(glb.places(keys, times), np.ones(len(resting), dtype=bool)) - [0, ground, 0]
        points += times[:, None, None] * np.array(clip["velocity"])
        touches = np.maximum(points[1:, :, 1], points[:-1, :, 1]) < TOUCHING * height
        ways = np.linalg.norm(np.diff(points, axis=0)[..., ::2], axis=2)
        slides[clip["name"]] = float((ways * touches).sum(axis=0).max() / height)
        depths[clip["name"]] = float(max(0, -points[..., 1].min()) / height)
    return slides, depths


def report() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    judges = engine_judges()
    loops, feet = [], []
    for rig in creatures():
        path, made = animated(rig, GAITS)
        if judges:
            loops.append([rig.stem, *loop_figures(judges[0].parent / "gltf.mjs", path, made)])
        slides, depths = footing(path, made)
        feet.append([rig.stem, worst(slides, 100), worst(depths, 100), float(sum(made["seconds"].values()))])
    print_table("Gaits, at their worst", ["Creature", "Validator errors", "Loops", "First key, s", "Pose gap, degrees",
                                          "Root travel, m", "Seam ratio", "Of the worst bone"], loops)
    print_table("Planted feet, in percent of the height", ["Creature", "Slide", "Sinking", "Seconds for all"], feet)
