"""Real generated clips: the action found against the one stated, and the sheets played in two engines."""

from __future__ import annotations

import csv
import re
import shutil
import subprocess
from pathlib import Path

from PIL import Image

from bench_setup import PROGRAM, SHARED, WORK, Json, print_table, run, run_json

SHEETS = WORK / "real"


def verdict(notes: str, animation: Json) -> tuple[str, str]:
    """What the clip's notes state, and whether the animation agrees: within 10% or 2 frames for a cycle."""
    first, end = animation["sourceRange"]
    if stated := re.search(r"Cycle (?:about )?(\d+) frames|one (\d+)-frame loop", notes):
        frames = int(stated[1] or stated[2])
        agrees = animation["loops"] and abs(end - first - frames) <= max(2, frames / 10)
        return f"cycle of {frames}", "yes" if agrees else "NO"
    if "One-shot" in notes:
        return "one-shot", "NO" if animation["loops"] else "yes"
    return "no clean cycle", ""


def save_over_grounds(sheet: Path) -> None:
    """The sheet over black, white and a busy picture, to be looked at."""
    cells = Image.open(sheet).convert("RGBA")
    coarse = (cells.width // 12 + 1, cells.height // 12 + 1)
    busy = Image.merge("RGB", [Image.effect_noise(coarse, 70).resize(cells.size) for _ in range(3)])
    page = Image.new("RGB", (cells.width, 3 * cells.height))
    for row, ground in enumerate((Image.new("RGB", cells.size), Image.new("RGB", cells.size, "white"), busy)):
        ground.paste(cells, mask=cells)
        page.paste(ground, (0, row * cells.height))
    (SHEETS / "over-grounds").mkdir(exist_ok=True)
    page.save(SHEETS / "over-grounds" / sheet.name)


def engine_judges() -> list[Path]:
    if not all(shutil.which(program) for program in ("npm", "node", "chromium")):
        print("\nThe engines were not run: they need npm, node and chromium.")
        return []
    folder = WORK / "engines"
    if not (folder / "node_modules").exists():
        shutil.copytree(SHARED / "judges" / "engines", folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        folder.chmod(0o755)
        run("npm", "install", "--prefix", folder)
    return [folder / "phaser.mjs", folder / "pixi.mjs"]


def report() -> None:
    clips = SHARED / "samples" / "clips"
    engines, rows = engine_judges(), []
    with open(clips / "SOURCES.tsv", encoding="utf-8", newline="") as table:
        for name, *_, notes in sorted(list(csv.reader(table, delimiter="\t"))[1:]):
            result = run_json(PROGRAM, "spritify", clips / name, "--out", SHEETS, "--json")
            animation = result["animations"][0]
            save_over_grounds(Path(result["image"]))
            played = [subprocess.run(["node", engine, result["json"]], capture_output=True) for engine in engines]
            passes = ", ".join("FAIL" if outcome.returncode else "pass" for outcome in played)
            rows.append([name, f"`{animation['loop']}`", *verdict(notes, animation), passes])
    print_table("Real clips", ["Clip", "Cut, as `--loop`", "Stated", "Agrees", "Phaser, PixiJS"], rows)
    print(f"\nLook at the sheets in {SHEETS / 'over-grounds'}")
