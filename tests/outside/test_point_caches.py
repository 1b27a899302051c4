"""pc2 and mdd, played by Blender's Mesh Cache modifier on the OBJ of the first frame."""

import unittest

from programs import ask
from sample import (
    FIRST_FRAME,
    FPS,
    FRAMES,
    MESHES,
    NAMES,
    UPS,
    assert_near,
    frame_file,
    output,
    points_at,
)


class PointCaches(unittest.TestCase):
    def assert_played(self, ending, fps, frames, **modifier):
        caches = {}
        for up in UPS:
            out = output(up, f"obj,{ending}")
            for name in NAMES:
                file = {"cache_format": ending.upper(), "filepath": out / f"{name}.{ending}"}
                obj = frame_file(out, name, 0, "obj")
                caches[f"{up} {name}"] = {"obj": obj, "modifier": file | modifier}
        answer = ask("blender.py", caches=caches, fps=fps, frames=frames)
        for key in caches:
            with self.subTest(key):
                (up, name), shown = key.split(), answer[key]
                self.assertEqual(shown["faces"], MESHES[name].faces)
                self.assertEqual([list(map(tuple, f)) for f in shown["uvs"]], MESHES[name].uvs)
                assert_near(shown["frames"], [points_at(up, name, frame) for frame in FRAMES])

    def test_both_play_by_frame(self):
        for ending in ("pc2", "mdd"):
            frames = [FIRST_FRAME + frame for frame in FRAMES]
            self.assert_played(ending, FPS, frames, frame_start=FIRST_FRAME)

    def test_mdd_plays_by_its_own_times_at_another_rate(self):
        self.assert_played("mdd", 2 * FPS, [2 * frame for frame in FRAMES], time_mode="TIME")
