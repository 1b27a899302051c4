"""The layering check passes a good tree, and fails on each kind of fault."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "check_layers.py"

GOOD_TREE = {
    "include/billow/base.h": "#include <stdint.h>",
    "src/base/heap.h": '#include "billow/base.h"',
    "src/base/tasks.c": "#include <pthread.h>",
    "src/bodies/body.h": '#include "base/heap.h"',
    "src/bodies/cloth/cloth.h": '#include "bodies/body.h"',
    "src/world/world.h": '#include "bodies/cloth/cloth.h"',
    "src/host/disk.c": "#include <unistd.h>",
    "cli/options.h": "#include <billow/base.h>",
    "cli/main.c": '#include "options.h"',
}

FAULTS = [
    ("src/base/a.c", '#include "world/world.h"', "layers before it"),
    ("src/base/a.c", "  #  include <world/world.h>", "layers before it"),
    ("src/base/a.c", '#include "../world/world.h"', "layers before it"),
    ("src/host/a.c", '#include "../../cli/options.h"', "layers before it"),
    ("src/bodies/rope/a.c", '#include "bodies/cloth/cloth.h"', "kind of body"),
    ("src/bodies/a.h", '#include "cloth/cloth.h"', "kind of body"),
    ("src/render/a.c", "#include <png.h>", "only the C library"),
    ("src/base/a.c", "#include <pthread.h>", "only the C library"),
    ("include/billow/a.h", "#include <unistd.h>", "only the C library"),
    ("include/billow/a.h", '#include "base/heap.h"', "public headers"),
    ("cli/a.c", '#include "base/heap.h"', "public headers"),
    ("src/misc/a.c", "", "no layer"),
]


def check(files):
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            path = Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return subprocess.run(
            [sys.executable, SCRIPT, root], capture_output=True, text=True, check=False
        )


class Layers(unittest.TestCase):
    def test_a_good_tree_passes(self):
        done = check(GOOD_TREE)
        self.assertEqual((done.returncode, done.stdout), (0, "9 files checked, 0 faults\n"))

    def test_an_empty_tree_fails(self):
        self.assertEqual(check({}).returncode, 1)

    def test_each_fault_is_found_and_placed(self):
        for name, text, words in FAULTS:
            with self.subTest(name=name, text=text):
                done = check({**GOOD_TREE, name: text})
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stdout, f"^{name}:1: .*{words}.*\n.* 1 faults")
