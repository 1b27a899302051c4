"""The Billow tab of the 3D viewport's sidebar."""

import textwrap

import bpy

from .cache import modifier_of
from .operators import Bake, MakeCloth

ICONS = {"INFO": "CHECKMARK", "WARNING": "ERROR", "ERROR": "CANCEL"}
LETTER_PIXELS = 7
MOST_MESSAGES = 8


class Panel(bpy.types.Panel):
    bl_idname = "BILLOW_PT_bake"
    bl_label = bl_category = "Billow"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: bpy.types.Context) -> None:
        layout, thing = self.layout, context.object
        layout.use_property_split = True
        layout.use_property_decorate = False
        if thing and modifier_of(thing):
            layout.prop(thing.billow, "fabric")
            layout.prop_search(thing.billow, "pin_group", thing, "vertex_groups")
            layout.prop(thing.billow, "self_collision")
        else:
            layout.operator(MakeCloth.bl_idname, icon="MOD_CLOTH")
        layout.separator()
        for setting in ("quality", "preroll", "wind", "folder"):
            layout.prop(context.scene.billow, setting)
        layout.operator(Bake.bl_idname, icon="PLAY")
        self.draw_messages(context.region.width / context.preferences.system.ui_scale)

    def draw_messages(self, pixels: float) -> None:
        width = max(10, int(pixels / LETTER_PIXELS) - 10)
        for level, text in Bake.messages[-MOST_MESSAGES:]:
            column = self.layout.column(align=True)
            for index, line in enumerate(textwrap.wrap(text, width)):
                column.label(text=line, icon="BLANK1" if index else ICONS[level], translate=False)
