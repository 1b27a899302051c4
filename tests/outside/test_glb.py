"""glb, read by Khronos's validator, Blender's importer and three.js."""

import unittest

import numpy as np
from programs import ask
from sample import (
    FPS,
    FRAMES,
    MESHES,
    NAMES,
    SLEEVE,
    UPS,
    assert_covers,
    assert_near,
    match_vertices,
    output,
    points_at,
    turned,
)

PLAYERS = {"blender.py": "z", "three.mjs": "y"}  # and their up axes
LONG_FPS, LONG_LAST = 1000, 1001
LONG = (f"fps={LONG_FPS}", f"frames={LONG_LAST}")


class Glb(unittest.TestCase):
    def assert_valid(self, out):
        report = ask("validator.mjs", glb=out / "scene.glb")
        faults = [issue for issue in report["issues"]["messages"] if issue["severity"] < 2]
        self.assertEqual(faults, [])
        self.assertFalse(report["issues"]["truncated"])
        self.assertEqual(report["info"]["animationCount"], 1)

    def test_the_validator_finds_no_error_and_no_warning(self):
        for up in UPS:
            self.assert_valid(output(up, "glb"))
        self.assert_valid(output("y", "glb", "bodies.1.until=0.1", "bodies.2.until=0.2"))
        self.assert_valid(output("y", "glb", *LONG))

    def assert_played(self, shown, mesh, frames):
        vertices = match_vertices(shown["frames"][0], frames[0])
        assert_covers(vertices[shown["faces"]], mesh, shown["uvs"] if mesh.uvs else None)
        assert_near(shown["frames"], np.array(frames)[:, vertices])

    def test_players_show_every_body_upright_and_on_time(self):
        for player, player_up in PLAYERS.items():
            for up in UPS:
                shown = ask(player, glb=output(up, "glb") / "scene.glb", fps=FPS, frames=FRAMES)
                self.assertCountEqual(shown, [*NAMES, "ground"])
                for name in NAMES:
                    with self.subTest(player=player, up=up, name=name):
                        frames = [turned(points_at(up, name, f), up, player_up) for f in FRAMES]
                        self.assert_played(shown[name], MESHES[name], frames)
                assert_near(np.array(shown["ground"]["frames"])[..., "xyz".index(player_up)], 0)

    def test_a_long_run_keeps_every_second_shape_and_the_last(self):
        glb, kept = output("y", "glb", *LONG) / "scene.glb", [0, 200, 202, LONG_LAST]
        for player, player_up in PLAYERS.items():
            with self.subTest(player=player):
                frames = [turned(points_at("y", SLEEVE, f, *LONG), "y", player_up) for f in kept]
                shown = ask(player, glb=glb, fps=LONG_FPS, frames=[*kept, 201])[SLEEVE]
                self.assert_played(shown, MESHES[SLEEVE], [*frames, (frames[1] + frames[2]) / 2])
