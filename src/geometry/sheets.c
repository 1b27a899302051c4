/* The built-in flat meshes: grids and discs. */
#include "base/error.h"
#include "base/trig.h"
#include "base/vec3.h"
#include "geometry/mesh.h"

enum {
    SECTORS = 6,      /* of a disc; each ring has one more vertex in each than the ring before */
    MOST_RINGS = 1825 /* within BW_MAX_VERTICES and BW_MAX_CORNERS */
};

typedef struct sheet {
    bw_owned_mesh *owned;
    double size_x, size_z;
    int32_t vertex_count, triangle_count; /* so far */
} sheet;

/* The coordinates are shares of the sheet's sizes, from its centre. */
static void add_vertex(sheet *made, double x, double z)
{
    double *uv = made->owned->uvs + 2 * (size_t)made->vertex_count;
    uv[0] = z + 0.5;
    uv[1] = x + 0.5;
    bw_vec3_put(made->owned->positions, made->vertex_count++,
                (bw_vec3){x * made->size_x, 0, z * made->size_z});
}

static void add_triangle(sheet *made, int32_t a, int32_t b, int32_t c)
{
    const int32_t vertices[3] = {a, b, c};
    for (int32_t k = 0; k < 3; k++) {
        int32_t corner = 3 * made->triangle_count + k;
        made->owned->corners[corner] = made->owned->corner_uvs[corner] = vertices[k];
    }
    made->owned->face_sizes[made->triangle_count++] = 3;
}

static bw_status clear_result(bw_mesh **mesh, bw_error *error)
{
    if (!mesh)
        return BW_REFUSE(error, "mesh", -1, "there is nowhere to put the mesh; pass a pointer");
    *mesh = NULL;
    return BW_OK;
}

static bw_status check_extent(const char *field, int32_t item, double metres, bw_error *error)
{
    if (metres > 0 && metres <= BW_LARGEST_SIZE)
        return BW_OK;
    return BW_REFUSE(error, field, item, "%s is %g; give a value above 0, up to %g m", field,
                     metres, BW_LARGEST_SIZE);
}

/* Diagonals alternate like the squares of a chessboard, so that the sheet leans neither way. */
static void add_cell(sheet *made, int32_t nx, int32_t i, int32_t j)
{
    int32_t a = j * nx + i, b = a + 1, c = b + nx, d = a + nx;
    if ((i + j) % 2 == 0) {
        add_triangle(made, a, c, b);
        add_triangle(made, a, d, c);
    } else {
        add_triangle(made, a, d, b);
        add_triangle(made, b, d, c);
    }
}

bw_status bw_mesh_grid(const bw_allocator *allocator, int32_t nx, int32_t nz, double size_x,
                       double size_z, bw_mesh **mesh, bw_error *error)
{
    BW_TRY(clear_result(mesh, error));
    if (nx < 2 || nz < 2 || (int64_t)nx * nz > BW_MAX_VERTICES)
        return BW_REFUSE(error, "grid", -1,
                         "the grid has %d x %d vertices; give at least 2 each way, and at most %d "
                         "in all",
                         nx, nz, BW_MAX_VERTICES);
    BW_TRY(check_extent("size", 0, size_x, error));
    BW_TRY(check_extent("size", 1, size_z, error));

    int32_t triangles = 2 * (nx - 1) * (nz - 1);
    sheet made = {.size_x = size_x, .size_z = size_z};
    made.owned = bw_mesh_allocate(allocator, nx * nz, triangles, 3 * triangles, nx * nz);
    if (!made.owned)
        return BW_NO_MEMORY(error);
    for (int32_t j = 0; j < nz; j++)
        for (int32_t i = 0; i < nx; i++)
            add_vertex(&made, (i - (nx - 1) / 2.0) / (nx - 1), (j - (nz - 1) / 2.0) / (nz - 1));
    for (int32_t j = 0; j < nz - 1; j++)
        for (int32_t i = 0; i < nx - 1; i++)
            add_cell(&made, nx, i, j);
    *mesh = &made.owned->mesh;
    return BW_OK;
}

/* The vertex that is `step` places round a ring. Ring 0 is the centre. */
static int32_t ring_vertex(int32_t ring, int32_t step)
{
    return ring == 0 ? 0 : 1 + SECTORS * ring * (ring - 1) / 2 + step % (SECTORS * ring);
}

static void add_ring(sheet *made, int32_t ring, int32_t rings)
{
    double radius = 0.5 * ring / rings;
    for (int32_t step = 0; step < SECTORS * ring; step++) {
        double sine, cosine;
        bw_sin_cos_degrees(360.0 * step / (SECTORS * ring), &sine, &cosine);
        add_vertex(made, radius * cosine, radius * sine);

        int32_t inner_step = step - step / ring;
        int32_t inner = ring_vertex(ring - 1, inner_step), next = ring_vertex(ring, step + 1);
        add_triangle(made, inner, next, ring_vertex(ring, step));
        if ((step + 1) % ring != 0)
            add_triangle(made, inner, ring_vertex(ring - 1, inner_step + 1), next);
    }
}

bw_status bw_mesh_disc(const bw_allocator *allocator, double radius, int32_t rings, bw_mesh **mesh,
                       bw_error *error)
{
    BW_TRY(clear_result(mesh, error));
    BW_TRY(check_extent("radius", -1, radius, error));
    if (rings < 1 || rings > MOST_RINGS)
        return BW_REFUSE(error, "rings", -1, "the disc has %d rings; give from 1 to %d", rings,
                         MOST_RINGS);

    int32_t vertices = ring_vertex(rings + 1, 0), triangles = SECTORS * rings * rings;
    sheet made = {.size_x = 2 * radius, .size_z = 2 * radius};
    made.owned = bw_mesh_allocate(allocator, vertices, triangles, 3 * triangles, vertices);
    if (!made.owned)
        return BW_NO_MEMORY(error);
    add_vertex(&made, 0, 0);
    for (int32_t ring = 1; ring <= rings; ring++)
        add_ring(&made, ring, rings);
    *mesh = &made.owned->mesh;
    return BW_OK;
}
