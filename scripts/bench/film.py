"""Films: whether each format is exact and in step, and the export's time against FFmpeg's for the same frames."""

from __future__ import annotations

import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench_setup import BUILD, PROGRAM, ROOT, WORK, Json, print_table, run, run_json

FOLDER = WORK / "film"
WIDTH, HEIGHT, BLOCK, TICKS = 1920, 1080, 6, 48_000
SLOW = ("webm", "ogv")  # these are timed once, and the others by the best of three
FFMPEG = ("ffmpeg", "-v", "error", "-y")
# Those of core/ops/film/film_frames.cpp: the layout, the settings, and what is added for pixel art and for takes.
SETTINGS = {
    "mp4": ("yuv420p", "-c:v libx264 -threads 6 -preset medium -c:a aac -b:a 192k -movflags +faststart",
            "-tune animation -crf 12", "-crf 18"),
    "webm": ("yuv420p", "-c:v libvpx-vp9 -threads 4 -row-mt 1 -cpu-used 4 -b:v 0 -c:a libopus -b:a 160k",
             "-crf 12", "-crf 26"),
    "ogv": ("yuv420p", "-c:v libtheora -g 64 -c:a libvorbis -q:a 6", "-q:v 10", "-q:v 8"),
    "mkv": ("bgr0", "-c:v ffv1 -threads 4 -level 3 -slices 4 -g 1 -c:a flac", "", ""),
    "gif": ("pal8", "-an", "", ""),
}


def make_projects() -> list[int]:
    """The frames at which the footsteps fall."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    clip, still = ROOT / "resources" / "sample" / "fox-walk.mp4", FOLDER / "still.png"
    run(*FFMPEG, "-i", clip, "-frames:v", 1, "-s", "1536x1152", still)
    return [int(frame) for frame in run(BUILD / "tests" / "bin" / "film_bench", FOLDER, clip, still).split()]


def export(project: str, ending: str, *flags: str) -> Path:
    path = FOLDER / f"{project}.{ending}"
    run(PROGRAM, "film", FOLDER / project, "--out", path, *flags)
    return path


def seconds_of(*command: str | Path) -> float:
    began = time.perf_counter()
    run(*command)
    return time.perf_counter() - began


def race(project: str, ending: str) -> list[object]:
    """FFmpeg is handed the frames raw and in its encoder's own layout, so that it does nothing but encode."""
    path = export(project, ending) if ending in ("mkv", "gif") else FOLDER / f"{project}.{ending}"
    layout, settings, for_pixels, for_takes = SETTINGS[ending]
    raw = FOLDER / "raw.nut"
    table = "split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse=dither=none"
    if ending == "gif" and project == "filmed":
        layout, for_takes = "bgra", f"-vf {table}"  # these frames have no table of colours yet
    if layout == "pal8":
        run(*FFMPEG, "-i", path, "-vf", table, "-c:v", "rawvideo", raw)
    else:
        run(*FFMPEG, "-i", FOLDER / f"{project}.mkv", "-c:v", "rawvideo", "-pix_fmt", layout, "-c:a", "pcm_s16le", raw)
    flags = f"{settings} {for_pixels if project == 'pixel' else for_takes}".split()
    rounds = [(seconds_of(PROGRAM, "film", FOLDER / project, "--out", path),
               seconds_of(*FFMPEG, "-i", raw, *flags, FOLDER / f"theirs.{ending}"))
              for _ in range(1 if ending in SLOW else 3)]
    ours, theirs = (min(times) for times in zip(*rounds))
    raw.unlink()
    return [project, ending, ours, theirs, ours / theirs, path.stat().st_size / 1e6]


def probe(path: Path, *flags: str) -> Json:
    return run_json("ffprobe", "-v", "error", "-of", "json", *flags, path)


def tags_of(path: Path) -> list[object]:
    facts = probe(path, "-show_streams", "-show_format")
    video = facts["streams"][0]
    tags = (video.get(f"color_{name}", "-") for name in ("space", "primaries", "transfer", "range"))
    return [path.suffix, f"{float(facts['format']['duration']):.3f}", video["r_frame_rate"], " ".join(tags)]


def exactness(master: Path) -> list[object]:
    frames = uneven = unpaired = 0
    colours: set[int] = set()
    last = np.zeros(0, np.uint32)
    command = [*FFMPEG, "-i", str(master), "-f", "rawvideo", "-pix_fmt", "bgra", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as decoder:
        assert decoder.stdout
        while data := decoder.stdout.read(WIDTH * HEIGHT * 4):
            blocks = np.frombuffer(data, np.uint32).reshape(HEIGHT // BLOCK, BLOCK, WIDTH // BLOCK, BLOCK)
            native = blocks[:, :1, :, :1]
            uneven += int((blocks != native).sum())
            unpaired += frames % 2 == 1 and not np.array_equal(native, last)
            colours.update(np.unique(native).tolist())
            frames, last = frames + 1, native
    return [frames, uneven, unpaired, len(colours)]


def sound_of(path: Path) -> NDArray[np.float32]:
    """The left channel, from the time of the first picture on."""
    def start(stream: str) -> float:
        frames = probe(path, "-select_streams", stream, "-read_intervals", "%+0.5", "-show_frames")["frames"]
        return float(frames[0]["best_effort_timestamp_time"])

    command = [*FFMPEG, "-i", str(path), "-af", "pan=mono|c0=c0", "-f", "f32le", "-"]
    samples = np.frombuffer(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout, np.float32)
    late = round((start("a") - start("v")) * TICKS)
    return np.concatenate([np.zeros(max(0, late), np.float32), samples[max(0, -late):]])


def worst_onset(path: Path, frames: list[int]) -> float:
    """Ms between a footstep's frame and the first sample near it that has a fifth of its peak."""
    sound, reach, errors = np.abs(sound_of(path)), TICKS // 25, []
    for due in (frame * TICKS // 12 for frame in frames):
        first = max(0, due - reach)
        near = sound[first:due + reach]
        errors.append(abs(first + int(np.argmax(near > near.max() / 5)) - due))
    return 1000 * max(errors) / TICKS


def report() -> None:
    steps = make_projects()
    endings = ("mkv", "mp4", "webm", "ogv", "gif")
    print_table("Export at 1920 x 1080", ("Film", "Format", "Seconds", "FFmpeg's", "Ratio", "MB"),
                [race(project, ending) for project in ("pixel", "filmed") for ending in endings])
    print_table("The sample's master", ("Frames", "Px unlike their block", "Pairs that differ", "Colours"),
                [exactness(FOLDER / "pixel.mkv")])
    print_table("The sample, by ffprobe", ("Format", "Seconds", "Rate", "Matrix, primaries, transfer, range"),
                [tags_of(FOLDER / f"pixel.{ending}") for ending in endings])
    print_table(f"{len(steps)} footsteps", ("Format", "Worst ms from the frame"),
                [[ending, worst_onset(export("steps", ending, "--size", "320x180"), steps)] for ending in endings[:4]])
