"""The whole bake command against the render time of Blender's engines, and whether its bytes repeat."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path
from statistics import median

from bench_setup import PROGRAM, SHARED, print_table, run
from speed import ROUNDS, cost_of

# Every animated sample that the judge can read, with a part of its clip's name.
MODELS = {"rigged/big_head_mascot": "walk", "rigged/cesium_man": "", "rigged/chibi_knight": "walking_a",
          "rigged/lowpoly_knight": "walk", "rigged/mannequin": "", "creatures/fox": "walk", "creatures/horse": "walk",
          "creatures/spider": "walk"}
ENGINES = ("cycles", "workbench")  # Eevee takes over twenty times as long without a graphics card


def blender_seconds(model: Path, clip: str, engine: str) -> float:
    """At one sample a pixel, and without start-up, import or packing."""
    with tempfile.TemporaryDirectory() as folder:
        printed = run("xvfb-run", "-a", "blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P",
                      SHARED / "judges" / "blender_sprites.py", "--", model, folder, "--clip", clip, "--engine", engine)
    return float(json.loads(printed.split("RESULT ")[1].splitlines()[0])["seconds"])


def baked_bytes(model: Path, threads: int) -> list[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        run("env", f"CYCLEWRIGHT_THREADS={threads}", PROGRAM, "bake", model, "--out", folder)
        return [path.read_bytes() for path in sorted(Path(folder).iterdir())]


def report() -> None:
    rows = []
    for name, clip in MODELS.items():
        model = SHARED / "samples" / "meshes" / f"{name}.glb"
        repeats = baked_bytes(model, 1) == baked_bytes(model, 2) == baked_bytes(model, 7)
        cost = cost_of(PROGRAM, "bake", model, "--out", "OUT")
        peers = [median(blender_seconds(model, clip, engine) for _ in range(ROUNDS)) for engine in ENGINES]
        rows.append([model.stem, f"{cost.seconds:.3f}", round(cost.megabytes), *peers,
                     f"{min(peers) / cost.seconds:.1f}x", "yes" if repeats else "NO"])
    print_table("Baking 8 directions by 8 frames at 128 px",
                ["Model", "`bake`, s", "Peak MB", "Cycles, s", "Workbench, s", "Against the faster", "Same bytes"],
                rows)
