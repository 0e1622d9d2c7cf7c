"""Plays the clips of GLB and BVH files, with no help from the code that is being judged."""

from __future__ import annotations

import json
import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from bench_setup import Json

Floats = NDArray[np.float64]

TYPES = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
RESTING = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}


def sampled(times: Floats, keys: Floats, rows: Floats) -> Floats:
    flat = rows.reshape(len(keys), -1)
    columns = np.stack([np.interp(times, keys, column) for column in flat.T], axis=1)
    return columns.reshape(len(times), *rows.shape[1:])


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.doc: Json = json.loads(data[20:20 + size])
        self.blob = data[28 + size:]
        self.nodes: list[Json] = self.doc["nodes"]
        self.names = [node.get("name", "") for node in self.nodes]

    def rows(self, index: int) -> Floats:
        spec = self.doc["accessors"][index]
        view = self.doc["bufferViews"][spec["bufferView"]]
        kind, width = np.dtype(TYPES[spec["componentType"]]), WIDTHS[spec["type"]]
        start = view.get("byteOffset", 0) + spec.get("byteOffset", 0)
        strides = (view.get("byteStride", width * kind.itemsize), kind.itemsize)
        values: Floats = np.ndarray((spec["count"], width), kind, self.blob, start, strides).astype(float)
        return values / np.iinfo(kind).max if spec.get("normalized") else values

    def below(self, top: int) -> list[int]:
        """A node and all that hang from it, parents first."""
        return [top, *(node for child in self.nodes[top].get("children", []) for node in self.below(child))]

    def places(self, clip: Json, times: Floats) -> Floats:
        """Each node's matrix at each time, counted from the clip's first key."""
        start = min(self.rows(sampler["input"])[0, 0] for sampler in clip["samplers"])
        tracks: dict[tuple[int, str], Floats] = {}
        for channel in clip["channels"]:
            sampler, target = clip["samplers"][channel["sampler"]], channel["target"]
            values = self.rows(sampler["output"])
            if target["path"] == "rotation":
                values[1:] *= np.cumprod(np.sign(np.sum(values[1:] * values[:-1], axis=1)))[:, None]
            tracks[target["node"], target["path"]] = sampled(times + start, self.rows(sampler["input"])[:, 0], values)
        places = np.tile(np.eye(4), (len(times), len(self.nodes), 1, 1))
        for index, node in enumerate(self.nodes):
            if "matrix" in node and (index, "rotation") not in tracks:
                places[:, index] = np.reshape(node["matrix"], (4, 4)).T
                continue
            shift, turn, scale = (tracks.get((index, path), np.array([node.get(path, rest)], dtype=float))
                                  for path, rest in RESTING.items())
            places[:, index, :3, :3] = Rotation.from_quat(turn).as_matrix() * scale[:, None]
            places[:, index, :3, 3] = shift
        for root in self.doc["scenes"][0]["nodes"]:
            for index in self.below(root):
                for child in self.nodes[index].get("children", []):
                    places[:, child] = places[:, index] @ places[:, child]
        return places

    def attribute(self, name: str) -> Floats:
        return np.vstack([self.rows(part["attributes"][name])
                          for mesh in self.doc["meshes"] for part in mesh["primitives"]])

    def strongest_nodes(self) -> NDArray[np.int64]:
        joints = np.array(self.doc["skins"][0]["joints"], dtype=np.int64)
        nodes: NDArray[np.int64] = joints[self.attribute("JOINTS_0")[:, 0].astype(int)]
        return nodes

    def skinned(self, places: Floats, chosen: NDArray[np.bool_]) -> Floats:
        """The chosen vertices at each time, in a file with one skin."""
        skin = self.doc["skins"][0]
        moves = places[:, skin["joints"]] @ self.rows(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
        points, joints, shares = (self.attribute(name)[chosen] for name in ("POSITION", "JOINTS_0", "WEIGHTS_0"))
        whole = np.hstack([points, np.ones((len(points), 1))])
        spread = np.zeros((len(points), len(skin["joints"]), 4))
        np.add.at(spread, (np.arange(len(points))[:, None], joints.astype(int)), shares[..., None] * whole[:, None])
        posed: Floats = spread.reshape(len(points), -1) @ moves[:, :, :3].swapaxes(2, 3).reshape(len(places), -1, 3)
        return posed


def bvh_joints(path: Path) -> tuple[list[str], Floats, Floats]:
    """The joints' names, the frames' times, and each joint's place in each frame."""
    head, tail = path.read_text().split("MOTION")
    numbers = tail.split(":")[2].split()
    frames = np.array(numbers[1:], dtype=float).reshape(int(tail.split()[1]), -1)
    columns = iter(frames.T)
    names: list[str] = []
    places: list[Floats] = []
    stack = [np.tile(np.eye(4), (len(frames), 1, 1))]
    local = stack[0]
    for word, *rest in (line.split() for line in head.splitlines() if line.strip()):
        if word in ("ROOT", "JOINT"):
            names.append(rest[0])
        elif word == "{":
            stack.append(stack[-1])
        elif word == "}":
            stack.pop()
        elif word == "OFFSET":
            local = stack[0].copy()
            local[:, :3, 3] = np.array(rest, dtype=float)
        elif word == "CHANNELS":
            for channel in rest[1:]:
                if channel.endswith("position"):
                    local[:, "XYZ".index(channel[0]), 3] = next(columns)
                else:
                    turn = Rotation.from_euler(channel[0], next(columns)[:, None], degrees=True)
                    local[:, :3, :3] = local[:, :3, :3] @ turn.as_matrix()
            stack[-1] = stack[-1] @ local
            places.append(stack[-1][:, :3, 3])
    return names, np.arange(len(frames)) * float(numbers[0]), np.stack(places, axis=1)
