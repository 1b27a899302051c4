"""usd, read by Pixar's library."""

import unittest

import numpy as np
from pxr import Usd, UsdGeom, UsdValidation
from sample import (
    FIRST_FRAME,
    FPS,
    FRAMES,
    LAST,
    MESHES,
    NAMES,
    SLEEVE,
    UPS,
    WEDGE,
    assert_near,
    output,
    points_at,
)


def open_stage(up, *changes):
    return Usd.Stage.Open(str(output(up, "usd", *changes) / "scene.usda"))


def mesh_of(stage, name):
    (prim,) = (p for p in stage.Traverse() if (p.GetDisplayName() or p.GetName()) == name)
    return UsdGeom.Mesh(prim)


def in_world(mesh, points, time):
    matrix = np.array(mesh.ComputeLocalToWorldTransform(time))
    return np.array(points) @ matrix[:3, :3] + matrix[3, :3]


class Stage(unittest.TestCase):
    def test_units_axis_and_times_are_stated(self):
        for up in UPS:
            stage = open_stage(up)
            self.assertEqual(UsdGeom.GetStageUpAxis(stage), up.upper())
            self.assertEqual(UsdGeom.GetStageMetersPerUnit(stage), 1)
            self.assertEqual(
                (stage.GetTimeCodesPerSecond(), stage.GetFramesPerSecond()), (FPS, FPS)
            )
            self.assertEqual(stage.GetStartTimeCode(), FIRST_FRAME)
            self.assertEqual(stage.GetEndTimeCode(), FIRST_FRAME + LAST)

    def test_the_validators_find_nothing(self):
        validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
        self.assertTrue(validators)
        for up in UPS:
            faults = UsdValidation.ValidationContext(validators).Validate(open_stage(up))
            self.assertEqual([fault.GetErrorAsString() for fault in faults], [])

    def test_polygons_and_uvs_are_the_users(self):
        stage = open_stage("y")
        for name in NAMES:
            mesh, faces = mesh_of(stage, name), MESHES[name].faces
            counts = mesh.GetFaceVertexCountsAttr().Get(FIRST_FRAME)
            self.assertEqual(list(counts), [len(face) for face in faces])
            assert_near(mesh.GetFaceVertexIndicesAttr().Get(FIRST_FRAME), np.concatenate(faces))
            self.assertEqual(mesh.GetOrientationAttr().Get(), "rightHanded")
            self.assertEqual(mesh.GetSubdivisionSchemeAttr().Get(), "none")
        uvs = UsdGeom.PrimvarsAPI(mesh_of(stage, SLEEVE)).GetPrimvar("st")
        self.assertEqual(uvs.GetInterpolation(), "faceVarying")
        assert_near(uvs.ComputeFlattened(FIRST_FRAME), np.concatenate(MESHES[SLEEVE].uvs))

    def test_points_are_on_time_and_within_their_extent(self):
        for up in UPS:
            stage = open_stage(up)
            for name in NAMES:
                for frame in FRAMES:
                    with self.subTest(up=up, name=name, frame=frame):
                        mesh, time = mesh_of(stage, name), FIRST_FRAME + frame
                        points = np.array(mesh.GetPointsAttr().Get(time))
                        assert_near(in_world(mesh, points, time), points_at(up, name, frame))
                        assert_near(mesh.GetExtentAttr().Get(time), [points.min(0), points.max(0)])

    def test_a_body_that_ends_is_hidden(self):
        stage = open_stage("y", "bodies.1.until=0.1")
        shown = [mesh_of(stage, WEDGE).ComputeVisibility(FIRST_FRAME + frame) for frame in (2, 3)]
        self.assertEqual(shown, ["inherited", "invisible"])
