"""Joints that `cyclewright puppet` finds in a front view of each rigged sample, against those of the artist's rig."""

from __future__ import annotations

from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from bench_setup import PROGRAM, SHARED, WORK, print_table, run_json
from rig_joints import DROPS, FOLDER as CONVERTED, as_glb, load_judge, lower_arms

FOLDER = WORK / "puppet-joints"
HEIGHT = 480  # px
MARGIN = 16
MARKERS = {"Arm": "shoulder", "ForeArm": "elbow", "Hand": "wrist", "UpLeg": "hip", "Leg": "knee", "Foot": "ankle"}


def nearest_axis(way: Any) -> Any:
    index = int(np.argmax(np.abs(way)))
    return np.eye(3)[index] * np.sign(way[index])


def triangles_of(body: Any, part: Any) -> Any:
    indexed = "indices" in part.primitive
    corners = body.glb.accessor(part.primitive["indices"]) if indexed else np.arange(len(part.positions))
    return corners.astype(int).reshape(-1, 3)


def draw_front(body: Any, joints: dict[str, Any], path: Path) -> dict[str, Any]:
    """Draws the body in shades of one colour, and returns its joints in the picture's pixels."""
    across = nearest_axis(joints["LeftUpLeg"] - joints["RightUpLeg"])
    up = nearest_axis(joints["LeftUpLeg"] - joints["LeftLeg"])
    axes = np.array([across, -up, np.cross(across, up)]).T
    seen = body.positions @ axes
    least, scale = seen.min(axis=0), HEIGHT / np.ptp(seen[:, 1])
    corners = np.vstack([((part.positions @ axes - least) * scale + MARGIN)[triangles_of(body, part)]
                         for part in body.parts])
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    shades = 60 + 150 * np.abs(normals[:, 2]) / (np.linalg.norm(normals, axis=1) + 1e-9)
    picture = Image.new("RGBA", (int(corners[..., 0].max()) + MARGIN, HEIGHT + 2 * MARGIN))
    draw = ImageDraw.Draw(picture)
    for index in np.argsort(corners[..., 2].mean(axis=1)):
        shade = int(shades[index])
        draw.polygon([(x, y) for x, y, _ in corners[index]], fill=(shade // 2, shade, shade, 255))
    picture.save(path)
    return {name: ((place @ axes - least) * scale + MARGIN)[:2] for name, place in joints.items()}


def measure(skin: Any, source: Path, drop: float | None) -> tuple[float, int]:
    """The mean error in percent of the height, and how many of the legs and two arms are free."""
    body = skin.Character(as_glb(source))
    if drop is not None:
        lower_arms(skin, body, drop)
    picture = FOLDER / f"{source.stem}-{drop or 0}.png"
    truth = draw_front(body, skin.limb_joints(body), picture)
    found = run_json(PROGRAM, "puppet", picture, "--motion", "bob", "--frames", 2, "--out", FOLDER / "sheets",
                     "--overwrite", "--json")
    errors = [float(np.linalg.norm(truth[side + bone] - found["markers"][f"{side.lower()}_{marker}"][:2]))
              for side in ("Left", "Right") for bone, marker in MARKERS.items() if side + bone in truth]
    return 100 * mean(errors) / HEIGHT, len(found["free"])


def report() -> None:
    for folder in (FOLDER, CONVERTED):
        folder.mkdir(parents=True, exist_ok=True)
    skin = load_judge()
    results = {source.stem: [measure(skin, source, drop) for drop in DROPS.values()]
               for source in sorted((SHARED / "samples" / "meshes" / "rigged").glob("*"))}
    rows = [[name, *(f"{error:.1f} ({free})" for error, free in poses)] for name, poses in results.items()]
    rows.append(["Mean", *(f"{mean(error for error, _ in column):.1f}" for column in zip(*results.values()))])
    print_table("Joint error in a front view, in percent of the height (and free limbs, of 3)", ["Mesh", *DROPS], rows)


if __name__ == "__main__":
    report()
