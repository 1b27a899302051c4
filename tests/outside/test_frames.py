"""ply and vtk, read by meshio, and by ParaView where it is installed."""

import shutil
import unittest
from xml.etree import ElementTree

import meshio
import numpy as np
from programs import ask
from sample import (
    FPS,
    FRAMES,
    LAST,
    MESHES,
    NAMES,
    SLEEVE,
    UPS,
    WEDGE,
    assert_covers,
    assert_near,
    frame_file,
    output,
    points_at,
    wedge_at,
)

TIMES = np.arange(LAST + 1) / FPS


def cells(mesh):
    return [cell for block in mesh.cells for cell in block.data.tolist()]


def series(up, name):
    """The times and the meshes that a .pvd lists."""
    path = output(up, "vtk") / f"{name}.pvd"
    items = ElementTree.parse(path).findall("Collection/DataSet")
    meshes = [meshio.read(path.parent / item.get("file")) for item in items]
    return [float(item.get("timestep")) for item in items], meshes


def read_ply(up, name, frame):
    return meshio.read(frame_file(output(up, "ply"), name, frame, "ply"))


class Frames(unittest.TestCase):
    def test_ply_has_the_points_in_order_and_their_polygons_as_triangles(self):
        for up in UPS:
            for name in NAMES:
                for frame in FRAMES:
                    with self.subTest(up=up, name=name, frame=frame):
                        mesh = read_ply(up, name, frame)
                        assert_near(mesh.points, points_at(up, name, frame))
                        assert_covers(cells(mesh), MESHES[name])

    def test_vtk_has_the_points_and_polygons_at_their_times(self):
        for up in UPS:
            for name in NAMES:
                with self.subTest(up=up, name=name):
                    times, meshes = series(up, name)
                    assert_near(times, TIMES)
                    for frame, mesh in enumerate(meshes):
                        assert_near(mesh.points, points_at(up, name, frame))
                        self.assertEqual(cells(mesh), MESHES[name].faces)

    def test_vtk_has_uvs_at_points_and_at_corners(self):
        mesh, given = series("y", SLEEVE)[1][LAST], MESHES[SLEEVE]
        corners, uvs = np.concatenate(given.faces), np.concatenate(given.uvs)
        assert_near(mesh.field_data["corner_uv"], uvs)
        assert_near(mesh.point_data["uv"], uvs[np.unique(corners, return_index=True)[1]])

    def test_velocities_are_in_metres_a_second(self):
        expected = (wedge_at(6.001) - wedge_at(5.999)) * FPS / 0.002
        data = read_ply("z", WEDGE, 6).point_data
        assert_near(np.transpose([data["vx"], data["vy"], data["vz"]]), expected, 0.01)
        assert_near(series("z", WEDGE)[1][6].point_data["velocity"], expected, 0.01)

    @unittest.skipUnless(shutil.which("pvpython"), "ParaView is not installed")
    def test_paraview_plays_the_series(self):
        shown = ask("paraview_series.py", pvd=output("z", "vtk") / f"{SLEEVE}.pvd")
        assert_near(shown["times"], TIMES)
        assert_near(shown["frames"], [points_at("z", SLEEVE, frame) for frame in range(LAST + 1)])
        self.assertEqual(shown["faces"], MESHES[SLEEVE].faces)
        self.assertCountEqual(shown["arrays"], ["uv", "velocity"])
