"""The files that pass between Blender and Billow."""

import re
import struct
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

PC2_HEADER = struct.Struct("<12siiffi")  # mark, version, points, first frame, rate, frames
NOT_IN_NAMES = re.compile(r"[^\w-]|[\u2000-\u303f\U0001f000-\U0001fbff]")
LONGEST_NAME = 40


def claim_name(wish: str, taken: set[str]) -> str:
    """A name near `wish` that suits a body and a file. It is added to `taken`, in small letters."""
    stem = NOT_IN_NAMES.sub("_", unicodedata.normalize("NFKC", wish))[:LONGEST_NAME]
    name, number = stem, 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem}_{number}"
    taken.add(name.casefold())
    return name


def write_obj(path: Path, points: Array, faces: Array, uvs: Array | None) -> None:
    """The faces are triangles, and `uvs` has a row for each corner of each in turn."""
    with path.open("w", encoding="ascii") as file:
        np.savetxt(file, points, "v %.9g %.9g %.9g")
        if uvs is None:
            np.savetxt(file, faces + 1, "f %d %d %d")
            return
        distinct, indices = np.unique(uvs, axis=0, return_inverse=True)
        np.savetxt(file, distinct, "vt %.9g %.9g")
        corners = np.column_stack([faces.ravel(), indices.ravel()])
        np.savetxt(file, corners.reshape(-1, 6) + 1, "f %d/%d %d/%d %d/%d")


def start_pc2(path: Path, point_count: int, frame_count: int) -> None:
    path.write_bytes(PC2_HEADER.pack(b"POINTCACHE2", 1, point_count, 0, 1, frame_count))


def append_pc2(path: Path, points: Array) -> None:
    with path.open("ab") as file:
        file.write(points.astype("<f4").tobytes())


def read_pc2(path: Path) -> Iterator[Array]:
    with path.open("rb") as file:
        _, _, point_count, _, _, frame_count = PC2_HEADER.unpack(file.read(PC2_HEADER.size))
        for _ in range(frame_count):
            yield np.frombuffer(file.read(12 * point_count), "<f4").reshape(point_count, 3)
