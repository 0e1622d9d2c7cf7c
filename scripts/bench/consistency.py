"""How often the measures of style are right, and whether the checklist raises false alarms on true pixel art."""

from __future__ import annotations

import json
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Sequence

from bench_setup import BUILD, PROGRAM, SHARED, WORK, Json, print_table, run

FOLDER = WORK / "consistency"
BENCH = BUILD / "tests" / "bin" / "consistency_bench"
FIRST_SEED, SEEDS = 2001, 100  # none of which had a part in setting the thresholds
CHARACTERS = {
    "girl": ("girl-walk-grey-bars.mp4", "girl-jump-grey-bars.mp4", "girl-strut-grey-bars.mp4"),
    "devil": ("devil-walk-black.mp4", "devil-walk-turns-black.mp4", "devil-walk-black-clipped.mp4"),
    "cat": ("cat-idle-magenta.mp4", "cat-pounce-magenta-shadow.mp4", "cat-nod-magenta.mp4"),
    "boy": ("boy-idle-cut-white.mp4", "boy-run-white.mp4", "boy-wave-white.webp"),
    "pixelgirl": ("pixelgirl-run-white.mp4", "pixelgirl-idle-white.mp4", "pixelgirl-wave-white.webp"),
    "witch": ("witch-walk-front-grey.gif", "witch-attack-grey.gif"),
}
STYLES = {
    "painted": (),
    "pixel": ("--pixel",),
    "pixel, 32 px, dark": ("--pixel", "--height", "32", "--outline", "dark"),
    "pixel, 20 px, selective": ("--pixel", "--height", "20", "--outline", "selective"),
}


def rate_rows(trials: Sequence[Json]) -> list[list[object]]:
    flags: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for trial in trials:
        if "trial" in trial:
            flags[trial["trial"]][trial["art"]].append(trial["flagged"])
    return [[name, *(f"{sum(by_art[art])}/{len(by_art[art])}" if by_art[art] else "" for art in ("painted", "pixel"))]
            for name, by_art in sorted(flags.items())]


def sheets_in(style: str) -> list[Path]:
    """Made anew each time, since their pixels are what is under test."""
    folder = FOLDER / style.replace(",", "").replace(" ", "-")
    for name, clips in CHARACTERS.items():
        run(PROGRAM, "spritify", *(SHARED / "samples" / "clips" / clip for clip in clips), "--out", folder,
            "--name", name, *STYLES[style])
    return [folder / f"{name}.json" for name in CHARACTERS]


def findings_on(sheets: Sequence[Path]) -> set[tuple[str, str]]:
    """Each item that fails, with its animation."""
    found = set()
    for sheet in sheets:
        report = subprocess.run([PROGRAM, "check", sheet, "--json"], check=False, stdout=subprocess.PIPE).stdout
        found |= {(item["item"], finding.get("animation", sheet.stem))
                  for item in json.loads(report)["items"] for finding in item["findings"]}
    return found


def report() -> None:
    header = ["Case", "Painted", "Pixel art"]
    print_table("Made figures that were flagged", header, rate_rows(json.loads(run(BENCH, "made", FIRST_SEED, SEEDS))))
    if not SHARED.is_dir():
        return
    sheets = {style: sheets_in(style) for style in STYLES}
    trials = [trial for art in ("painted", "pixel") for trial in json.loads(run(BENCH, art, *sheets[art]))]
    print_table("Real animations that were flagged", header, rate_rows(trials))
    print_table("What is told of real animations", ["Art", "Animation", "Style"],
                [[trial["art"], trial["subject"], trial["style"]] for trial in trials if "style" in trial])
    findings = {style: findings_on(each) for style, each in sheets.items()}
    print_table("The checklist on the same clips", ["Style", "Findings", "Those that the painted sheets do not have"],
                [[style, len(found), "; ".join(" in ".join(each) for each in sorted(found - findings["painted"]))]
                 for style, found in findings.items()])
