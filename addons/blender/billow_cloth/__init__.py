"""Simulates the selected cloth with Billow, and plays the result with a Mesh Cache modifier."""

import bpy

from . import operators, panel, settings

bl_info = {
    "name": "Billow cloth",
    "description": "Simulate the selected cloth with Billow",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Billow",
    "category": "Physics",
}

CLASSES = (
    settings.Preferences,
    settings.ClothSettings,
    settings.RunSettings,
    operators.MakeCloth,
    operators.Bake,
    panel.Panel,
)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Object.billow = bpy.props.PointerProperty(type=settings.ClothSettings)
    bpy.types.Scene.billow = bpy.props.PointerProperty(type=settings.RunSettings)


def unregister() -> None:
    del bpy.types.Scene.billow, bpy.types.Object.billow
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
