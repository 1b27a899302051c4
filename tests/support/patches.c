#include "support/patches.h"

#include "support/dice.h"
#include "support/expect.h"

#include <stdlib.h>

static patch *empty_patch(int32_t vertex_count)
{
    assert_at_most(vertex_count, PATCH_MOST_VERTICES);
    patch *made = malloc(sizeof *made);
    if (!made)
        abort();
    bw_mesh_defaults(&made->mesh, sizeof made->mesh);
    made->mesh.vertex_count = vertex_count;
    made->mesh.positions = (const double *)made->points;
    made->mesh.corners = (const int32_t *)made->triangles;
    return made;
}

static void add_triangle(patch *to, int32_t a, int32_t b, int32_t c)
{
    int32_t *corners = to->triangles[to->mesh.face_count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

/* A cell has a and b on one row, and d and c beyond them on the next. */
static void add_cell(patch *to, int32_t i, int32_t next_i, int32_t j, int32_t row)
{
    int32_t a = j * row + i, b = j * row + next_i, c = b + row, d = a + row;
    double lean = bw_length(bw_sub(to->points[a], to->points[c])) -
                  bw_length(bw_sub(to->points[b], to->points[d]));
    if (fabs(lean) > 1e-12 ? lean < 0 : (i + j) % 2 == 0) {
        add_triangle(to, a, c, b);
        add_triangle(to, a, d, c);
    } else {
        add_triangle(to, a, d, b);
        add_triangle(to, b, d, c);
    }
}

patch *rough_sheet(int32_t nx, int32_t nz, double size_x, double size_z, double jitter)
{
    patch *made = empty_patch(nx * nz);
    dice random = {1};
    for (int32_t j = 0; j < nz; j++) {
        for (int32_t i = 0; i < nx; i++) {
            bool is_inner = i > 0 && i < nx - 1 && j > 0 && j < nz - 1;
            bw_vec3 shift = roll_vector(&random, is_inner ? jitter : 0);
            made->points[j * nx + i] = xyz(((i + shift.x) / (nx - 1) - 0.5) * size_x, 0,
                                           ((j + shift.z) / (nz - 1) - 0.5) * size_z);
        }
    }
    for (int32_t j = 0; j < nz - 1; j++)
        for (int32_t i = 0; i < nx - 1; i++)
            add_cell(made, i, i + 1, j, nx);
    return made;
}

patch *square_sheet(int32_t vertices_a_side, double side)
{
    return rough_sheet(vertices_a_side, vertices_a_side, side, side, 0);
}

patch *tube(int32_t around, int32_t rings, double low_radius, double high_radius, double length)
{
    patch *made = empty_patch(around * rings);
    for (int32_t j = 0; j < rings; j++) {
        double share = j / (rings - 1.0), radius = low_radius + share * (high_radius - low_radius);
        for (int32_t i = 0; i < around; i++) {
            double angle = 2 * BW_PI * i / around;
            made->points[j * around + i] =
                xyz(radius * cos(angle), (share - 0.5) * length, radius * sin(angle));
        }
    }
    for (int32_t j = 0; j < rings - 1; j++)
        for (int32_t i = 0; i < around; i++)
            add_cell(made, i, (i + 1) % around, j, around);
    return made;
}

patch *joined(patch *first, patch *second, bw_vec3 offset)
{
    int32_t start = first->mesh.vertex_count;
    first->mesh.vertex_count += second->mesh.vertex_count;
    assert_at_most(first->mesh.vertex_count, PATCH_MOST_VERTICES);
    for (int32_t i = 0; i < second->mesh.vertex_count; i++)
        first->points[start + i] = bw_add(second->points[i], offset);
    for (int32_t t = 0; t < second->mesh.face_count; t++) {
        const int32_t *corners = second->triangles[t];
        add_triangle(first, start + corners[0], start + corners[1], start + corners[2]);
    }
    free(second);
    return first;
}
