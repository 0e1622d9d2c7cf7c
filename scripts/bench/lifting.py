"""Lift's time, and its meshes judged from their files: closed, valid, and true to the picture's silhouette."""

from __future__ import annotations

import json
import subprocess
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bench_setup import PROGRAM, SHARED, WORK, print_table, run
from real_clips import engine_judges
from posed_files import Floats, Glb
from speed import cost_of

FOLDER = WORK / "lift"
SAMPLES = SHARED / "samples"
LEAST_SIDE = 1000  # px at which silhouettes are compared
Indices = NDArray[np.int64]


def shape_of(path: Path) -> tuple[Floats, Indices]:
    """With equal positions welded."""
    glb = Glb(path)
    corners = np.vstack([glb.rows(part["attributes"]["POSITION"])[glb.rows(part["indices"]).astype(int).ravel()]
                         for mesh in glb.doc["meshes"] for part in mesh["primitives"]])
    points, numbers = np.unique(corners + 0.0, axis=0, return_inverse=True)
    return points, numbers.reshape(-1, 3)


def faults_of(points: Floats, triangles: Indices) -> int:
    """Edges that are not walked exactly once each way, and triangles with no area."""
    walks = Counter((int(corners[at]), int(corners[at - 1])) for corners in triangles for at in range(3))
    a, b, c = points[triangles].transpose(1, 0, 2)
    flat = int(np.sum(np.linalg.norm(np.cross(b - a, c - a), axis=1) < 1e-12))
    return flat + sum(count != 1 or walks[end, start] != 1 for (start, end), count in walks.items())


def overlap_of(points: Floats, triangles: Indices, cutout: Path) -> float:
    """From +Z, with the two boxes laid on each other."""
    solid = np.asarray(Image.open(cutout).convert("RGBA"))[..., 3] >= 128
    rows, columns = np.nonzero(solid)
    solid = solid[rows.min():rows.max() + 1, columns.min():columns.max() + 1]
    zoom = -(-LEAST_SIDE // max(solid.shape)) * 3  # OpenCV draws a triangle half a pixel too large
    solid = solid.repeat(zoom, axis=0).repeat(zoom, axis=1)
    flat = np.stack([points[:, 0], -points[:, 1]], axis=1)
    flat = (flat - flat.min(axis=0)) / np.ptp(flat, axis=0) * solid.shape[::-1] - 0.5
    shadow = np.zeros(solid.shape, np.uint8)
    for corners in np.round(flat[triangles] * 16).astype(np.int32):
        cv2.fillConvexPoly(shadow, corners, (1,), shift=4)
    return float(np.sum(solid & (shadow > 0)) / np.sum(solid | (shadow > 0)))


def judged(picture: Path, validator: Path | None) -> tuple[int, int, float, int]:
    """Triangles, faults, overlap and the validator's errors."""
    glb, cutout = FOLDER / f"{picture.stem}.glb", FOLDER / f"{picture.stem}.png"
    run(PROGRAM, "lift", picture, "--out", glb, "--save-cutout", cutout)
    points, triangles = shape_of(glb)
    errors = 0
    if validator:
        verdict = json.loads(subprocess.run(["node", validator, glb], capture_output=True).stdout)
        errors = verdict["validator"]["errorCount"] + len(verdict["faults"])
    return len(triangles), faults_of(points, triangles), overlap_of(points, triangles, cutout), errors


def report() -> None:
    FOLDER.mkdir(exist_ok=True)
    validator = judges[0].parent / "gltf.mjs" if (judges := engine_judges()) else None
    rows: list[list[object]] = []
    for picture in sorted((SAMPLES / "stills").glob("*.png")):
        triangles, faults, overlap, errors = judged(picture, validator)
        road = (f"'{PROGRAM}' lift '{picture}' --out OUT/a.glb && '{PROGRAM}' rig OUT/a.glb --out OUT/b.glb && "
                f"'{PROGRAM}' animate OUT/b.glb --motion walk --out OUT/c.glb && '{PROGRAM}' bake OUT/c.glb --out OUT")
        rows.append([picture.stem, triangles, faults, errors if validator else "-", f"{overlap:.3f}",
                     cost_of(PROGRAM, "lift", picture, "--out", "OUT/a.glb").seconds,
                     cost_of("sh", "-c", road).seconds])
    print_table("Lifting the stills",
                ["Picture", "Triangles", "Open edges", "Validator errors", "Overlap", "`lift`, s", "To a walk, s"],
                rows)

    rows = []
    for name, pattern in (("First frames of clips", "clips/*"), ("Pixel art and items", "pixel-art/*/*")):
        results = []
        for picture in sorted(path for path in SAMPLES.glob(pattern) if path.suffix != ".tsv"):
            try:
                results.append((picture.stem, *judged(picture, validator)))
            except subprocess.CalledProcessError:
                pass  # a landscape has no figure, and the command has said so
        worst = min(results, key=lambda result: result[3])
        rows.append([name, len(results), sum(result[2] for result in results),
                     sum(result[4] for result in results) if validator else "-", f"{worst[3]:.3f} ({worst[0]})"])
    print_table("Lifting other pictures", ["Set", "Lifted", "Open edges", "Validator errors", "Least overlap"], rows)
