"""blender -b -P poses_in_blender.py -- FILE...: writes FILE.blender.json, with each clip's length and poses."""

from __future__ import annotations

import importlib
import json
import sys
from pathlib import Path
from typing import Any

import numpy

bpy: Any = importlib.import_module("bpy")  # it exists only inside Blender
setattr(numpy, "bool", bool)  # Blender 3.4's glTF importer uses this name, which numpy 1.24 lacks

MOMENTS = (0.0, 0.37, 0.81)  # shares of a clip; most fall between two keys
FPS = 30


def vertices() -> list[list[float]]:
    points: list[list[float]] = []
    for item in bpy.context.evaluated_depsgraph_get().objects:
        if item.type == "MESH":
            points += [list(item.matrix_world @ vertex.co) for vertex in item.data.vertices]
    return points


def measure(path: str) -> dict[str, Any]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = FPS
    (bpy.ops.import_scene.fbx if path.endswith(".fbx") else bpy.ops.import_scene.gltf)(filepath=path)
    rig = next((item for item in scene.objects if item.type == "ARMATURE"), None)
    clips = {}
    if rig and rig.animation_data:
        tracks = list(rig.animation_data.nla_tracks)
        actions = {track.name: track.strips[0].action for track in tracks}
        for track in tracks:
            rig.animation_data.nla_tracks.remove(track)
        for name, action in (actions or {action.name.split("|")[-1]: action for action in bpy.data.actions}).items():
            rig.animation_data.action = action
            keys = [point.co.x for curve in action.fcurves for point in curve.keyframe_points]
            first, last, poses = min(keys), max(keys), []
            for moment in MOMENTS:
                frame = first + (last - first) * moment
                scene.frame_set(int(frame), subframe=frame % 1)
                poses.append(vertices())
            clips[name] = {"seconds": (last - first) * scene.render.fps_base / scene.render.fps, "poses": poses}
    if rig:
        rig.data.pose_position = "REST"
    return {"rest": vertices(), "clips": clips, "pictures": sum(image.size[0] > 0 for image in bpy.data.images)}


for argument in sys.argv[sys.argv.index("--") + 1:]:
    Path(argument + ".blender.json").write_text(json.dumps(measure(argument)), encoding="utf-8")
