"""Runs inside Blender, given the add-on's zip and the program. See test_addon.py."""

import sys
import tempfile
import unittest
from pathlib import Path

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree
from numpy.testing import assert_allclose

ARCHIVE, PROGRAM, *CHOSEN = sys.argv[sys.argv.index("--") + 1 :]
FIRST, LAST = 5, 17


def add_mesh(name, points, faces, **placement):
    mesh = bpy.data.meshes.new("mesh")
    mesh.from_pydata(points, [], faces)
    thing = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(thing)
    for setting, value in placement.items():
        setattr(thing, setting, value)
    thing.select_set(True)
    bpy.context.view_layer.objects.active = thing
    return thing


def add_sheet(name="Sheet", loose=(), **placement):
    """6 by 5 vertices, 0.1 apart, after any loose ones."""
    points = [*loose, *((0.1 * i, 0.1 * j, 0) for j in range(5) for i in range(6))]
    corners = [len(loose) + 6 * j + i for j in range(4) for i in range(5)]
    return add_mesh(name, points, [(c, c + 1, c + 7, c + 6) for c in corners], **placement)


def add_cloth(name="Sheet", loose=(), **placement):
    cloth = add_sheet(name, loose, **placement)
    bpy.ops.billow.make_cloth()
    return cloth


def add_floor(**placement):
    points = [(9, 9, 9), (-2, -2, 0), (2, -2, 0), (2, 2, 0), (-2, 2, 0)]
    return add_mesh("Floor", points, [(1, 2, 3, 4)], **placement)


def pin(cloth, vertices, weight=1):
    group = cloth.vertex_groups.get("held") or cloth.vertex_groups.new(name="held")
    group.add(vertices, weight, "REPLACE")
    cloth.billow.pin_group = group.name


def animate(owner, setting, first, last):
    for frame, value in ((FIRST + 2, first), (LAST - 2, last)):
        setattr(owner, setting, value)
        owner.keyframe_insert(setting, frame=frame)


def points(thing, frame):
    bpy.context.scene.frame_set(frame)
    shown = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return np.array([shown.matrix_world @ vertex.co for vertex in shown.data.vertices])


def drawn_triangles(thing, frame):
    thing.data.calc_loop_triangles()
    triangles = [triangle.vertices for triangle in thing.data.loop_triangles]
    return BVHTree.FromPolygons(points(thing, frame).tolist(), triangles)


def warnings():
    messages = sys.modules["billow_cloth"].operators.Bake.messages
    return "\n".join(text for level, text in messages if level == "WARNING")


class Bake(unittest.TestCase):
    def setUp(self):
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.context.preferences.addons["billow_cloth"].preferences.program = PROGRAM
        folder = tempfile.TemporaryDirectory(prefix="billow 布 ")
        self.addCleanup(folder.cleanup)
        self.folder, self.scene = Path(folder.name), bpy.context.scene
        self.scene.billow.folder = folder.name
        self.scene.frame_start, self.scene.frame_end = FIRST, LAST

    def bake(self):
        self.assertEqual(bpy.ops.billow.bake(), {"FINISHED"})
        self.assertEqual(warnings(), "")

    def assert_refused(self, words):
        self.assertRaisesRegex(RuntimeError, f"Billow: .*{words}", bpy.ops.billow.bake)

    def test_a_fall_keeps_time_through_a_transform_and_leaves_loose_vertices(self):
        self.scene.render.fps, self.scene.render.fps_base = 30, 1.001
        # Upright, so that it falls edge first and meets next to no air.
        turn = (np.pi / 2, 0, 0.7)
        cloth = add_cloth(loose=[(1, 2, 3)], location=(1, 2, 3), rotation_euler=turn)
        cloth.scale = (-2, 1.5, 0.5)
        start = points(cloth, FIRST)
        self.bake()
        for frame in (0, FIRST, FIRST + 1, LAST):
            time = max(frame - FIRST, 0) * 1.001 / 30
            moves = points(cloth, frame) - start
            assert_allclose(moves[0], 0, atol=1e-5)
            assert_allclose(moves[1:], [[0, 0, -9.81 * time**2 / 2]] * 30, rtol=0.03, atol=2e-4)

    def test_centimetres_are_simulated_at_their_true_size(self):
        self.scene.unit_settings.scale_length = 0.01
        cloth = add_cloth(rotation_euler=(np.pi / 2, 0, 0), scale=(100, 100, 100))
        self.bake()
        fall = points(cloth, FIRST)[:, 2] - points(cloth, FIRST + 6)[:, 2]
        assert_allclose(fall, 100 * 9.81 * 0.25**2 / 2, rtol=0.03)

    def test_only_selected_colliders_count(self):
        cloth = add_cloth(location=(0, 0, 0.55))
        add_floor(location=(0, 0, 0.5))
        add_floor(location=(0, 0, 0.53)).select_set(False)
        bpy.context.collection.objects.link(empty := bpy.data.objects.new("Empty", None))
        empty.select_set(True)
        self.bake()
        assert_allclose(points(cloth, LAST)[:, 2], 0.501, atol=0.001)

    def test_nothing_pokes_through_quads_as_blender_draws_them(self):
        bpy.ops.mesh.primitive_uv_sphere_add(radius=0.12, location=(0.25, 0.2, -0.13))
        ball, cloth = bpy.context.object, add_cloth()
        self.bake()
        self.assertGreater(points(cloth, LAST)[:, 2].max(), -0.05)
        self.assertEqual(drawn_triangles(cloth, LAST).overlap(drawn_triangles(ball, LAST)), [])

    def test_a_moving_collider_lifts_cloth(self):
        cloth, floor = add_cloth(location=(0, 0, 0.01)), add_floor()
        animate(floor, "location", (0, 0, 0), (0, 0, 0.05))
        self.bake()
        for frame in range(FIRST + 2, LAST + 1):
            assert_allclose(points(cloth, frame)[:, 2], points(floor, frame)[1, 2], atol=0.002)

    def test_a_deforming_collider_lifts_cloth(self):
        cloth, floor = add_cloth(location=(0, 0, 0.01)), add_floor()
        lift = floor.modifiers.new("lift", "DISPLACE")
        lift.direction, lift.mid_level = "Z", 0
        animate(lift, "strength", 0, 0.05)
        self.bake()
        assert_allclose(points(cloth, LAST)[:, 2], 0.051, atol=0.001)

    def test_text_is_a_collider_and_a_bare_curve_is_named(self):
        cloth = add_cloth(location=(0.1, 0.1, 0.02))
        bpy.ops.object.text_add(radius=3, location=(-0.2, 0, 0))
        (text := bpy.context.object).data.body = "E"
        bpy.ops.curve.primitive_bezier_circle_add()
        for thing in (cloth, text):
            thing.select_set(True)
        self.assertEqual(bpy.ops.billow.bake(), {"FINISHED"})
        self.assertRegex(warnings(), "^'B.zierCircle' has no faces.*$")
        self.assertGreater(points(cloth, LAST)[:, 2].max(), 0)

    def test_pins_follow_a_shape_key(self):
        cloth = add_cloth()
        pin(cloth, [0, 5])
        cloth.shape_key_add()
        key = cloth.shape_key_add()
        key.data[5].co = (0.3, 0, 0.2)
        animate(key, "value", 0, 1)
        self.bake()
        assert_allclose(points(cloth, LAST)[[0, 5]], [(0, 0, 0), (0.3, 0, 0.2)], atol=1e-4)

    def test_one_frame_can_be_baked(self):
        cloth = add_cloth()
        self.scene.frame_end, self.scene.billow.preroll = FIRST, 0.2
        self.bake()
        self.assertLess(points(cloth, FIRST)[:, 2].max(), -0.1)

    def test_pins_go_where_they_would_without_billow(self):
        cloth = add_cloth(loose=[(1, 2, 3)])
        pin(cloth, [0, 1, 6])
        pin(cloth, [30], weight=0.4)
        animate(cloth, "location", (0, 0, 0), (0.2, 0.1, 0.1))
        animate(cloth, "rotation_euler", (0, 0, 0), (0.2, 0, 0.5))
        frames = range(FIRST, LAST + 1)
        before = np.array([points(cloth, frame) for frame in frames])
        self.bake()
        moves = np.array([points(cloth, frame) for frame in frames]) - before
        assert_allclose(moves[:, [0, 1, 6]], 0, atol=1e-4)
        self.assertLess(moves[-1, 30, 2], -0.2)

    def test_modifiers_above_are_simulated_and_those_below_are_not(self):
        cloth = add_sheet()
        cloth.modifiers.new("mirror", "MIRROR")
        cloth.modifiers.new("thick", "SOLIDIFY")
        bpy.ops.billow.make_cloth()
        pin(cloth, [5])
        start = points(cloth, FIRST)
        self.bake()
        self.assertEqual((self.folder / "work" / "Sheet.obj").read_text().count("v "), 55)
        assert_allclose(points(cloth, FIRST), start, atol=1e-5)
        end = points(cloth, LAST)
        self.assertEqual(len(end), 110)
        self.assertLess(end[:, 2].min(), -0.1)
        assert_allclose(end[abs(start[:, 0]) - start[:, 1] > 0.499, 2], 0, atol=0.011)

    def test_a_second_bake_starts_from_the_mesh_and_not_from_the_cache(self):
        cloth = add_cloth()
        start = points(cloth, FIRST)
        self.scene.billow.preroll = 0.2
        self.bake()
        first = points(cloth, FIRST)
        self.assertLess(first[:, 2].max(), start[:, 2].min() - 0.1)
        self.scene.frame_set(9)
        self.bake()
        self.assertEqual(self.scene.frame_current, 9)
        assert_allclose(points(cloth, FIRST), first, atol=1e-6)

    def test_odd_names_get_files_of_their_own(self):
        names = [
            "../a b",
            "__/a:b",
            '"\n\\',
            "布 µ²🧵",
            "ä",
            "Ä",
            "-",
            "1e3",
            "null",
            "scene",
            "billow",
            "frames",
            "out",
            "con",
            "x" * 63,
        ]
        cloths = [add_cloth(name, location=(i, 0, 0)) for i, name in enumerate(names)]
        starts = [points(cloth, FIRST) for cloth in cloths]
        cloths[0].select_set(False)
        self.bake()
        for cloth in cloths:
            cloth.select_set(cloth == cloths[0])
        self.bake()
        self.assertEqual(len(list(self.folder.glob("*.pc2"))), len(names))
        for cloth, start in zip(cloths, starts, strict=True):
            assert_allclose(points(cloth, FIRST), start, atol=1e-5)
            self.assertLess(points(cloth, LAST)[:, 2].max(), -0.1)

    def test_every_fabric_on_offer_is_taken_and_the_wind_blows(self):
        cloth = add_cloth(rotation_euler=(np.pi / 2, 0, 0))
        cloth.data.uv_layers.new()
        self.scene.use_gravity, self.scene.billow.wind = False, (0, 2, 0)
        speeds = set()
        for fabric in cloth.billow.bl_rna.properties["fabric"].enum_items.keys():  # noqa: SIM118
            cloth.billow.fabric = fabric
            self.bake()
            move = (points(cloth, LAST) - points(cloth, FIRST)).mean(axis=0)
            assert_allclose(move, [0, 0.6, 0], atol=0.2)
            speeds.add(move[1])
        self.assertEqual(len(speeds), 5)

    def test_uvs_are_exported(self):
        cloth = add_cloth(loose=[(1, 2, 3)])
        uvs = cloth.data.uv_layers.new()
        for loop in cloth.data.loops:
            uvs.data[loop.index].uv = cloth.data.vertices[loop.vertex_index].co.yx
        self.bake()
        rows = [line.split() for line in (self.folder / "work/Sheet.obj").read_text().splitlines()]
        v, vt, f = ([row[1:] for row in rows if row[0] == kind] for kind in ("v", "vt", "f"))
        for vertex, uv in (map(int, corner.split("/")) for face in f for corner in face):
            self.assertEqual(vt[uv - 1][::-1], v[vertex - 1][:2])

    def test_a_saved_file_moves_with_its_caches(self):
        self.scene.billow.folder = ""
        add_cloth()
        self.assert_refused("save the .blend file")
        (self.folder / "here").mkdir()
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "here" / "shot.blend"))
        self.bake()
        bpy.ops.wm.save_mainfile()
        moved = (self.folder / "here").rename(self.folder / "there")
        bpy.ops.wm.open_mainfile(filepath=str(moved / "shot.blend"))
        self.assertLess(points(bpy.data.objects["Sheet"], LAST)[:, 2].max(), -0.1)

    def test_billows_warnings_are_shown(self):
        add_cloth(location=(0, 0, -0.15), rotation_euler=(1, 0, 0))
        add_floor()
        self.assertEqual(bpy.ops.billow.bake(), {"FINISHED"})
        self.assertIn("intersect", warnings())

    def test_billows_errors_are_shown_and_keep_the_last_cache(self):
        cloth = add_cloth()
        self.bake()
        end = points(cloth, LAST)
        self.scene.billow.wind = (1000, 0, 0)
        self.assert_refused("wind")
        assert_allclose(points(cloth, LAST), end)

    def test_what_cannot_be_exported_is_refused_by_name(self):
        floor = add_floor()
        self.assert_refused("no cloth is selected")
        cloth = add_cloth(scale=(1, 1, 0))
        self.assert_refused("'Sheet' has a scale of 0")
        cloth.scale, cloth.billow.pin_group = (1, 1, 1), "gone"
        self.assert_refused("no vertex group 'gone'")
        cloth.billow.pin_group = ""
        animate(floor.modifiers.new("more", "ARRAY"), "count", 1, 3)
        self.assert_refused("'Floor' goes from 5 vertices to 10")
        self.assertTrue(cloth.modifiers["Billow"].show_viewport)
        bpy.context.preferences.addons["billow_cloth"].preferences.program = "/no/billow"
        self.assert_refused("no program '/no/billow'")


bpy.ops.preferences.addon_install(filepath=ARCHIVE)
bpy.ops.preferences.addon_enable(module="billow_cloth")
unittest.main(argv=["addon_cases", *CHOSEN], exit=False)
