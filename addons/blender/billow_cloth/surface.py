"""An object's mesh as Blender shows it, and its motion over the frames."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from .files import Array, append_pc2, start_pc2, write_obj

LEAST_PIN_WEIGHT = 0.5


class BakeError(Exception):
    """Its text is for the user: what is wrong, and what to do."""


@contextmanager
def shown_mesh(thing: bpy.types.Object) -> Iterator[bpy.types.Mesh]:
    graph = bpy.context.evaluated_depsgraph_get()
    shown = thing.evaluated_get(graph)
    try:
        yield shown.to_mesh(preserve_all_data_layers=True, depsgraph=graph)
    finally:
        shown.to_mesh_clear()


def gather(items: Any, attribute: str, kind: str, width: int = 1) -> Array:
    values = np.empty(len(items) * width, kind)
    items.foreach_get(attribute, values)
    return values.reshape(-1, width) if width > 1 else values


def to_metres(thing: bpy.types.Object) -> Array:
    """The matrix from an object's own coordinates to the world's, in metres."""
    units = bpy.context.scene.unit_settings
    matrix = np.array(thing.evaluated_get(bpy.context.evaluated_depsgraph_get()).matrix_world)
    matrix[:3] *= 1 if units.system == "NONE" else units.scale_length
    return matrix


def transform(matrix: Array, points: Array) -> Array:
    return np.asarray(points @ matrix[:3, :3].T + matrix[:3, 3], "f4")


def local_points(thing: bpy.types.Object) -> Array:
    with shown_mesh(thing) as mesh:
        return gather(mesh.vertices, "co", "f4", 3) if mesh else np.empty((0, 3))


def triangles(thing: bpy.types.Object) -> Array:
    """Those that Blender draws. Were a quad cut the other way, colliders would show through it."""
    with shown_mesh(thing) as mesh:
        if not mesh:
            return np.empty((0, 3), "i4")
        mesh.calc_loop_triangles()
        return gather(mesh.loop_triangles, "vertices", "i4", 3)


def corner_uvs(thing: bpy.types.Object) -> Array | None:
    with shown_mesh(thing) as mesh:
        if not mesh.uv_layers.active:
            return None
        mesh.calc_loop_triangles()
        loops = gather(mesh.loop_triangles, "loops", "i4", 3).ravel()
        return np.take(gather(mesh.uv_layers.active.data, "uv", "f4", 2), loops, axis=0)


def group_members(thing: bpy.types.Object, name: str) -> list[int]:
    if name not in thing.vertex_groups:
        raise BakeError(f"'{thing.name}' has no vertex group '{name}'; choose another pin group")
    group = thing.vertex_groups[name].index
    with shown_mesh(thing) as mesh:
        return [
            vertex.index
            for vertex in mesh.vertices
            if any(g.group == group and g.weight >= LEAST_PIN_WEIGHT for g in vertex.groups)
        ]


class Surface:
    """Some faces of an object, with only the vertices that they use, from the current frame on."""

    def __init__(self, thing: bpy.types.Object, faces: Array, stem: Path) -> None:
        self.name = stem.name
        self.obj, self.pc2 = stem.with_suffix(".obj"), stem.with_suffix(".pc2")
        self.used = np.unique(faces)
        self.faces = np.searchsorted(self.used, faces)
        self.local = local_points(thing)
        self.first = transform(to_metres(thing), self.local[self.used])
        self.moves = False

    def write(self, uvs: Array | None = None) -> None:
        write_obj(self.obj, self.first, self.faces, uvs)

    def record(self, thing: bpy.types.Object, index: int, frame_count: int) -> None:
        """Adds the current frame to the PC2, which is begun only once the surface has moved."""
        local = local_points(thing)
        if len(local) != len(self.local):
            raise BakeError(
                f"'{thing.name}' goes from {len(self.local)} vertices to {len(local)} at frame "
                f"{bpy.context.scene.frame_current}; turn off the modifier that changes them"
            )
        points = transform(to_metres(thing), local[self.used])
        if not self.moves and not np.array_equal(points, self.first):
            self.moves = True
            start_pc2(self.pc2, len(points), frame_count)
            for _ in range(index):
                append_pc2(self.pc2, self.first)
        if self.moves:
            append_pc2(self.pc2, points)
