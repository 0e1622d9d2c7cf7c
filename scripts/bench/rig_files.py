"""3D files: the validator's verdict, how Blender and three.js play them, reduction, and the time to read and write."""

from __future__ import annotations

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
from scipy.spatial import cKDTree

from bench_setup import BUILD, SHARED, WORK, Json, print_table, run, run_json
from real_clips import engine_judges

FOLDER = WORK / "mesh-files"
BENCH = BUILD / "tests" / "bin" / "mesh_files_bench"
HERE = Path(__file__).parent
ROUNDS = 3


def samples() -> list[Path]:
    return sorted(path for path in (SHARED / "samples" / "meshes").glob("*/*") if path.suffix != ".json")


def worst_gap(played: Json, truth: Json, height: float) -> float:
    """How far a vertex of either ever lies from the nearest of the other, in percent of the height."""
    clips = [(played["clips"][name], clip) for name, clip in truth["clips"].items()]
    if any(abs(ours["seconds"] - theirs["seconds"]) > 1e-3 for ours, theirs in clips):
        return float("inf")
    pairs = [pair for ours, theirs in clips for pair in zip(ours["poses"], theirs["poses"])]
    gaps = [max(cKDTree(a).query(b)[0].max(), cKDTree(b).query(a)[0].max())
            for a, b in pairs or [(played["rest"], truth["rest"])]]
    return float(max(gaps) / height * 100)


def played_in(program: str, file: Path) -> Json:
    result: Json = json.loads(Path(f"{file}.{program}.json").read_text(encoding="utf-8"))
    return result


def report_playing(judges: Path) -> None:
    shutil.copyfile(HERE / "poses_in_three.mjs", judges / "poses_in_three.mjs")
    rows = []
    for sample in samples():
        source = Path(shutil.copyfile(sample, FOLDER / f"source-{sample.name}"))
        glb, fbx = FOLDER / f"{sample.stem}.glb", FOLDER / f"{sample.stem}.fbx"
        height = run_json(BENCH, sample, glb)["height"]
        run(BENCH, sample, fbx)
        verdict = json.loads(subprocess.run(["node", judges / "gltf.mjs", glb], capture_output=True).stdout)
        run("node", judges / "poses_in_three.mjs", glb, fbx, *[source] * (source.suffix != ".obj"))
        run("blender", "-b", "--python-exit-code", 1, "-P", HERE / "poses_in_blender.py", "--", glb, fbx)
        kept = "-"
        if source.suffix != ".obj":
            kept = f"{worst_gap(played_in('three', glb), played_in('three', source), height):.4f}"
        gaps = [worst_gap(played_in(each, fbx), played_in(each, glb), height) for each in ("blender", "three")]
        rows.append([sample.name, verdict["validator"]["errorCount"], kept, *(f"{gap:.4f}" for gap in gaps)])
    print_table("Written files; gaps are in percent of the height",
                ["Sample", "Validator errors", "GLB from its source", "FBX from GLB, Blender", "in three.js"], rows)


def report_reduction() -> None:
    rows = []
    for sample in samples():
        whole = run_json(BENCH, sample, FOLDER / "reduced.glb")["triangles"]
        if whole > 10_000:
            reached = [run_json(BENCH, sample, FOLDER / "reduced.glb", budget)["triangles"]
                       for budget in (10_000, 5000, 2000)]
            rows.append([sample.name, whole, *reached])
    print_table("Triangles reached", ["Sample", "As stored", "Budget 10,000", "5,000", "2,000"], rows)


def write_ring(path: Path, triangles: int) -> None:
    """A lumpy ring with UVs and normals, as an OBJ."""
    side = round((triangles / 2) ** 0.5)
    u, v = (grid.ravel() / side for grid in np.mgrid[:side + 1, :side + 1])
    around, across = 2 * np.pi * u, 2 * np.pi * v
    middles = np.column_stack([np.cos(around), np.sin(around), 0 * u])
    normals = middles * np.cos(across)[:, None] + np.outer(np.sin(across), [0, 0, 1])
    points = middles + normals * (0.3 + 0.05 * np.sin(9 * around) * np.sin(5 * across))[:, None]
    first = np.flatnonzero((u < 1) & (v < 1))[:, None] + 1
    faces = (first + [0, side + 1, side + 2, 0, side + 2, 1]).reshape(-1, 3)
    with path.open("w", encoding="ascii") as file:
        np.savetxt(file, points, "v %.6f %.6f %.6f")
        np.savetxt(file, np.column_stack([u, v]), "vt %.6f %.6f")
        np.savetxt(file, normals, "vn %.4f %.4f %.4f")
        np.savetxt(file, faces.repeat(3, axis=1), "f %d/%d/%d %d/%d/%d %d/%d/%d")


def report_speed() -> None:
    rows = []
    for triangles in (100_000, 1_000_000):
        ring = FOLDER / f"ring-{triangles}.obj"
        if not ring.exists():
            write_ring(ring, triangles)
        for suffix in (".glb", ".fbx"):
            run(BENCH, ring, ring.with_suffix(suffix))
        for suffix, kind in ((".ply", "plyb"), (".stl", "stlb"), (".dae", "collada")):
            if not ring.with_suffix(suffix).exists():
                run("assimp", "export", ring.with_suffix(".glb"), ring.with_suffix(suffix), f"-f{kind}")
        for suffix in (".glb", ".fbx", ".obj", ".dae", ".ply", ".stl"):
            times = [run_json(BENCH, ring.with_suffix(suffix), FOLDER / "timed.glb")["seconds"] for _ in range(ROUNDS)]
            rows.append([f"{triangles:,}", suffix, *(min(each[step] for each in times) for step in ("read", "write"))])
    print_table("Seconds to read a file and write it as a GLB", ["Triangles", "File", "Read", "Write"], rows)


def report() -> None:
    FOLDER.mkdir(exist_ok=True)
    if not all(shutil.which(program) for program in ("blender", "assimp")):
        print("\n3D files were not measured: that needs blender and assimp.")
        return
    report_speed()
    report_reduction()
    if judges := engine_judges():
        report_playing(judges[0].parent)
