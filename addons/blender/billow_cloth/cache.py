"""The Mesh Cache modifier that marks an object as cloth, and the file that it plays."""

from dataclasses import dataclass, field
from pathlib import Path

import bpy

from .files import Array, append_pc2, read_pc2, start_pc2
from .surface import BakeError, Surface, transform

MODIFIER = "Billow"


def modifier_of(thing: bpy.types.Object) -> bpy.types.Modifier | None:
    modifier = thing.modifiers.get(MODIFIER) if thing.type == "MESH" else None
    return modifier if modifier and modifier.type == "MESH_CACHE" else None


def names_in_use(but: list[bpy.types.Object]) -> set[str]:
    """The names of the caches that other objects play, which a bake must not replace."""
    modifiers = (modifier_of(thing) for thing in bpy.data.objects if thing not in but)
    return {Path(modifier.filepath).stem.casefold() for modifier in modifiers if modifier}


@dataclass
class Cache:
    """Takes Billow's points back to an object: its own coordinates, and its loose vertices."""

    object_name: str  # an undo during the bake would spoil a reference
    surface: Surface
    first_frame: int
    to_local: list[Array] = field(default_factory=list)  # a matrix for each frame

    def write(self, source: Path, path: Path) -> None:
        draft = path.with_suffix(".part")
        points = self.surface.local.copy()
        start_pc2(draft, len(points), len(self.to_local))
        for matrix, simulated in zip(self.to_local, read_pc2(source), strict=True):
            points[self.surface.used] = transform(matrix, simulated)
            append_pc2(draft, points)
        draft.replace(path)

    def attach(self, path: Path, is_relative: bool) -> None:
        thing = bpy.data.objects.get(self.object_name)
        modifier = modifier_of(thing) if thing else None
        if not modifier:
            raise BakeError(f"'{self.object_name}' was renamed or removed meanwhile; bake again")
        modifier.cache_format = "PC2"
        modifier.filepath = bpy.path.relpath(str(path)) if is_relative else str(path)
        modifier.frame_start = self.first_frame
        modifier.show_viewport = True
