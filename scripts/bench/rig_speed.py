"""The whole rig command on one generated mesh, cut ever finer, as an OBJ and as a GLB."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench_setup import PROGRAM, SHARED, WORK, print_table, run, run_json
from speed import cost_of

Points = NDArray[np.float64]
Faces = NDArray[np.int64]

# Each sample, and the triangles that it is cut to.
CASES = (("goblin", 0), ("boy", 100_000), ("mech", 100_000), ("dwarf", 1_000_000), ("boy", 1_000_000))


def read_obj(path: Path) -> tuple[Points, Faces]:
    rows = [line.split() for line in path.read_text().splitlines() if line[:2] in ("v ", "f ")]
    points = [row[1:4] for row in rows if row[0] == "v"]
    corners = [[int(corner.split("/")[0]) - 1 for corner in row[1:]] for row in rows if row[0] == "f"]
    faces = [[face[0], second, third] for face in corners for second, third in zip(face[1:], face[2:])]
    return np.array(points, dtype=np.float64), np.array(faces, dtype=np.int64)


def cut_to(points: Points, faces: Faces, count: int) -> tuple[Points, Faces]:
    """Quarters all the triangles while that fits, and then cuts some in three, which opens no crack."""
    while 4 * len(faces) <= count:
        sides = np.sort(np.stack([faces, np.roll(faces, -1, axis=1)], axis=2), axis=2).reshape(-1, 2)
        edges, which = np.unique(sides, axis=0, return_inverse=True)
        middles = which.reshape(-1, 3) + len(points)
        points = np.vstack([points, points[edges].mean(axis=1)])
        corners = np.stack([faces, middles, np.roll(middles, 1, axis=1)], axis=2)
        faces = np.concatenate([corners, middles[:, None]], axis=1).reshape(-1, 3)
    while (more := min(len(faces), (count - len(faces)) // 2)) > 0:
        cut = faces[:more]
        centres = np.repeat(np.arange(more)[:, None] + len(points), 3, axis=1)
        points = np.vstack([points, points[cut].mean(axis=1)])
        faces = np.vstack([np.stack([cut, np.roll(cut, -1, axis=1), centres], axis=2).reshape(-1, 3), faces[more:]])
    return points, faces


def inputs_of(name: str, count: int) -> list[Path]:
    obj = WORK / f"{name}-{count}.obj"
    glb = obj.with_suffix(".glb")
    if not glb.exists():
        points, faces = cut_to(*read_obj(SHARED / "samples" / "meshes" / "generated" / f"{name}.obj"), count)
        with obj.open("w") as file:
            np.savetxt(file, points, "v %.6f %.6f %.6f")
            np.savetxt(file, faces + 1, "f %d %d %d")
        run("assimp", "export", obj, glb, "-fglb2", "-jiv")
    return [obj, glb]


def report() -> None:
    rows = []
    for name, count in CASES:
        for mesh in inputs_of(name, count):
            result = run_json(PROGRAM, "rig", mesh, "--out", WORK / "rigged.glb", "--json")
            cost = cost_of(PROGRAM, "rig", mesh, "--out", "OUT/rigged.glb")
            convert = cost_of("assimp", "export", mesh, "OUT/plain.glb", "-fglb2")
            rows.append([name + mesh.suffix, result["triangles"], cost.seconds, result["seconds"]["weights"],
                         round(cost.megabytes), f"{cost.seconds / convert.seconds:.1f}x"])
    print_table("Rigging", ["Mesh", "Triangles", "`rig`, s", "Weights, s", "Peak MB", "Against converting with Assimp"],
                rows)
