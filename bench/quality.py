"""Judges frames by their positions alone, whichever engine made them."""

import ctypes
import math
import sys
from dataclasses import dataclass
from itertools import chain

from engines import BUILT, HERE, Result, call
from scenes import Point, Scene

COUNTER = BUILT / "crossings.so"


@dataclass(frozen=True)
class Quality:
    """Each figure is that of its own worst frame, but for the height."""

    mean_strain: float
    high_strain: float  # the 99th percentile
    crossings: int
    height: float  # m: the vertices' mean in the last frame


def build_counter() -> None:
    source = HERE.parent / "tests" / "support" / "crossings.c"
    call("cc", "-O2", "-ffp-contract=off", "-shared", "-fPIC", source, "-lm", "-o", COUNTER)


def most_crossings(scene: Scene, frames: list[list[Point]]) -> int:
    count = ctypes.CDLL(str(COUNTER)).count_crossings
    count.restype = ctypes.c_int64
    triangles = (ctypes.c_int32 * (3 * len(scene.triangles)))(*chain(*scene.triangles))
    points = ctypes.c_double * (3 * len(scene.points))
    counts = [int(count(points(*chain(*f)), triangles, len(scene.triangles), 0)) for f in frames]
    if min(counts) < 0:
        raise MemoryError
    return max(counts)


def judge(scene: Scene, result: Result) -> Quality:
    frames = result.frames
    if len(frames) != scene.steps + 1 or not all(map(math.isfinite, chain(*chain(*frames)))):
        sys.exit(f"{result.engine} did not give {scene.steps + 1} finite frames of {scene.name}")
    rest = [(a, b, math.dist(scene.points[a], scene.points[b])) for a, b in scene.yarns]
    strains = [
        sorted(abs(math.dist(frame[a], frame[b]) / length - 1) for a, b, length in rest)
        for frame in frames
    ]
    return Quality(
        mean_strain=max(sum(frame) / len(frame) for frame in strains),
        high_strain=max(frame[math.ceil(0.99 * len(frame)) - 1] for frame in strains),
        crossings=most_crossings(scene, frames),
        height=sum(y for _, y, _ in frames[-1]) / len(scene.points),
    )
