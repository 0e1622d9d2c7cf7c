"""The weight brush in the real Rig workspace under Xvfb, drawn by software OpenGL: how soon a dab shows."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile

from bench_setup import BUILD, Json, print_table
from window import display

TRIANGLES = 100_000


def measure(screen: str) -> list[Json]:
    with tempfile.TemporaryDirectory() as home:
        own = {f"XDG_{kind}": home for kind in ("CONFIG_HOME", "DATA_HOME", "RUNTIME_DIR")}
        command = [str(BUILD / "tests" / "bin" / "brush_bench"), str(TRIANGLES)]
        rows: list[Json] = json.loads(subprocess.check_output(
            command, env={**os.environ, **own, "DISPLAY": screen, "QT_QPA_PLATFORM": "xcb"}))
        return rows


def report() -> None:
    with display() as screen:
        rows = measure(screen)
    whole = rows[-1]["median"]
    print_table(f"From the mouse to the screen at {TRIANGLES:,} triangles, in milliseconds",
                ["", "Radius, cm", "Events", "Median", "95th percentile", "CPU, median", "Against a whole frame"],
                [[row["label"], round(100 * row["radius"]) or "", row["count"],
                  *(f"{row[key]:.1f}" for key in ("median", "slow", "work")), row["median"] / whole] for row in rows])


if __name__ == "__main__":
    report()
