"""The catalogue's entries against the types that the vendors publish. With a file, against those fal types instead."""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path
from typing import Iterator

from bench_setup import BUILD, Json, print_table, run
from sdks_declarations import Declarations

# What @fal-ai/client 1.10.1, of May 2026, says otherwise than the types in fal's repository of August 2026.
NEWER_IDS = r"bytedance/seedance-2\.0/|luma/agent/|openai/gpt-image-2|tripo3d/|fal-ai/meshy/rigging|.*motion/fast"
QUOTED_NUMBERS = r"fal-ai/(wan/v2\.7|pika|ltx-2\.3|trellis)"
NEWER_CHOICES = {("fal-ai/veo3.1", "4k")}

COSTLY_FIELDS = ("duration", "num_frames", "resolution", "quality", "generate_audio", "enable_prompt_expansion")
PLAIN_TYPES = {"text": "string", "integer": "number", "number": "number", "switch": "boolean", "file": "string"}
PASS, NEWER, QUOTED, CHOICE = "agree", "only in the August types", "integers quoted in the release", "4k is newer"


def takes(types: Declarations, type_: str, value: object) -> bool:
    kind = "boolean" if isinstance(value, bool) else "string" if isinstance(value, str) else "number"
    return value in types.literals(type_) or bool({kind, f"({kind} & {{}})"} & set(types.alternatives(type_)))


def differences(types: Declarations, name: str, entry: Json, is_release: bool) -> Iterator[str]:
    """Between an entry and the type of its input. The known ones are QUOTED and CHOICE."""
    model = entry["model"].split(":", 1)[1]
    controls = {**entry["controls"], **{key: {"choices": [value]} for key, value in entry.get("fixed", {}).items()}}
    for key, control in controls.items():
        type_ = types.type_at(name, key)
        if type_ is None:
            yield f"{key} is not a field"
            continue
        kind = "Array<string>" if control.get("type") == "files" else PLAIN_TYPES.get(control.get("type", ""))
        if "choices" not in control and kind not in types.alternatives(type_):
            yield f"{key} is {type_}, not {kind}"
        for value in control.get("choices", []):
            if takes(types, type_, value):
                continue
            if is_release and re.match(QUOTED_NUMBERS, model) and takes(types, type_, str(value)):
                yield QUOTED
            elif is_release and ("/".join(model.split("/")[:2]), value) in NEWER_CHOICES:
                yield CHOICE
            else:
                yield f"{key} does not take {value!r}"
    required = {re.split(r"\W", key)[0] for key, control in controls.items() if control.get("required")}
    for key, field in types.fields(name).items():
        if field.is_required and key not in required | set(entry.get("fixed", {})):
            yield f"{key} is required"
        control = controls.get(key, {})
        is_sent = "preset" in control or control.get("role") in ("duration", "audio")
        if key in COSTLY_FIELDS and not is_sent:
            yield f"{key} is left to the model"


def fal_verdicts(path: Path, entries: list[Json], is_release: bool) -> Iterator[tuple[Json, set[str]]]:
    types = Declarations(path)
    ends = re.findall(r'"([^"\n]+)": \{\s+input: (\w+);\s+output: (\w+);', types.text)
    endpoints = {f"fal:{model}": (given, result) for model, given, result in ends}
    for entry in entries:
        if entry["model"] in endpoints:
            given, result = endpoints[entry["model"]]
            lost = {f"{path} is no result" for path in entry["outputs"] if types.type_at(result, path) != "string"}
            yield entry, lost | set(differences(types, given, entry, is_release))
        else:
            yield entry, {NEWER if is_release and re.match(f"fal:({NEWER_IDS})", entry["model"]) else "no such id"}


def as_sent(entry: Json, *built_by_provider: str) -> Json:
    """With the model's id among its fields, and without those that the provider's own code puts into shape."""
    controls = {key: control for key, control in entry["controls"].items() if key not in built_by_provider}
    model = entry.get("sentAs", entry["model"].split(":", 1)[1])
    return {**entry, "controls": controls, "fixed": {**entry.get("fixed", {}), "model": model}}


def openai_verdicts(modules: Path, entries: list[Json]) -> Iterator[tuple[Json, set[str]]]:
    images, shared = (Declarations(modules / "openai" / "resources" / f"{name}.d.ts") for name in ("images", "shared"))
    for entry in entries:
        sent = as_sent(entry, "images", "mask")
        known = shared.literals("ChatModel") if entry["medium"] == "text" else images.literals("ImageModel")
        found = set() if sent["fixed"]["model"] in known else {"no such id"}
        if entry["medium"] == "image":
            for name in ("ImageGenerateParamsBase", "ImageEditParamsBase"):
                found |= set(differences(images, name, sent, False))
        yield entry, found


def gemini_verdicts(modules: Path, entries: list[Json]) -> Iterator[tuple[Json, set[str]]]:
    """Its fields are plain strings, whose values only their comments list."""
    path = modules / "@google" / "genai" / "dist" / "genai.d.ts"
    types, text = Declarations(path), path.read_text(encoding="utf-8")
    blocks = r"^export declare (?:interface ImageConfig|enum Background) \{.*?^\}"
    prose = "".join(re.findall(blocks, text, re.S | re.M))
    for entry in entries:
        sent = as_sent(entry, "prompt", "images")
        found = set() if f'"{sent["fixed"]["model"]}"' in text else {"no such id"}
        for key, control in sent["controls"].items():
            if types.type_at("GenerateContentConfig", key if key == "seed" else f"imageConfig.{key}") is None:
                found.add(f"{key} is not a field")
            unlisted = [value for value in control.get("choices", []) if not re.search(f'["`]{value}["`]', prose)]
            found |= {f"{key} does not take {value!r}" for value in unlisted}
        yield entry, found


def runway_verdicts(modules: Path, entries: list[Json]) -> Iterator[tuple[Json, set[str]]]:
    folder = modules / "@runwayml" / "sdk" / "resources"
    from_picture, from_text = (Declarations(folder / f"{source}-to-video.d.ts") for source in ("image", "text"))
    for entry in entries:
        pictured, plain = as_sent(entry), as_sent(entry, "promptImage")
        pictured["controls"]["promptImage"] = {"type": "file", "required": True}
        ratio = plain["controls"]["ratio"]
        plain["controls"]["ratio"] = {**ratio, "choices": ratio["without"]["promptImage"]}
        found = set(differences(from_picture, "Gen4_5", pictured, False))
        yield entry, found | set(differences(from_text, "Gen4_5", plain, False))


def entries_of(provider: str) -> list[Json]:
    entries: list[Json] = json.loads(run(BUILD / "tests" / "bin" / "catalogue_listing"))
    return [entry for entry in entries if entry["model"].startswith(provider + ":")]


def tabulate(verdicts: dict[str, Iterator[tuple[Json, set[str]]]]) -> bool:
    """Whether every difference is a known one."""
    groups: dict[tuple[str, str], list[Json]] = {}
    for source, found in verdicts.items():
        for entry, words in found:
            faults = sorted(words - {NEWER, QUOTED, CHOICE})
            verdict = f"FAIL {entry['model']}: {'; '.join(faults)}" if faults else "; ".join(sorted(words)) or PASS
            groups.setdefault((source, verdict), []).append(entry)
    rows = [
        [source, len(entries), sum(len(entry["controls"]) + len(entry.get("fixed", {})) for entry in entries), verdict]
        for (source, verdict), entries in groups.items()
    ]
    print_table("The catalogue against the vendors' types", ["Types", "Entries", "Fields", "Verdict"], rows)
    return not any(verdict.startswith("FAIL") for _, verdict in groups)


def report(modules: Path) -> bool:
    fal = modules / "@fal-ai" / "client" / "src" / "types" / "endpoints.d.ts"
    return tabulate(
        {
            "fal": fal_verdicts(fal, entries_of("fal"), is_release=True),
            "OpenAI": openai_verdicts(modules, entries_of("openai")),
            "Gemini": gemini_verdicts(modules, entries_of("gemini")),
            "Runway": runway_verdicts(modules, entries_of("runway")),
        }
    )


if __name__ == "__main__":
    sys.exit(not tabulate({"fal": fal_verdicts(Path(sys.argv[1]), entries_of("fal"), is_release=False)}))
