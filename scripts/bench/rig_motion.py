"""Every preset and every sample motion on every sample character: loops, planted feet and limb directions."""

from __future__ import annotations

import functools
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from bench_setup import PROGRAM, ROOT, SHARED, WORK, Json, print_table, run, run_json
from posed_files import Floats, Glb, bvh_joints, sampled
from real_clips import engine_judges
from rig_files import HERE, played_in, worst_gap

FOLDER = WORK / "motion"
SAMPLES = SHARED / "samples"
TOUCHING = 0.003  # of the height: a foot whose lowest vertex is this near the ground is planted
LIMBS = [(f"{side}-{bone}", f"{side}-{end}") for bone, end in
         (("upper-arm", "forearm"), ("forearm", "hand"), ("thigh", "shin"), ("shin", "foot"))
         for side in ("left", "right")]


def characters() -> list[Path]:
    """The rigged samples as they are stored, and the generated ones as the rig command leaves them."""
    rigs = sorted((SAMPLES / "meshes" / "rigged").iterdir())
    for mesh in sorted((SAMPLES / "meshes" / "generated").glob("*.obj")):
        rigs.append(FOLDER / "rigs" / f"{mesh.stem}.glb")
        run(PROGRAM, "rig", mesh, "--out", rigs[-1])
    return rigs


def motion_files() -> list[Path]:
    return sorted(path for path in (SAMPLES / "motions").iterdir() if path.suffix in (".bvh", ".fbx"))


def animated(rig: Path, motions: list[Path] | list[str], *flags: str) -> tuple[Path, Json]:
    out = FOLDER / f"{rig.stem}{''.join(flags)}.glb"
    return out, run_json(PROGRAM, "animate", rig, "--motion", *motions, "--out", out, "--json", *flags)


def times_of(clip: Json, steps_a_frame: int = 1) -> Floats:
    return np.linspace(0, clip["seconds"], steps_a_frame * round(clip["seconds"] * clip["fps"]) + 1, dtype=float)


def footing(path: Path, made: Json) -> dict[str, tuple[float, float]]:
    """For each clip, as shares of the height: the longest slide of the skin that touches the ground, summed through
    one footfall, and the deepest that a foot sinks."""
    glb = Glb(path)
    resting = glb.attribute("POSITION")[:, 1]
    ground, height = resting.min(), np.ptp(resting)
    feet = [np.isin(glb.strongest_nodes(), glb.below(glb.names.index(made["bones"][f"{side}-foot"])))
            for side in ("left", "right")]
    found = {}
    for clip, keys in zip(made["clips"], glb.doc["animations"]):
        times = times_of(clip)
        places = glb.places(keys, times)
        slide = depth = 0.0
        for foot in feet:
            points = glb.skinned(places, foot) - [0, ground, 0]
            if "strideSpeed" in clip:
                points += times[:, None, None] * np.array(clip["velocity"])
            higher = np.maximum(points[1:, :, 1], points[:-1, :, 1])
            frames, lowest = np.arange(len(higher)), higher.argmin(axis=1)
            ways = np.linalg.norm(np.diff(points, axis=0)[frames, lowest][:, ::2], axis=1)
            steps = list(zip(ways, higher[frames, lowest] < TOUCHING * height))
            # A loop that is never off the ground has no end to its footfall, so one lap counts.
            laps = 2 if clip["loops"] and not all(touches for _, touches in steps) else 1
            total = 0.0
            for way, touches in steps * laps:
                total = total + way if touches else 0
                slide = max(slide, total)
            depth = max(depth, -points[..., 1].min())
        found[clip["name"]] = (slide / height, depth / height)
    return found


@functools.cache
def converted(path: Path) -> Glb:
    copy = FOLDER / f"source_{path.stem}.glb"
    run("assimp", "export", path, copy, "-fglb2")
    return Glb(copy)


def limbs_of(names: list[str], joints: Floats, bones: Json) -> Floats:
    spans = np.stack([joints[:, names.index(bones[end])] - joints[:, names.index(bones[start])]
                      for start, end in LIMBS], axis=1)
    ways: Floats = spans / np.linalg.norm(spans, axis=2, keepdims=True)
    return ways


@functools.cache
def source_joints(path: Path, clip_name: str, seconds: float, count: int) -> tuple[list[str], Floats]:
    """The last `seconds` of the take, which leaves out a leading reference frame."""
    times = np.linspace(-seconds, 0, count)
    if path.suffix == ".bvh":
        names, keys, joints = bvh_joints(path)
        return names, sampled(keys[-1] + times, keys, joints)
    glb = converted(path)
    clips = glb.doc["animations"]
    clip = next((each for each in clips if each["name"].split("|")[-1] == clip_name), clips[0])
    length = np.ptp(np.vstack([glb.rows(sampler["input"]) for sampler in clip["samplers"]]))
    return glb.names, glb.places(clip, length + times)[:, :, :3, 3]


def limb_errors(path: Path, made: Json) -> dict[str, Floats]:
    """For each clip, each limb's mean angle in degrees from the source's, after one turn of the whole take."""
    glb = Glb(path)
    found = {}
    for clip, keys in zip(made["clips"], glb.doc["animations"]):
        times = times_of(clip)
        ours = limbs_of(glb.names, glb.places(keys, times)[:, :, :3, 3], made["bones"])
        names, joints = source_joints(Path(clip["motion"]), clip["name"], clip["sourceRange"][1], len(times))
        theirs = limbs_of(names, joints, clip["bones"]).reshape(-1, 3)
        turn = Rotation.align_vectors(ours.reshape(-1, 3), theirs)[0]
        cosines = np.sum(ours * turn.apply(theirs).reshape(ours.shape), axis=2)
        found[clip["name"]] = np.degrees(np.arccos(np.clip(cosines, -1, 1))).mean(axis=0)
    return found


def loop_figures(judge: Path, path: Path, made: Json) -> list[object]:
    verdict = json.loads(subprocess.run(["node", judge, path], capture_output=True, text=True).stdout)
    loops = [seen for seen, clip in zip(verdict["three"]["clips"], made["clips"]) if clip["loops"]]
    return [verdict["validator"]["errorCount"], len(loops), max(loop["firstKeySeconds"] for loop in loops),
            max(loop["poseGapDegrees"] for loop in loops), max(loop["rootTravel"]["length"] for loop in loops),
            max(loop["seam"]["ratio"] for loop in loops), max(loop["seam"]["worstBoneRatio"] for loop in loops)]


def report_gaits() -> None:
    """The built-in walk and run beside captured ones, on one character."""
    path, made = animated(SAMPLES / "meshes" / "rigged" / "mannequin.glb",
                          ["walk", str(SAMPLES / "motions" / "cmu_walk.bvh"),
                           "run", str(SAMPLES / "motions" / "run_short.bvh")])
    glb, rows = Glb(path), []
    for clip, keys in zip(made["clips"], glb.doc["animations"]):
        places = glb.places(keys, times_of(clip, 4))[:, :, :3, 3]
        at = {role: places[:, glb.names.index(bone)] for role, bone in made["bones"].items()}
        upper_arm, forearm, thigh, shin = (at[end] - at[start] for start, end in LIMBS[::2])
        leg = float(np.linalg.norm(thigh[0]) + np.linalg.norm(shin[0]))
        swings = [np.ptp(np.arctan2(limb[:, 2], -limb[:, 1])) for limb in (thigh, upper_arm)]
        turns = [np.ptp(np.arctan2(*(at[f"left-{role}"] - at[f"right-{role}"]).T[::-2]))
                 for role in ("thigh", "upper-arm")]
        angles = [*swings, bends(thigh, shin).max(), bends(upper_arm, forearm).mean(), *turns]
        rows.append([clip["name"], clip["seconds"], clip["strideSpeed"] * clip["seconds"] / leg,
                     float(100 * np.ptp(at["hips"][:, 1]) / leg), *(round(np.degrees(each)) for each in angles)])
    print_table("Built-in and captured gaits; angles are in degrees",
                ["Clip", "Cycle, s", "Stride, legs", "Bounce, % of a leg", "Thigh swing", "Arm swing", "Knee, most",
                 "Elbow, mean", "Hips' turn", "Shoulders' turn"], rows)


def bends(upper: Floats, lower: Floats) -> Floats:
    angles: Floats = np.arctan2(np.linalg.norm(np.cross(upper, lower), axis=1), np.sum(upper * lower, axis=1))
    return angles


def report_fbx(judges: Path, rigs: list[Path]) -> None:
    shutil.copyfile(HERE / "poses_in_three.mjs", judges / "poses_in_three.mjs")
    rows = []
    for rig in rigs:
        glb, fbx = (FOLDER / f"{rig.stem}-both{suffix}" for suffix in (".glb", ".fbx"))
        for out in (glb, fbx):
            run(PROGRAM, "animate", rig, "--motion", "walk", "kick", SAMPLES / "motions" / "run_short.bvh",
                "--out", out)
        run("node", judges / "poses_in_three.mjs", glb, fbx)
        run("blender", "-b", "--python-exit-code", 1, "-P", HERE / "poses_in_blender.py", "--", glb, fbx)
        height = float(np.ptp(Glb(glb).attribute("POSITION")[:, 1]))
        rows.append([rig.stem, *(f"{worst_gap(played_in(each, fbx), played_in(each, glb), height):.4f}"
                                 for each in ("blender", "three"))])
    print_table("The FBX's posed vertices from the GLB's, in percent of the height",
                ["Character", "Blender", "three.js"], rows)


def worst(values: dict[str, float], scale: float = 1) -> str:
    name = max(values, key=lambda key: values[key])
    return f"{values[name] * scale:.2f} ({name})"


def report() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    judges = engine_judges()
    motions = sorted(path.stem for path in (ROOT / "resources" / "motions").glob("*.json"))
    motions += map(str, motion_files())
    loops, feet, limbs = [], [], []
    rigs = characters()
    for rig in rigs:
        path, made = animated(rig, motions)
        if judges:
            loops.append([rig.stem, *loop_figures(judges[0].parent / "gltf.mjs", path, made)])
        # A take that wanders has no stride speed to add back, so it is judged with its root motion.
        wanderers = [Path(clip["motion"]) for clip in made["clips"]
                     if any(note.startswith(clip["name"] + " travels") for note in made["notes"])]
        found = footing(path, made) | (footing(*animated(rig, wanderers, "--root-motion")) if wanderers else {})
        slides = {name: slide for name, (slide, _) in found.items()}
        gaits = {clip["name"]: slides[clip["name"]] for clip in made["clips"] if "strideSpeed" in clip}
        feet.append([rig.stem, worst(gaits, 100), f"{sum(slide < 0.01 for slide in slides.values())} of {len(slides)}",
                     worst(slides, 100), worst({name: depth for name, (_, depth) in found.items()}, 100),
                     float(sum(made["seconds"].values()))])
        if shutil.which("assimp"):
            errors = limb_errors(*animated(rig, motion_files(), "--loop=once", "--free-arms"))
            each = np.array(list(errors.values()))
            limbs.append([rig.stem, float(each[:, :4].mean()), float(each[:, 4:].mean()), float(each.mean()),
                          worst({name: float(angles.mean()) for name, angles in errors.items()})])
    print_table("Loops, at their worst", ["Character", "Validator errors", "Loops", "First key, s", "Pose gap, degrees",
                                          "Root travel, m", "Seam ratio", "Of the worst bone"], loops)
    print_table("Planted feet, in percent of the height", ["Character", "Slide in a walk or run", "Clips under 1",
                                                           "Slide in any clip", "Sinking", "Seconds for all"], feet)
    print_table("Limb directions, in degrees from the source",
                ["Character", "Arms", "Legs", "All", "Worst clip"], limbs)
    report_gaits()
    if judges and shutil.which("blender"):
        report_fbx(judges[0].parent, rigs)
