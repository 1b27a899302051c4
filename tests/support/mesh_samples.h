/* Small mesh files that use most of what their formats allow. */
#ifndef BW_TESTS_MESH_SAMPLES_H
#define BW_TESTS_MESH_SAMPLES_H

#include "formats/unicode.h"

/* A triangle, and then a square whose vertices are painted. */
#define SAMPLE_OBJ                                                                                 \
    "o other\nv 5 0 0\nv 6 0 0\nv 5 0 1\nf 1 2 3\n"                                                \
    "o flap\nv 0 1 0 1 0 0\nv 1 1 0 0.9 0.25 0\nv 0 1 1 1 1 1\nv 1 1 1 0 0.5 1\n"                  \
    "vt 0 0\nvt 1 0\nvt 0 1\nvt 1 1\nf 5/2 7/4 6/3\ng hem front\nf 4/1 5/2 6/3\n"

/* Five vertices, a quad and a triangle, with UVs at the vertices. */
#define SAMPLE_PLY                                                                                 \
    "ply\nformat ascii 1.0\ncomment element\nelement vertex 5\nproperty float x\n"                 \
    "property float y\nproperty float z\nproperty float nx\nproperty float s\nproperty float t\n"  \
    "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty double Soft\n"        \
    "element face 2\nproperty list uchar int vertex_indices\nelement edge 1\n"                     \
    "property list int short ends\nend_header\n"                                                   \
    "0 0 0 nan 0 0 255 0 0 1\n1.5 0 0 1 1 0 255 0 0 0.5\n1.5 0 -2 1 1 1 51 0 0 0.25\n"             \
    "0 .25 -2 1 0 1 0 0 0 0\n-1 0 -1 1 .5 .5 0 0 255 0\n4 0 1 2 3\n3 0 3 4\n2 0 1\n"

#define SAMPLE_FACET(x)                                                                            \
    "facet normal nan 0 1\n outer loop\n  vertex " x " 0 0\n  vertex 1.5 0 0\n  vertex 0 .25 -2\n" \
    " endloop\nendfacet\n"

#define SAMPLE_STL                                                                                 \
    "solid left wing\n" SAMPLE_FACET("0") "endsolid left wing\nSOLID right\n" SAMPLE_FACET(        \
        "-1") "endsolid\n"

/* Both show a triangle twice: as it is, and then doubled, turned a quarter about z, and raised. */
#define SAMPLE_VRML_1                                                                              \
    "#VRML V1.0 ascii\nSeparator { Info { string \"a } \\\" {\" } Cube { }\n"                      \
    "ShapeHints { vertexOrdering COUNTERCLOCKWISE } Texture2 { image 1 1 1 0xFF }\n"               \
    "Separator { Translation { translation 9 9 9 } }\n"                                            \
    "TransformSeparator { Scale { scaleFactor 9 9 9 } Coordinate3 { point [1 0 0,0 1 0,0 0 1] } "  \
    "}\n"                                                                                          \
    "TextureCoordinate2 { point [0 0, 1 0, 0 1] }\n"                                               \
    "DEF tri IndexedFaceSet { coordIndex [0, 1, 2, -1] textureCoordIndex [2, 1, 0, -1] }\n"        \
    "Group { MatrixTransform { matrix 0 1 0 0  -1 0 0 0  0 0 1 0  0 5 0 1 } }\n"                   \
    "Transform { scaleFactor 2 2 2 } DEF copy Switch { whichChild 1 USE tri USE tri } }\n"

#define SAMPLE_VRML_2                                                                              \
    "#VRML V2.0 utf8\nPROTO P [ field SFFloat a 1 ] { Fog { } } EXTERNPROTO Q [] \"q.wrl\"\n"      \
    "DEF tri Shape { appearance NULL geometry IndexedFaceSet { coordIndex [0 1 2] # no end\n"      \
    "coord Coordinate { point [1 0 0, 0 1 0, 0 0 1,] } color Color { color [1 0 0, 0 0 .5] }\n"    \
    "colorIndex [0 0 1] texCoord TextureCoordinate { point [0 0 1 0 0 1] } texCoordIndex [2 1 "    \
    "0]}}\n"                                                                                       \
    "DEF copy Transform { children [ LOD { level [ USE tri USE tri ] } Switch { choice USE tri "   \
    "}\n"                                                                                          \
    "Collision { proxy USE tri } Shape { geometry Box { } } ] translation 0 5 0\n"                 \
    "rotation 0 0 3 1.5707963267948966 scale 2 2 2 scaleOrientation 1 1 0 1 center 0 0 0 }\n"      \
    "DEF S Script { field SFNode me USE S url \"f() { \" } ROUTE S.a TO copy.scale\n"

typedef struct sample {
    char bytes[2048];
    size_t size;
} sample;

bw_span sample_bytes(const sample *file);

sample sample_in_utf16(const char *ascii);

/* The shape of SAMPLE_PLY in other types, faces first, with UVs at the quad's corners. */
sample sample_binary_ply(bool big_endian);

/* The triangles of SAMPLE_STL, under a title that begins with "solid". */
sample sample_binary_stl(void);

#endif
