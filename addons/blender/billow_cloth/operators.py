"""The two buttons."""

import shutil
from pathlib import Path
from typing import ClassVar

import bpy

from .cache import MODIFIER, modifier_of
from .export import Export
from .process import Process
from .surface import BakeError

POLL_SECONDS = 0.25


class MakeCloth(bpy.types.Operator):
    """Add Billow's modifier. Those above it are simulated, and those below act on the result"""

    bl_idname = "billow.make_cloth"
    bl_label = "Make Cloth"
    bl_options: ClassVar = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        thing = context.object
        return bool(thing and thing.type == "MESH" and not thing.library and not modifier_of(thing))

    def execute(self, context: bpy.types.Context) -> set[str]:
        modifiers = context.object.modifiers
        if MODIFIER in modifiers:
            modifiers[MODIFIER].name += " (other)"
        modifiers.new(MODIFIER, "MESH_CACHE")
        kinds = [modifier.type for modifier in modifiers]
        if "SOLIDIFY" in kinds:  # or both of its walls would be simulated
            bpy.ops.object.modifier_move_to_index(modifier=MODIFIER, index=kinds.index("SOLIDIFY"))
        return {"FINISHED"}


def find_program(context: bpy.types.Context) -> str:
    choice = context.preferences.addons[__package__].preferences.program or "billow"
    program = shutil.which(Path(bpy.path.abspath(choice)).expanduser())
    if not program:
        raise BakeError(f"there is no program '{choice}'; set it in the add-on's preferences")
    return str(Path(program).absolute())


def folder_setting(scene: bpy.types.Scene) -> str:
    """As Blender writes paths: one that begins with // starts from the .blend file's folder."""
    folder: str = scene.billow.folder or f"//{Path(bpy.data.filepath).stem}_billow"
    if folder.startswith("//") and not bpy.data.filepath:
        raise BakeError("the caches have nowhere to go; save the .blend file, or choose a folder")
    return folder


class Bake(bpy.types.Operator):
    """Simulate the selected cloth over the frame range. Other selected objects are colliders"""

    bl_idname = "billow.bake"
    bl_label = "Bake Selected"
    bl_options: ClassVar = {"UNDO"}

    is_running: ClassVar = False
    messages: ClassVar[list[tuple[str, str]]] = []  # of the last bake: level and text

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return context.mode == "OBJECT" and not cls.is_running

    def execute(self, context: bpy.types.Context) -> set[str]:
        """From a script: returns when the bake is over."""
        if not self.start(context):
            return {"CANCELLED"}
        self.process.child.wait()
        return self.finish()

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        """From the button: Blender stays usable."""
        if not self.start(context):
            return {"CANCELLED"}
        self.timer = context.window_manager.event_timer_add(POLL_SECONDS, window=context.window)
        context.window_manager.modal_handler_add(self)
        Bake.is_running = True
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if event.type == "ESC" and event.value == "PRESS":
            self.cancel(context)
            self.tell("WARNING", "the bake was stopped, and the caches are as they were")
            return {"CANCELLED"}
        if event.type != "TIMER":
            return {"PASS_THROUGH"}
        if self.process.child.poll() is None:
            context.workspace.status_text_set(f"Billow: {self.process.progress()}. Esc stops it")
            return {"PASS_THROUGH"}
        self.cancel(context)
        return self.finish()

    def cancel(self, context: bpy.types.Context) -> None:
        """Blender calls this too, when it quits or opens another file."""
        self.process.stop()
        Bake.is_running = False
        context.window_manager.event_timer_remove(self.timer)
        if context.workspace:
            context.workspace.status_text_set(None)
            for area in context.screen.areas:
                area.tag_redraw()

    def tell(self, level: str, text: str) -> None:
        self.messages.append((level, text))
        self.report({level}, f"Billow: {text}")

    def start(self, context: bpy.types.Context) -> bool:
        self.messages.clear()
        selected = sorted(context.selected_objects, key=lambda thing: thing.name)
        try:
            if not any(modifier_of(thing) for thing in selected):
                raise BakeError("no cloth is selected; select a mesh and press Make Cloth")
            program, setting = find_program(context), folder_setting(context.scene)
            self.folder = Path(bpy.path.abspath(setting)).expanduser().absolute()
            self.is_relative = setting.startswith("//")
            export = Export(context.scene, selected, self.folder / "work")
            self.process = Process(program, export.write())
        except (BakeError, OSError) as error:
            self.tell("ERROR", str(error))
            return False
        self.caches = export.caches
        for warning in export.warnings:
            self.tell("WARNING", warning)
        return True

    def finish(self) -> set[str]:
        status, said = self.process.child.returncode, self.process.messages()
        failure = said.pop() if status > 0 and said else f"the program ended with status {status}"
        for warning in said:
            self.tell("WARNING", warning)
        try:
            if status != 0:
                raise BakeError(failure)
            for cache in self.caches:
                name = cache.surface.pc2.name
                cache.write(self.process.out / name, self.folder / name)
                cache.attach(self.folder / name, self.is_relative)
        except (BakeError, OSError) as error:
            self.tell("ERROR", str(error))
            return {"CANCELLED"}
        self.tell("INFO", f"baked {len(self.caches[0].to_local)} frames")
        return {"FINISHED"}
