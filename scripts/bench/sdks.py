"""The same orders from the vendors' SDKs and from "cyclewright generate", as a fake of each provider records them."""

from __future__ import annotations

import http.client
import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from PIL import Image

import fal_types
from bench_setup import BUILD, PROGRAM, ROOT, WORK, Json, print_table, run

FOLDER = WORK / "sdks"
PACKAGES = ("@fal-ai/client@1.10.1", "replicate@1.4.0", "openai@7.83.0", "@google/genai@3.12.0", "@runwayml/sdk@4.20.1")
KEY, PROMPT, VERSIONED = "dummy-key", 'A fox walks, "à la" café 狐', "acme/painter:" + "a" * 64
PICTURE, CLIP = FOLDER / "still.png", ROOT / "resources" / "sample" / "fox-walk.mp4"
OWN_CATALOGUE = {"models": [{"model": f"replicate:{VERSIONED}", "like": "prompted", "medium": "image"}]}
COMPARED_HEADERS = ("authorization", "x-goog-api-key", "x-runway-version", "content-type")

# sdks_client.mjs has an order of each name.
ORDERS: dict[str, list[str | Path]] = {
    "fal picture": ["image", "--model", "fal-ai/z-image/turbo", "--seed", "7"],
    "fal clip": ["video", "--model", "fal-ai/kling-video/v3/pro/image-to-video", "--image", PICTURE],
    "replicate clip": ["video", "--model", "minimax/hailuo-2.3", "--image", PICTURE],
    "replicate version": ["image", "--model", VERSIONED],
    "openai picture": ["image", "--model", "gpt-image-2.6-flare"],
    "openai edit": ["image", "--model", "gpt-image-2.6-flare", "--image", PICTURE],
    "openai chat": ["text", "--model", "gpt-5.4-mini", "--set", "system=Be brief", "--set", 'schema={"type":"object"}'],
    "gemini edit": ["image", "--model", "gemini-3.1-flash-image", "--image", PICTURE, "--seed", "7"],
    "runway clip": ["video", "--model", "gen4.5", "--image", PICTURE, "--seed", "7"],
}


@contextmanager
def fake_of(provider: str, result: Path) -> Iterator[str]:
    """Gives its address."""
    command: list[str | Path] = [BUILD / "tests" / "bin" / "fake_providers", "--provider", provider, "--image", result]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as fake:
        try:
            assert fake.stdout
            yield f"http://127.0.0.1:{int(fake.stdout.readline())}"
        finally:
            fake.terminate()


def essence_of(call: Json) -> Json:
    """Without what a client is free to choose: files' names, the order of a form's parts, and the asking for logs."""
    headers = {name: value.split(";")[0] for name, value in call["headers"].items() if name in COMPARED_HEADERS}
    if call["method"] == "GET":
        headers.pop("content-type", None)
    body = {key: value for key, value in call["json"].items() if key != "file_name"} or call["body"]
    parts = sorted((part["name"], part["type"], json.dumps(part["content"])) for part in call["parts"])
    query = {name: value for name, value in call["query"].items() if name != "logs"}
    return {"method": call["method"], "path": call["path"], "query": query, "headers": headers, "body": parts or body}


def calls_at(address: str) -> list[Json]:
    """A run of polls counts as one. Downloads are left out, since no SDK makes them."""
    connection = http.client.HTTPConnection(address.removeprefix("http://"))
    connection.request("GET", "/_calls")
    text = connection.getresponse().read().decode().replace(address, "ADDRESS")
    calls: list[Json] = []
    for call in json.loads(re.sub(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "ID", text))["calls"]:
        essence = essence_of(call)
        if call["step"] != "download" and not (call["step"] == "poll" and essence in calls):
            calls.append(essence)
    return calls


def calls_of_both(name: str, scratch: Path) -> tuple[list[Json], list[Json]]:
    provider, arguments = name.split()[0], ORDERS[name]
    result = {"image": PICTURE, "video": CLIP, "text": scratch / "catalogue.json"}[str(arguments[0])]
    (scratch / "catalogue.json").write_text(json.dumps(OWN_CATALOGUE), encoding="utf-8")
    # Nothing of the user's environment comes along: it may hold real keys, or a proxy.
    variables = {"PATH": os.environ["PATH"], "HOME": str(scratch), "XDG_RUNTIME_DIR": str(scratch), "LANG": "C.UTF-8"}
    with fake_of(provider, result) as address:
        command: list[str | Path] = ["node", FOLDER / "sdks_client.mjs", name, address, KEY, PICTURE]
        subprocess.run(command, env=variables, check=True, timeout=60)
        theirs = calls_at(address)
    with fake_of(provider, result) as address:
        key = {"fal": "FAL_KEY", "replicate": "REPLICATE_API_TOKEN", "runway": "RUNWAYML_API_SECRET"}
        variables[key.get(provider, f"{provider.upper()}_API_KEY")] = KEY
        variables[f"CYCLEWRIGHT_{provider.upper()}_URL"] = address
        variables["CYCLEWRIGHT_CATALOGUE"] = str(scratch / "catalogue.json")
        command = [PROGRAM, "generate", *arguments, "--prompt", PROMPT, "--project", scratch / "project"]
        subprocess.run(command, env=variables, check=True, timeout=60, stdout=subprocess.DEVNULL)
        return theirs, calls_at(address)


def verdict_on(theirs: list[Json], ours: list[Json]) -> str:
    for their, our in zip(theirs, ours):
        for key in their:
            if their[key] != our[key]:
                return f"FAIL in the {key} of {their['path']}: {str(their[key])[:300]} against {str(our[key])[:300]}"
    return "same" if len(theirs) == len(ours) else f"FAIL: {len(theirs)} calls against {len(ours)}"


def report() -> bool:
    """False if something differs."""
    if not (shutil.which("npm") and shutil.which("node")):
        print("\nThe providers were not compared with their SDKs: that needs npm and node.")
        return True
    if not (FOLDER / "node_modules").exists():
        run("npm", "install", "--ignore-scripts", "--loglevel", "error", "--prefix", FOLDER, *PACKAGES)
    shutil.copy(Path(__file__).with_name("sdks_client.mjs"), FOLDER)
    Image.linear_gradient("L").convert("RGB").save(PICTURE)
    do_types_agree, rows = fal_types.report(FOLDER / "node_modules"), []
    for name in ORDERS:
        with tempfile.TemporaryDirectory() as scratch:
            theirs, ours = calls_of_both(name, Path(scratch))
        rows.append([name, ", ".join(call["method"] for call in ours), verdict_on(theirs, ours)])
    print_table("Requests against the vendors' SDKs", ["Order", "Calls", "Verdict"], rows)
    return do_types_agree and all(row[-1] == "same" for row in rows)
