"""What the user chooses. Blender reads each property from its annotation."""

# mypy: disable-error-code="valid-type"

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, FloatVectorProperty, StringProperty

FABRICS = ("cotton", "denim", "jersey", "silk", "wool")
QUALITIES = ("draft", "standard", "high")
RELATIVE_PATHS = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()


def choices(words: tuple[str, ...]) -> list[tuple[str, str, str]]:
    return [(word, word.title(), "") for word in words]


class Preferences(bpy.types.AddonPreferences):
    """Kept out of .blend files, so that a downloaded one cannot choose what is run."""

    bl_idname = __package__
    program: StringProperty(
        name="Program",
        description="The billow program. If empty, it is looked for on the PATH",
        subtype="FILE_PATH",
    )

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(self, "program")


class ClothSettings(bpy.types.PropertyGroup):
    fabric: EnumProperty(name="Fabric", items=choices(FABRICS))
    pin_group: StringProperty(
        name="Pin Group",
        description="Vertices with a weight of 0.5 or more go where they would without Billow",
    )
    self_collision: BoolProperty(name="Self Collision", default=True)


class RunSettings(bpy.types.PropertyGroup):
    folder: StringProperty(
        name="Folder",
        description="For the exported scene and the caches. If empty, one beside the .blend file",
        subtype="DIR_PATH",
        options=RELATIVE_PATHS,
    )
    quality: EnumProperty(
        name="Quality",
        description="How far very stiff fabric may be softened to save time",
        items=choices(QUALITIES),
        default="standard",
    )
    preroll: FloatProperty(
        name="Preroll", description="Seconds in which to settle before the first frame", min=0
    )
    wind: FloatVectorProperty(name="Wind", description="Metres a second", subtype="XYZ")
