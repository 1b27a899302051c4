/* Small triangle meshes without UVs, whose positions a test may change. Free them with free. */
#ifndef BW_TESTS_PATCHES_H
#define BW_TESTS_PATCHES_H

#include "billow/mesh.h"

enum {
    PATCH_MOST_VERTICES = 4096
};

typedef struct patch {
    bw_mesh mesh;
    bw_vec3 points[PATCH_MOST_VERTICES];
    int32_t triangles[2 * PATCH_MOST_VERTICES][3];
} patch;

/* In the xz plane, centred, facing +y. Vertex (i, j) has index j nx + i. Inner vertices are moved
 * at random by up to `jitter` of a cell, and each cell takes its shorter diagonal. */
patch *rough_sheet(int32_t nx, int32_t nz, double size_x, double size_z, double jitter);
patch *square_sheet(int32_t vertices_a_side, double side);

/* Round the y axis, centred, with open ends. Vertex i of ring j has index j around + i. */
patch *tube(int32_t around, int32_t rings, double low_radius, double high_radius, double length);

/* Appends `second`, moved by `offset`, to `first`, and frees it. */
patch *joined(patch *first, patch *second, bw_vec3 offset);

#endif
