"""Writes resources/sample/fox.ply: the sample's fox as one closed surface in an A-pose, with vertex colours.

Space is in metres, with Y up and the face towards +Z. Shapes are signed distances, and only the left side is given.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Point = tuple[float, float, float]
Shape = Callable[[Floats], Floats]

CELL = 0.0145  # m; about 20,000 triangles
FUR, CREAM, DARK, WHITE = (240, 122, 36), (250, 232, 200), (52, 32, 30), (255, 255, 255)
LEATHER, BOOT, GOLD = (168, 112, 60), (104, 62, 36), (240, 190, 60)
BLUE, NAVY = (36, 118, 208), (60, 72, 132)


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=-1)))


def egg(middle: Point, radii: Point) -> Shape:
    return lambda at: (lengths((at - middle) / radii) - 1) * min(radii)


def limb(start: Point, end: Point, first: float, last: float, flatness: float = 1) -> Shape:
    """A cone with round ends, `flatness` times as wide as it is deep."""
    axis = np.subtract(end, start)

    def distance(at: Floats) -> Floats:
        share = np.clip((at - start) @ axis / (axis @ axis), 0, 1)
        aside = (at - start - share[..., None] * axis) * (1, 1, flatness)
        return np.asarray((lengths(aside) - first - share * (last - first)) / flatness)

    return distance


def blend(width: float, *shapes: Shape) -> Shape:
    """Their union, with fillets of about `width` where they meet."""

    def distance(at: Floats) -> Floats:
        least = shapes[0](at)
        for shape in shapes[1:]:
            other = shape(at)
            least = np.minimum(least, other) - np.maximum(width - abs(least - other), 0) ** 2 / (4 * width)
        return least

    return distance


def nearest(shape: Shape, *others: Shape) -> Shape:
    """The region that lies nearer to `shape` than to the others."""
    return lambda at: np.asarray(shape(at) - np.min([other(at) for other in others], axis=0))


def both(one: Shape, other: Shape) -> Shape:
    return lambda at: np.maximum(one(at), other(at))


def below(height: float) -> Shape:
    return lambda at: at[..., 1] - height


def above(height: float) -> Shape:
    return lambda at: height - at[..., 1]


SKULL = blend(0.05, egg((0, 0.985, 0.005), (0.15, 0.135, 0.135)),
              limb((0, 0.95, 0.07), (0, 0.94, 0.205), 0.065, 0.027),
              limb((0.08, 0.94, 0.01), (0.18, 0.915, -0.005), 0.06, 0.014))
EAR = limb((0.08, 1.08, -0.01), (0.145, 1.265, -0.01), 0.062, 0.015, 1.9)
NOSE = egg((0, 0.953, 0.226), (0.024, 0.018, 0.019))
HEAD = blend(0.02, SKULL, EAR, NOSE)
TRUNK = blend(0.06, egg((0, 0.705, 0), (0.115, 0.11, 0.088)), egg((0, 0.545, 0), (0.112, 0.115, 0.088)),
              limb((0, 0.78, 0), (0, 0.88, 0), 0.04, 0.04))
SCARF = blend(0.015, egg((0, 0.812, 0.005), (0.082, 0.026, 0.082)),
              limb((0, 0.8, 0.07), (0, 0.745, 0.088), 0.035, 0.012, 1.6))
BELT = egg((0, 0.565, 0), (0.128, 0.06, 0.104))
HAND = blend(0.02, limb((0.345, 0.55, 0.01), (0.385, 0.505, 0.015), 0.034, 0.037),
             limb((0.345, 0.545, 0.025), (0.345, 0.52, 0.062), 0.018, 0.015))
BRACER = limb((0.285, 0.612, 0), (0.315, 0.58, 0.004), 0.042, 0.039)
PAULDRON = egg((0.138, 0.762, 0), (0.06, 0.048, 0.056))
ARM = blend(0.012, limb((0.125, 0.752, 0), (0.24, 0.655, -0.008), 0.042, 0.035),
            limb((0.24, 0.655, -0.008), (0.335, 0.56, 0.008), 0.035, 0.028), HAND, BRACER, PAULDRON)
LEG = blend(0.02, limb((0.062, 0.48, 0), (0.085, 0.275, 0.012), 0.058, 0.044),
            limb((0.085, 0.275, 0.012), (0.098, 0.07, -0.005), 0.042, 0.036),
            egg((0.089, 0.2, 0.006), (0.056, 0.036, 0.056)),
            both(limb((0.098, 0.036, -0.008), (0.108, 0.03, 0.085), 0.044, 0.042), above(0)))
TAIL = blend(0.04, limb((0, 0.49, -0.07), (0, 0.46, -0.19), 0.028, 0.045),
             limb((0, 0.46, -0.2), (0, 0.52, -0.35), 0.045, 0.085),
             limb((0, 0.52, -0.35), (0, 0.69, -0.48), 0.085, 0.014))
BODY = blend(0.012, blend(0.025, TRUNK, HEAD, ARM, LEG, TAIL), SCARF, BELT)

# Later coats cover earlier ones.
COATS: list[tuple[Shape, tuple[int, int, int]]] = [
    (nearest(TRUNK, HEAD, ARM, TAIL), LEATHER),
    (both(below(0.465), nearest(LEG, TAIL, ARM)), NAVY),
    (below(0.228), LEATHER),
    (below(0.17), BOOT),
    (both(both(above(0.54), below(0.59)), nearest(BELT, ARM, TAIL)), BOOT),
    (egg((0, 0.565, 0.105), (0.03, 0.03, 0.03)), GOLD),
    (lambda at: BRACER(at) - 0.005, BOOT),
    (lambda at: PAULDRON(at) - 0.008, GOLD),
    (lambda at: SCARF(at) - 0.006, BLUE),
    (both(egg((0, 0.875, 0.11), (0.27, 0.09, 0.17)), nearest(SKULL, SCARF, TRUNK)), CREAM),
    (egg((0, 0.68, -0.48), (0.13, 0.13, 0.13)), CREAM),
    (limb((0.1, 1.125, 0.03), (0.125, 1.19, 0.015), 0.03, 0.016), CREAM),
    (above(1.22), BOOT),
    (lambda at: NOSE(at) - 0.004, DARK),
    (egg((0.062, 1.018, 0.125), (0.034, 0.041, 0.05)), DARK),
    (egg((0.062, 1.016, 0.125), (0.03, 0.036, 0.05)), WHITE),
    (egg((0.057, 1.014, 0.13), (0.021, 0.028, 0.05)), BLUE),
    (egg((0.056, 1.014, 0.13), (0.013, 0.019, 0.05)), DARK),
]


def sample(shape: Shape, at: Floats) -> Floats:
    return shape(np.concatenate([abs(at[..., :1]), at[..., 1:]], axis=-1))


def normals_at(points: Floats) -> Floats:
    slopes = np.stack([sample(BODY, points + step) - sample(BODY, points - step) for step in np.eye(3) * CELL / 3], -1)
    return np.asarray(slopes / lengths(slopes)[:, None])


def surface() -> tuple[Floats, Indices]:
    """A surface net: a quad across each edge of the grid that leaves the body, with its corners drawn onto it."""
    first = np.array([-31.5, -1.6, -37]) * CELL
    inside = sample(BODY, np.moveaxis(np.indices((64, 94, 58)), 0, -1) * CELL + first) < 0
    quads = []
    for axis in range(3):
        across, along = np.eye(3, dtype=np.int64)[[(axis + 1) % 3, (axis + 2) % 3]]
        for is_leaving in (True, False):
            nodes = np.argwhere((inside == is_leaving) & (np.roll(inside, -1, axis) != is_leaving))
            corners = np.stack([nodes - across - along, nodes - along, nodes, nodes - across], axis=1)
            quads.append(corners if is_leaving else corners[:, ::-1])
    cells, numbers = np.unique(np.concatenate(quads).reshape(-1, 3), axis=0, return_inverse=True)
    points = (cells + 0.5) * CELL + first
    for _ in range(12):
        points -= normals_at(points) * sample(BODY, points)[:, None]
    return points, numbers.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def cut(points: Floats, faces: Indices, region: Shape) -> tuple[Floats, Indices, Indices]:
    """Splits the faces along the region's border, so that a coat ends sharply. Also gives the face that each was."""
    depth = sample(region, points)
    inside = depth[faces] < 0
    crossed = np.flatnonzero(inside.any(axis=1) & ~inside.all(axis=1))
    alone = (inside[crossed] != (inside[crossed].sum(axis=1) == 2)[:, None]).argmax(axis=1)
    tip, left, right = (faces[crossed, (alone + turn) % 3] for turn in range(3))
    edges, numbers = np.unique(np.sort(np.c_[np.r_[tip, tip], np.r_[left, right]]), axis=0, return_inverse=True)
    start, end = edges.T
    share = np.clip(depth[start] / (depth[start] - depth[end]), 0.03, 0.97)  # no face without an area
    one, other = numbers.reshape(2, -1) + len(points)
    whole = np.setdiff1d(np.arange(len(faces)), crossed)
    return (np.r_[points, points[start] + share[:, None] * (points[end] - points[start])],
            np.r_[faces[whole], np.c_[tip, one, other], np.c_[one, left, right], np.c_[one, right, other]],
            np.r_[whole, crossed, crossed, crossed])


def main() -> None:
    points, faces = surface()
    colours = np.tile(FUR, (len(faces), 1))
    for region, colour in COATS:
        is_inside = sample(region, points) < 0
        points, faces, parents = cut(points, faces, region)
        colours = colours[parents]
        colours[np.isin(faces, np.flatnonzero(is_inside)).any(axis=1)] = colour
    corners, numbers = np.unique(np.c_[faces.ravel(), colours.repeat(3, axis=0)], axis=0, return_inverse=True)
    places = points[corners[:, 0]]
    vertices = np.zeros(len(corners), [("shape", "<f4", 6), ("colour", "u1", 3)])
    vertices["shape"], vertices["colour"] = np.c_[places, normals_at(places)], corners[:, 1:]
    triangles = np.zeros(len(faces), [("count", "u1"), ("corners", "<u2", 3)])
    triangles["count"], triangles["corners"] = 3, numbers.reshape(-1, 3)
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(vertices)}",
              *(f"property float {name}" for name in ("x", "y", "z", "nx", "ny", "nz")),
              *(f"property uchar {name}" for name in ("red", "green", "blue")),
              f"element face {len(triangles)}", "property list uchar ushort vertex_indices", "end_header", ""]
    path = Path(__file__).resolve().parents[1] / "resources" / "sample" / "fox.ply"
    path.write_bytes("\n".join(header).encode() + vertices.tobytes() + triangles.tobytes())
    print(f"Wrote {path}, with {len(triangles)} triangles.")


if __name__ == "__main__":
    main()
