"""A run in which a wrong axis, winding, order or time shows, and what its files should hold."""

import functools
import json
import struct
from dataclasses import dataclass

import numpy as np
from programs import BILLOW, new_folder, run

# Neither USD nor three.js allows these as they are, and two are alike without their punctuation.
SLEEVE, WEDGE, BLOB = "Ärmel-布.v2", "2nd.wedge", "2nd-wedge"
NAMES = (SLEEVE, WEDGE, BLOB)
UPS = ("y", "z")
FPS, FIRST_FRAME, LAST = 25, 7, 10
FRAMES = (0, 1, 6, LAST)
TOLERANCE = 2e-5  # m


@dataclass
class Mesh:
    points: np.ndarray
    faces: list
    uvs: list  # for each face, a pair for each corner

    def obj(self):
        lines = [f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in self.points]
        uvs = sorted({uv for face in self.uvs for uv in face})
        lines += [f"vt {u} {v}" for u, v in uvs]
        for index, face in enumerate(self.faces):
            tails = [f"/{uvs.index(uv) + 1}" for uv in self.uvs[index]] if uvs else [""] * len(face)
            lines.append("f " + " ".join(f"{v + 1}{t}" for v, t in zip(face, tails, strict=True)))
        return "\n".join(lines) + "\n"


def sleeve(around=7, rows=4):
    """A lopsided tube of quads with one triangle, a UV seam, and its vertices in no order."""
    row, column = np.divmod(np.arange(around * rows), around)
    angle, radius = 2 * np.pi * column / around, 0.1 + 0.02 * row
    points = np.stack([0.1 * row, 1.5 * radius * np.cos(angle), radius * np.sin(angle)], axis=1)
    points = np.vstack([points, [0.4, 0.2, 0.06]]) + np.array([0.3, 1, 2])
    cells = [
        [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)]
        for j in range(rows - 1)
        for i in range(around)
    ] + [[(0, rows - 1), (1, rows - 1), (0, rows)]]
    order = np.random.default_rng(1).permutation(len(points))
    place = np.argsort(order).tolist()
    faces = [[place[j * around + i % around] for i, j in cell] for cell in cells]
    uvs = [[(i / 8, j / 16) for i, j in cell] for cell in cells]
    return Mesh(points[order].round(6), faces, uvs)


def wedge():
    points = [[0, 0, 0], [0.5, 0, 0], [0, 0.3, 0], [0, 0, 0.2], [0.5, 0, 0.2], [0, 0.3, 0.2]]
    faces = [[0, 2, 1], [3, 4, 5], [0, 1, 4, 3], [1, 2, 5, 4], [2, 0, 3, 5]]
    return Mesh(np.array(points), faces, [])


MESHES = {SLEEVE: sleeve(), WEDGE: wedge(), BLOB: wedge()}


def wedge_at(frame):
    """In 0.4 s it turns 80 degrees about x, and moves."""
    share = frame / LAST
    cos, sin = np.cos(np.radians(80 * share)), np.sin(np.radians(80 * share))
    turned = wedge().points @ np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]])
    return turned + np.array([-1, 0.5, 0.7]) + share * np.array([0.1, 0.2, 0.3])


def blob_at(frame):
    return wedge().points * [1, 1 + frame / LAST, 1] + [2, 0.4, 0.6]


def write_scene(folder, up):
    for name, mesh in MESHES.items():
        (folder / f"{name}.obj").write_text(mesh.obj())
    shapes = np.array([blob_at(frame) for frame in range(LAST + 1)], "<f4")
    header = struct.pack("<12siiffi", b"POINTCACHE2", 1, shapes.shape[1], 0, 1, len(shapes))
    (folder / "blob.pc2").write_bytes(header + shapes.tobytes())
    keys = [
        {"time": 0, "position": [-1, 0.5, 0.7]},
        {"time": LAST / FPS, "position": [-0.9, 0.7, 1], "rotation": [80, 0, 0]},
    ]
    pins, cache = [{"vertices": MESHES[SLEEVE].faces[0]}], {"file": "blob.pc2", "fps": FPS}
    bodies = [
        {"name": SLEEVE, "type": "cloth", "mesh": f"{SLEEVE}.obj", "pins": pins},
        {"name": WEDGE, "type": "collider", "shape": {"mesh": f"{WEDGE}.obj"}, "keyframes": keys},
        {"name": BLOB, "type": "collider", "shape": {"mesh": f"{BLOB}.obj"}, "animation": cache},
        {"name": "ground", "type": "collider", "shape": {"plane": [0, +(up == "y"), +(up == "z")]}},
    ]
    scene = {"up": up, "fps": FPS, "frames": LAST, "first_frame": FIRST_FRAME, "bodies": bodies}
    (folder / "scene.json").write_text(json.dumps(scene))


@functools.cache
def output(up, formats, *changes):
    """The output folder of a run."""
    folder = new_folder()
    write_scene(folder, up)
    sets = [word for change in changes for word in ("--set", change)]
    run(BILLOW, "run", "scene.json", "--format", formats, "--threads", "1", *sets, cwd=folder)
    return folder / "out"


def frame_file(out, name, frame, ending):
    return out / name / f"{name}_{FIRST_FRAME + frame:04d}.{ending}"


def points_at(up, name, frame, *changes):
    """The colliders' are known. The cloth's are from OBJ frames, which test_sample.py checks."""
    if name != SLEEVE:
        return (wedge_at if name == WEDGE else blob_at)(frame)
    lines = frame_file(output(up, "obj", *changes), name, frame, "obj").read_text().splitlines()
    return np.array([line.split()[1:] for line in lines if line.startswith("v ")], float)


def turned(points, up, reader_up):
    """Points of a scene, as a program with its own up axis should show them."""
    x, y, z = np.transpose(points)
    return np.transpose({"yz": (x, -z, y), "zy": (x, z, -y)}.get(up + reader_up, (x, y, z)))


def assert_near(found, expected, tolerance=TOLERANCE):
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance, strict=False)


def match_vertices(found, expected):
    """For a format that repeats and reorders vertices: which of the input's each one is."""
    distances = np.linalg.norm(np.array(found)[:, None] - expected, axis=2)
    assert_near(distances.min(axis=1), 0)
    return distances.argmin(axis=1)


def assert_covers(triangles, mesh, uvs=None):
    """The triangles tile the mesh's polygons, wound the same way, and with their corners' UVs."""
    edges = [[] for _ in mesh.faces]
    for index, triangle in enumerate(np.asarray(triangles).tolist()):
        (owner,) = (i for i, face in enumerate(mesh.faces) if set(triangle) <= set(face))
        edges[owner] += zip(triangle, triangle[1:] + triangle[:1], strict=True)
        if uvs is not None:
            assert_near(uvs[index], [mesh.uvs[owner][mesh.faces[owner].index(v)] for v in triangle])
    for face, found in zip(mesh.faces, edges, strict=True):
        outline = sorted(edge for edge in found if edge[::-1] not in found)
        np.testing.assert_equal(outline, sorted(zip(face, face[1:] + face[:1], strict=True)))
