"""From the selected objects to a Billow scene."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from .cache import MODIFIER, Cache, modifier_of, names_in_use
from .files import Array, claim_name
from .surface import BakeError, Surface, corner_uvs, group_members, to_metres, triangles

HAVE_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}


@contextmanager
def unsimulated(scene: bpy.types.Scene, cloths: list[bpy.types.Object]) -> Iterator[None]:
    """Goes to the first frame, with each cloth's modifiers turned off from Billow's on."""
    frame, subframe = scene.frame_current, scene.frame_subframe
    later = [m for cloth in cloths for m in cloth.modifiers[cloth.modifiers.find(MODIFIER) :]]
    shown = [modifier for modifier in later if modifier.show_viewport]
    try:
        for modifier in shown:
            modifier.show_viewport = False
        scene.frame_set(scene.frame_start)
        yield
    finally:
        for modifier in shown:
            modifier.show_viewport = True
        scene.frame_set(frame, subframe=subframe)


def from_metres(cloth: bpy.types.Object) -> Array:
    try:
        return np.linalg.inv(to_metres(cloth))
    except np.linalg.LinAlgError:
        frame = bpy.context.scene.frame_current
        raise BakeError(f"'{cloth.name}' has a scale of 0 at frame {frame}; change it") from None


class Export:
    def __init__(self, scene: bpy.types.Scene, things: list[bpy.types.Object], folder: Path):
        self.scene, self.folder = scene, folder
        self.fps = scene.render.fps / scene.render.fps_base
        self.frames = range(scene.frame_start, scene.frame_end + 1)
        self.cloths = [thing for thing in things if modifier_of(thing)]
        self.others = [thing for thing in things if not modifier_of(thing)]
        self.taken = names_in_use(but=self.cloths)
        self.bodies: list[dict[str, Any]] = []
        self.colliders: list[tuple[bpy.types.Object, Surface, dict[str, Any]]] = []
        self.caches: list[Cache] = []
        self.warnings: list[str] = []

    def write(self) -> Path:
        """Writes the meshes and the scene, and returns the scene's path."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with unsimulated(self.scene, self.cloths):
            for thing in self.cloths:
                self.add_cloth(thing)
            for thing in self.others:
                self.add_other(thing)
            self.record_motion()
        settings = self.scene.billow
        description = {
            "billow": 1,
            "up": "z",
            "fps": self.fps,
            "frames": len(self.frames) - 1,
            "preroll": settings.preroll,
            "quality": settings.quality,
            "gravity": list(self.scene.gravity) if self.scene.use_gravity else [0, 0, 0],
            "air": {"wind": list(settings.wind)},
            "bodies": self.bodies,
        }
        path = self.folder / "scene.json"
        path.write_text(json.dumps(description, indent=2, ensure_ascii=False), encoding="utf-8")
        return path

    def new_surface(self, thing: bpy.types.Object, faces: Array, name: str) -> Surface:
        return Surface(thing, faces, self.folder / claim_name(name, self.taken))

    def add_cloth(self, thing: bpy.types.Object) -> None:
        faces = triangles(thing)
        if not len(faces):
            raise BakeError(f"'{thing.name}' has no faces; give it some, or deselect it")
        if any(m.type == "CLOTH" and m.show_render for m in thing.modifiers):
            self.warnings.append(f"'{thing.name}' has Blender's Cloth modifier too; remove it")
        surface = self.new_surface(thing, faces, thing.name)
        surface.write(corner_uvs(thing))
        self.caches.append(Cache(thing.name, surface, self.frames.start))
        body = {
            "name": surface.name,
            "type": "cloth",
            "mesh": surface.obj.name,
            "fabric": thing.billow.fabric,
            "self_collision": thing.billow.self_collision,
        }
        self.bodies.append(body)
        if thing.billow.pin_group:
            body["pins"] = self.pins(thing, faces, surface)

    def pins(self, thing: bpy.types.Object, faces: Array, cloth: Surface) -> list[Any]:
        """Pinned vertices ride an unsimulated copy of their own faces, which touches nothing."""
        pinned = group_members(thing, thing.billow.pin_group)
        faces = faces[np.isin(faces, pinned).any(axis=1)]
        if not len(faces):
            self.warnings.append(f"nothing of '{thing.name}' is pinned; paint weights over 0.5")
            return []
        carrier = self.add_collider(thing, faces, f"{cloth.name}_pins")
        carrier["collides_with"] = []
        vertices = np.flatnonzero(np.isin(cloth.used, pinned))
        return [{"vertices": vertices.tolist(), "to": carrier["name"]}]

    def add_other(self, thing: bpy.types.Object) -> None:
        if thing.type in HAVE_SURFACES and len(faces := triangles(thing)):
            self.add_collider(thing, faces, thing.name)
        elif thing.type in HAVE_SURFACES or thing.is_instancer:
            self.warnings.append(f"'{thing.name}' has no faces of its own, so it is no collider")

    def add_collider(self, thing: bpy.types.Object, faces: Array, name: str) -> dict[str, Any]:
        surface = self.new_surface(thing, faces, name)
        surface.write()
        shape = {"mesh": surface.obj.name}
        body = {"name": surface.name, "type": "collider", "shape": shape, "output": False}
        self.bodies.append(body)
        self.colliders.append((thing, surface, body))
        return body

    def record_motion(self) -> None:
        for index, frame in enumerate(self.frames):
            self.scene.frame_set(frame)
            for thing, cache in zip(self.cloths, self.caches, strict=True):
                cache.to_local.append(from_metres(thing))
            for thing, surface, body in self.colliders:
                surface.record(thing, index, len(self.frames))
                if surface.moves:
                    body["animation"] = {"file": surface.pc2.name, "fps": self.fps}
