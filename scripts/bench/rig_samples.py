"""Every sample mesh rigged as it is stored: are the weights whole, the seams closed and the file valid?"""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from scipy.spatial import cKDTree

from bench_setup import PROGRAM, WORK, print_table, run_json
from posed_files import Glb
from real_clips import engine_judges
from rig_files import samples

SAME_PLACE = 1e-6  # of the height, as skin.py has it
ROUNDING = 1e-4  # of a vertex's weight


def faults_of(path: Path) -> tuple[int, int]:
    """How many vertices have weights that do not sum to one, and how many pairs at one place have different ones."""
    glb = Glb(path)
    parts = [part["attributes"] for mesh in glb.doc["meshes"] for part in mesh["primitives"]]
    points, joints, shares = (np.vstack([glb.rows(part[key]) for part in parts])
                              for key in ("POSITION", "JOINTS_0", "WEIGHTS_0"))
    weights = csr_matrix((shares.ravel(), (np.arange(len(points)).repeat(4), joints.ravel().astype(int))))
    one, other = cKDTree(points).query_pairs(SAME_PLACE * np.ptp(points[:, 1]), output_type="ndarray").T
    gaps = abs(weights[one] - weights[other]).sum(axis=1)
    return int(np.sum(abs(shares.sum(axis=1) - 1) > ROUNDING)), int(np.sum(gaps > ROUNDING))


def report() -> None:
    judges, rigged, rows = engine_judges(), WORK / "rigged.glb", []
    for sample in samples() if judges else []:
        result = run_json(PROGRAM, "rig", sample, "--out", rigged, "--json")
        judged = subprocess.run(["node", judges[0].parent / "gltf.mjs", rigged], capture_output=True)
        verdict = json.loads(judged.stdout)
        errors = len(verdict["faults"]) + (verdict["validator"] or {}).get("errorCount", 0)
        rows.append([sample.name, result["triangles"], *faults_of(rigged), errors])
    print_table("The samples, rigged as stored", ["Sample", "Triangles", "Unweighted", "Cracks", "Errors"], rows)
    if any(any(row[2:]) for row in rows):
        sys.exit("A rigged sample has a fault.")
