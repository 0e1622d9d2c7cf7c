"""Faults of generated clips, planted in cut-out frames: straight-alpha BGRA pictures of one size."""

from __future__ import annotations

from typing import Any, Callable

import cv2
import numpy as np

Picture = Any
Change = Callable[[Picture, float], Picture]


def box_of(picture: Picture) -> tuple[int, int, int, int]:
    left, top, width, height = cv2.boundingRect((picture[..., 3] > 127).astype(np.uint8))
    return left, top, max(1, width), max(1, height)


def recoloured(picture: Picture, degrees: float) -> Picture:
    hls = cv2.cvtColor(picture[..., :3].astype(np.float32) / 255, cv2.COLOR_BGR2HLS)
    hls[..., 0] = (hls[..., 0] + degrees) % 360
    return np.dstack([cv2.convertScaleAbs(cv2.cvtColor(hls, cv2.COLOR_HLS2BGR), alpha=255), picture[..., 3]])


def faded(picture: Picture, share: float) -> Picture:
    result = picture.copy()
    result[..., :3] = picture[..., :3] * (1 - share) + np.array([200, 170, 150]) * share
    return result


def head_recoloured(picture: Picture, degrees: float) -> Picture:
    _, top, _, height = box_of(picture)
    return np.vstack([recoloured(picture, degrees)[: top + height // 3], picture[top + height // 3:]])


def stretched(picture: Picture, gain: Picture) -> Picture:
    """Each row, about the figure's middle."""
    left, _, width, _ = box_of(picture)
    ys, xs = np.indices(picture.shape[:2], dtype=np.float32)
    middle = left + width / 2
    return cv2.remap(picture, ((xs - middle) / gain[:, None] + middle).astype(np.float32), ys, cv2.INTER_LINEAR)


def widened(picture: Picture, share: float) -> Picture:
    return stretched(picture, np.full(len(picture), 1 + share))


def head_swollen(picture: Picture, share: float) -> Picture:
    _, top, _, height = box_of(picture)
    return stretched(picture, 1 + share * np.clip(4 - 8 * (np.arange(len(picture)) - top) / height, 0, 1))


def blurred(plane: Picture, reach: float) -> Picture:
    return cv2.GaussianBlur(plane.astype(np.float32), (0, 0), max(0.1, reach))


def with_outline(picture: Picture, inside: Picture) -> Picture:
    """What the figure gains takes the colour of the nearest part of it."""
    outside = (cv2.erode(picture[..., 3], np.ones((5, 5))) < 250).astype(np.uint8)
    if outside.all():
        return picture
    _, labels = cv2.distanceTransformWithLabels(outside, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)
    colours = np.where(picture[..., 3:] > 127, picture[..., :3], picture[outside == 0][labels - 1][..., :3])
    return np.dstack([colours, blurred(inside * 255, 0.6).astype(np.uint8)])


def distance_outside(inside: Picture) -> Picture:
    return cv2.distanceTransform((~inside).astype(np.uint8), cv2.DIST_L2, 5)


def swollen(picture: Picture, heights: float) -> Picture:
    return with_outline(picture, distance_outside(picture[..., 3] > 127) <= heights * box_of(picture)[3])


def melted(picture: Picture, heights: float) -> Picture:
    reach = heights * box_of(picture)[3]
    result = with_outline(picture, blurred(picture[..., 3], reach) > 110)
    result[..., :3] = blurred(result[..., :3], reach / 3)
    return result


def webbed(picture: Picture, share: float) -> Picture:
    """Skin grows between the limbs, until the figure fills its convex hull."""
    inside = picture[..., 3] > 127
    hull = cv2.fillConvexPoly(np.zeros(inside.shape, np.uint8), cv2.convexHull(np.argwhere(inside)[:, ::-1]), 1) > 0
    distance = distance_outside(inside)
    return with_outline(picture, hull & (distance <= share * distance[hull].max()))


def rising(frames: list[Picture], change: Change, amount: float) -> list[Picture]:
    return [change(frame, amount * index / (len(frames) - 1)) for index, frame in enumerate(frames)]


def passing(frames: list[Picture], change: Change, amount: float) -> list[Picture]:
    """In one fifth of the clip only."""
    return [change(frame, amount) if 2 <= 5 * index / len(frames) < 3 else frame for index, frame in enumerate(frames)]


def throughout(frames: list[Picture], change: Change, amount: float) -> list[Picture]:
    return [change(frame, amount) for frame in frames]


def cut_short(cycle: list[Picture], share: float) -> list[Picture]:
    return cycle[: round(len(cycle) * (1 - share))]


def skipping(cycle: list[Picture], share: float) -> list[Picture]:
    return cycle[: len(cycle) // 3] + cycle[len(cycle) // 3 + round(len(cycle) * share):]
