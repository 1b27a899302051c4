"""The Blender add-on, installed from a zip. Its cases run inside Blender."""

import shutil
import unittest

from programs import BILLOW, HERE, ROOT, blender, new_folder


class Addon(unittest.TestCase):
    def test_its_cases_pass(self):
        source = ROOT / "addons" / "blender"
        archive = shutil.make_archive(new_folder() / "billow_cloth", "zip", source, "billow_cloth")
        self.assertIn("\nOK\n", blender(HERE / "addon_cases.py", archive, BILLOW).stderr)
