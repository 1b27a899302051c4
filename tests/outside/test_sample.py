"""The frames that the other tests compare with, and the comparisons themselves."""

import unittest

import numpy as np
from sample import LAST, MESHES, SLEEVE, UPS, assert_covers, assert_near, points_at


class Sample(unittest.TestCase):
    def test_the_cloth_starts_as_it_was_given_and_droops_from_its_pins(self):
        mesh = MESHES[SLEEVE]
        for up in UPS:
            assert_near(points_at(up, SLEEVE, 0), mesh.points)
            moves = points_at(up, SLEEVE, LAST) - mesh.points
            assert_near(moves[mesh.faces[0]], 0)
            self.assertLess(moves[:, "xyz".index(up)].mean(), -0.02)

    def test_a_flipped_missing_or_doubled_triangle_is_seen(self):
        mesh = MESHES[SLEEVE]
        fans = [[f[0], f[i], f[i + 1]] for f in mesh.faces for i in range(1, len(f) - 1)]
        assert_covers(fans, mesh)
        for wrong in (np.flip(fans, axis=1), fans[1:], fans + fans[:1]):
            self.assertRaises(AssertionError, assert_covers, wrong, mesh)
