"""Joints that `cyclewright rig` finds by itself, against those of the artists' own rigs, and the time that takes."""

from __future__ import annotations

import importlib
import shutil
import sys
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.spatial.transform import Rotation

from bench_setup import PROGRAM, SHARED, WORK, print_table, run, run_json
from rig_speed import inputs_of

FOLDER = WORK / "joints"
SETS = {"Samples, tuned on": SHARED / "samples" / "meshes" / "rigged",
        "More, tuned on": SHARED / "extra-meshes" / "tuned",
        "Held out": SHARED / "extra-meshes" / "held-out"}
DROPS = {"As stored": None, "A-pose": 45, "Arms down": 75}  # degrees below level
TURNS = {"Z up": ("x", 90), "Facing -Z": ("y", 180), "Facing +X": ("y", 90), "Upside down": ("z", 180)}
ROUNDS = 3


def load_judge() -> Any:
    """As a module, since a figure is posed between reading and stripping it."""
    sys.dont_write_bytecode = True
    sys.path.append(str(SHARED / "judges"))
    return importlib.import_module("skin")


def as_glb(source: Path) -> Path:
    if source.suffix == ".glb":
        return source
    converted = FOLDER / f"{source.stem}-converted.glb"
    if not converted.exists():
        run("assimp", "export", source, converted, "-fglb2")
    return converted


def lower_arms(skin: Any, body: Any, degrees: float) -> None:
    """Makes that the bind pose, by the artist's own weights."""
    joints = skin.limb_joints(body)
    moves = np.tile(np.eye(4), (len(body.bind), 1, 1))
    for side in ("Left", "Right"):
        shoulder = joints[f"{side}Arm"]
        arm = joints.get(f"{side}Hand", joints[f"{side}ForeArm"]) - shoulder
        angle = np.radians(degrees) + np.arcsin(arm[1] / np.linalg.norm(arm))
        axis = np.cross(arm, [0, -1, 0])
        move = np.eye(4)
        move[:3, :3] = Rotation.from_rotvec(axis / np.linalg.norm(axis) * angle).as_matrix()
        move[:3, 3] = shoulder - move[:3, :3] @ shoulder
        moved = {joint for joint in body.joints if np.array_equal(body.bind[joint, :3, 3], shoulder)}
        for node in body.glb.order:
            if node in moved or body.glb.parent.get(node) in moved:
                moved.add(node)
                moves[node] = move
    for part in body.parts:
        part.positions = skin.deform(part.positions, csr_matrix(skin.normalised(part.weights)), moves[body.joints])
    body.positions = np.vstack([part.positions for part in body.parts])
    body.bind = moves @ body.bind


def rigged_bare(skin: Any, body: Any) -> Any:
    bare, out = FOLDER / "bare.glb", FOLDER / "rigged.glb"
    skin.strip(body, bare, False)
    run(PROGRAM, "rig", bare, "--out", out, "--json")
    return skin.Character(out)


def turn_between(start: Any, end: Any) -> Any:
    """For two copies of a mesh with their vertices in the same order."""
    return Rotation.align_vectors(*(body.positions - body.positions.mean(axis=0) for body in (end, start)))[0]


def turn_back(rigged: Any, truth: Any) -> None:
    """The judge undoes only quarter turns, so it counts the straightening of a figure that stood askew as error."""
    if len(rigged.positions) != len(truth.positions):
        return
    turn = np.eye(4)
    turn[:3, :3] = turn_between(rigged, truth).as_matrix()
    rigged.positions = rigged.positions @ turn[:3, :3].T
    rigged.bind = turn @ rigged.bind


def errors_of(skin: Any, source: Path, drop: float | None) -> tuple[float, float]:
    """In percent of the height: as the judge has it, and with our whole turn undone."""
    truth = skin.Character(as_glb(source))
    if drop is not None:
        lower_arms(skin, truth, drop)
    rigged = rigged_bare(skin, truth)
    judged = skin.judge_joints(truth, rigged)["mean"]
    turn_back(rigged, truth)
    return 100 * judged, 100 * skin.judge_joints(truth, rigged)["mean"]


def cell_of(errors: list[tuple[float, float]]) -> str:
    judged, turned_back = (f"{mean(column):.1f}" for column in zip(*errors))
    return judged if judged == turned_back else f"{judged} ({turned_back})"


def report_errors() -> None:
    skin = load_judge()
    for title, folder in SETS.items():
        errors = {source.stem: [errors_of(skin, source, drop) for drop in DROPS.values()]
                  for source in sorted(folder.glob("*"))}
        if not errors:
            continue
        rows = [[name, *(cell_of([each]) for each in poses)] for name, poses in errors.items()]
        rows.append(["Mean", *(cell_of(list(column)) for column in zip(*errors.values()))])
        print_table(f"{title}: joint error in percent of the height (and with our turn undone)", ["Mesh", *DROPS], rows)


def stands_after(skin: Any, source: Path) -> list[bool]:
    """For each turn, whether the mesh ends up within 20 degrees of where it does without that turn."""
    wanted = rigged_bare(skin, skin.Character(as_glb(source)))
    stands = []
    for axis, degrees in TURNS.values():
        body = skin.Character(as_glb(source))
        for part in body.parts:
            part.positions = Rotation.from_euler(axis, degrees, degrees=True).apply(part.positions)
        stands.append(bool(turn_between(rigged_bare(skin, body), wanted).magnitude() < np.radians(20)))
    return stands


def report_standing() -> None:
    skin = load_judge()
    rows = []
    for title, folder in SETS.items():
        stands = [stands_after(skin, source) for source in sorted(folder.glob("*"))]
        if stands:
            rows.append([title, *(f"{sum(column)} of {len(column)}" for column in zip(*stands))])
    print_table("Meshes that are stood up and turned to the front", ["Set", *TURNS], rows)


def report_speed() -> None:
    rows = []
    for name, triangles in (("boy", 100_000), ("mech", 100_000), ("boy", 1_000_000), ("dwarf", 1_000_000)):
        command = (PROGRAM, "rig", inputs_of(name, triangles)[-1], "--out", FOLDER / "rigged.glb", "--json")
        times = [run_json(*command)["seconds"] for _ in range(ROUNDS)]
        stages = (min(each[stage] for each in times) for stage in ("upright", "markers"))
        rows.append([name, f"{triangles:,}", *(f"{seconds:.3f}" for seconds in stages)])
    print_table("Seconds to stand a mesh up and mark it", ["Mesh", "Triangles", "Upright", "Markers"], rows)


def report() -> None:
    FOLDER.mkdir(exist_ok=True)
    if not shutil.which("assimp"):
        print("\nJoints were not measured: that needs assimp.")
        return
    report_errors()
    report_standing()
    report_speed()
