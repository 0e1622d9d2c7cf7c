"""The studio's real window under Xvfb: how soon it answers, on short and long clips, and on light and heavy meshes."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Iterator

from bench_setup import BUILD, SHARED, Json, print_table
from rig_speed import inputs_of
from speed import FIVE_SECONDS, ROUNDS, fox

FIGURES = {
    "up": "Start to window",
    "dropToPlay": "Drop to playing",
    "playToAllRead": "From then until every frame has its proxy",
    "cutoutSeek95": "Seek, cut-out, 95th percentile",
    "sourceSeek95": "Seek, source, 95th percentile",
    "cutoutSharpMedian": "Seek to the full-size cut-out, median",
    "sourceSharpMedian": "Seek to the full-size source, median",
    "matteMedian": "Matte change to screen, median",
    "matte95": "Matte change to screen, 95th percentile",
    "export": "Export",
    "longestStall": "Longest stall through all of these",
    "grain": "Line weight and grain to screen, median",
    "pixelArt": "Turn to pixel art, with its height and palette",
    "outline": "Outline to screen, median",
    "paletteColour": "A colour of the palette to screen, median",
    "nativeHeight": "Native height to screen, median",
    "styleStall": "Longest stall through these changes of style",
    "styleWork": "That in CPU time of the window's thread",
    "moveSet": "Show a move set of 40 animations at 256 px",
    "moveSetChecked": "From then until it is packed and checked",
    "moveSetStall": "Longest stall through its views and an edit",
    "moveSetWork": "The same in CPU time of the window's thread",
    "open": "Open a project of 200 animations",
    "openToPlay": "Open it until its first animation plays",
}
RIG_FIGURES = {
    "dropToRigged": "Drop to the rigged character on screen",
    "markerToWeights": "A marker's move to its weights on screen, median",
    "toWeights": "Turn to the Weights step, until the brush is ready",
    "reduce": "Reduce it",
    "arrivalWork": "Longest stall in the arrival, in CPU time of the window's thread",
    "editWork": "The same through these edits, a stroke, a test pose and an undo",
}
PUPPET_FIGURES = {
    "dropToWalk": "Drop to walking",
    "walkToLibrary": "Then to both animations",
    "dragMedian": "Drag to preview, median",
    "drag95": "95th percentile",
    "releaseToLibrary": "Release to animations",
    "puppetWork": "Longest stall, in CPU time",
}
STORY_FIGURES = {
    "dropToBoard": "Drop the script, to its board",
    "scrollMedian": "Scroll by 90 px, median",
    "scroll95": "95th percentile",
    "scrollWork": "Longest stall from top to bottom, in CPU time of the window's thread",
    "thumbnails": "A screen of new thumbnails",
    "moveMedian": "Move a shot, median",
}


@contextmanager
def display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


def measure(clip: Path, screen: str) -> Json:
    with tempfile.TemporaryDirectory() as home:
        own = {f"XDG_{kind}": home for kind in ("CONFIG_HOME", "DATA_HOME", "RUNTIME_DIR")}
        command = [BUILD / "tests" / "bin" / "studio_bench", clip]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True,
                              env={**os.environ, **own, "DISPLAY": screen, "QT_QPA_PLATFORM": "xcb"}) as studio:
            assert studio.stdout
            studio.stdout.readline()
            up = time.perf_counter() - start
            figures = json.loads(studio.stdout.readline())
        return {**figures, "up": up}


def rows_of(figures: dict[str, str], runs: list[list[Json]]) -> list[list[object]]:
    return [[label, *(round(1000 * median(run[key] for run in rounds)) for rounds in runs)]
            for key, label in figures.items()]


def report() -> None:
    clips = [fox("1280x720", FIVE_SECONDS), fox("1920x1080", FIVE_SECONDS), fox("1920x1080", 10 * FIVE_SECONDS)]
    with display() as screen:
        runs = [[measure(clip, screen) for _ in range(ROUNDS)] for clip in clips]
    rows = rows_of(FIGURES, runs)
    peaks = [round(max(run["megabytes"] for run in rounds)) for rounds in runs]
    rows.append(["Peak memory up to the export, MB", *peaks])
    print_table("The window, in milliseconds", ["", "5 s, 720p", "5 s, 1080p", "50 s, 1080p"], rows)


def report_rig() -> None:
    meshes = [inputs_of(name, count)[1] for name, count in (("goblin", 0), ("boy", 100_000), ("boy", 1_000_000))]
    with display() as screen:
        runs = [[measure(mesh, screen) for _ in range(ROUNDS)] for mesh in meshes]
    print_table("The Rig workspace, in milliseconds", ["", "16,358 triangles", "100,000", "1,000,000"],
                rows_of(RIG_FIGURES, runs))


def report_puppet() -> None:
    rows: list[list[object]] = []
    with display() as screen:
        for picture in sorted((SHARED / "samples" / "stills").glob("*.png")):
            runs = [measure(picture, screen) for _ in range(3)]
            rows.append([picture.stem, *(row[1] for row in rows_of(PUPPET_FIGURES, [runs]))])
    print_table("The Puppet step, in milliseconds", ["", *PUPPET_FIGURES.values()], rows)


def report_story() -> None:
    counts, in_a_scene = (30, 300), 10
    with display() as screen, tempfile.TemporaryDirectory() as folder:
        scripts = [Path(folder) / f"{count}.fountain" for count in counts]
        for script, count in zip(scripts, counts):
            script.write_text("".join(
                (f"EXT. FIELD {shot} - DAY\n\n" if shot % in_a_scene == 0 else "")
                + f"The fox trots past gate {shot} and looks back at the mill.\n\n" for shot in range(count)))
        runs = [[measure(script, screen) for _ in range(ROUNDS)] for script in scripts]
    print_table("The Storyboard's board, in milliseconds", ["", *(f"{count} shots" for count in counts)],
                rows_of(STORY_FIGURES, runs))
