"""Skin weights beside Blender's automatic ones: the error against artists' rigs, and the time to solve and to paint."""

from __future__ import annotations

import json
import shutil
from pathlib import Path

import numpy as np

from bench_setup import BUILD, PROGRAM, SHARED, WORK, Json, judge, print_table, run, run_json

FOLDER = WORK / "weights"
SAMPLES = SHARED / "samples" / "meshes"
EXTRA = SHARED / "extra-meshes"
ERRORS = ("deform_mean", "deform_p99")
ROUNDS = 3


def blender_heat(source: Path, target: Path, *options: str | int) -> Json:
    """After welding. No file is written if Blender gives no vertex any weight."""
    lines = run("blender", "-b", "--factory-startup", "--python-exit-code", 1, "-P",
                SHARED / "judges" / "blender_heat.py", "--", source, target, "--merge", *options).splitlines()
    result: Json = json.loads(next(line for line in lines if line.startswith("RESULT ")).removeprefix("RESULT "))
    return result


def rig(source: Path, target: Path, *options: str | int) -> Json:
    return run_json(PROGRAM, "rig", source, "--out", target, "--json", *options)


def stripped(sample: Path) -> tuple[Path, Path]:
    """The artist's rig as a GLB, and the same without its weights."""
    truth, bare = sample, FOLDER / f"{sample.stem}-bare.glb"
    if sample.suffix == ".fbx":
        truth = FOLDER / f"{sample.stem}-truth.glb"
        run("assimp", "export", sample, truth, "-fglb2")
    judge("skin.py", "strip", truth, bare, "--keep-skeleton")
    return truth, bare


def report_errors(title: str, samples: list[Path]) -> None:
    rows: list[list[object]] = []
    compared = []
    ours, theirs = FOLDER / "ours.glb", FOLDER / "blender.glb"
    for sample in samples:
        truth, bare = stripped(sample)
        rig(bare, ours, "--keep-skeleton")
        verdict = json.loads(judge("skin.py", "weights", truth, ours))
        errors = [100 * verdict[key] for key in ERRORS]
        if blender_heat(bare, theirs)["unweighted"] == 0:
            peer = json.loads(judge("skin.py", "weights", truth, theirs))
            errors += [100 * peer[key] for key in ERRORS]
            compared.append(errors)
        cells = [f"{error:.3f}" for error in errors] + ["failed"] * (4 - len(errors))
        rows.append([sample.stem, *cells, f"{verdict['unweighted']:g}", f"{verdict['seam_gap']:g}"])
    rows.append([f"Average of the {len(compared)} that Blender weights whole",
                 *(f"{error:.3f}" for error in np.mean(compared, axis=0)), "", ""])
    print_table(f"{title}: deformation error, in percent of the height",
                ["Sample", "Mean", "99th percentile", "Blender's mean", "Blender's 99th", "Unweighted", "Crack"], rows)


def timed_meshes() -> list[tuple[str, Path]]:
    """Rigged GLBs from 10,000 triangles up: reduced, as stored and subdivided."""
    meshes = []
    for sample in sorted((SAMPLES / "generated").glob("*.obj")):
        for label, options in {"reduced": ["--triangles", "10000"], "as stored": list[str]()}.items():
            path = FOLDER / f"{sample.stem} {label}.glb"
            rig(sample, path, *options)
            meshes.append((f"{sample.stem}, {label}", path))
    meshes.append(("mannequin, as stored", stripped(SAMPLES / "rigged" / "mannequin.glb")[1]))
    for name, source in (("big_head_mascot", stripped(SAMPLES / "rigged" / "big_head_mascot.glb")[1]),
                         ("boy", FOLDER / "boy as stored.glb")):
        path = FOLDER / f"{name} subdivided.glb"
        blender_heat(source, path, "--subdivide", 1)
        meshes.append((f"{name}, subdivided", path))
    return meshes


def report_solve_time() -> None:
    rows = []
    for label, path in timed_meshes():
        ours = min(rig(path, FOLDER / "ours.glb", "--keep-skeleton")["seconds"]["weights"] for _ in range(ROUNDS))
        peers = [blender_heat(path, FOLDER / "blender.glb") for _ in range(ROUNDS)]
        theirs = min(peer["seconds"] for peer in peers)
        rows.append([label, f"{peers[0]['triangles']:,}", f"{1000 * ours:.1f}", f"{1000 * theirs:.0f}",
                     f"{theirs / ours:.0f}"])
    print_table(f"The weight solve, in milliseconds, best of {ROUNDS}",
                ["Mesh", "Triangles", "Ours", "Blender", "Times faster"], rows)


def report_live_time() -> None:
    rows = []
    for triangles in (10_000, 100_000, 1_000_000):
        times = run_json(BUILD / "tests" / "bin" / "weights_bench", triangles)
        rows.append([f"{times['triangles']:,}", *(times[key] for key in ("first", "again", "add", "smooth", "copy"))])
    print_table("A made figure, in median milliseconds; dabs are mirrored and 20 cm across",
                ["Triangles", "First solve", "After a marker moves", "Add dab", "Smooth dab", "Copy a side"], rows)


def report() -> None:
    FOLDER.mkdir(exist_ok=True)
    report_live_time()
    if not all(shutil.which(program) for program in ("blender", "assimp")):
        print("\nWeights were not compared: that needs blender and assimp.")
        return
    report_errors("Rigged samples", sorted((SAMPLES / "rigged").iterdir()))
    report_errors("Creatures", sorted((SAMPLES / "creatures").iterdir()))
    if extra := sorted(path for folder in ("tuned", "held-out") for path in (EXTRA / folder).glob("*")):
        report_errors("Other rigs", extra)
    report_solve_time()
