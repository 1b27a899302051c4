#include "crossings.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define TOUCHING 1e-9 /* m; far above the rounding of doubles, so a flat sheet counts nothing */

/* An edge, whose third vertex is -1, or a triangle. */
typedef struct piece {
    double low[3], high[3];
    int32_t vertices[3];
    bool is_obstacle;
} piece;

static const double *corner(const double *points, const piece *of, int k)
{
    return points + 3 * (size_t)of->vertices[k];
}

static bool is_edge(const piece *part)
{
    return part->vertices[2] < 0;
}

static piece make_piece(const double *points, int32_t a, int32_t b, int32_t c, bool is_obstacle)
{
    piece made = {.vertices = {a < b ? a : b, a < b ? b : a, c}, .is_obstacle = is_obstacle};
    for (int axis = 0; axis < 3; axis++) {
        made.low[axis] = INFINITY;
        made.high[axis] = -INFINITY;
        for (int k = 0; k < (is_edge(&made) ? 2 : 3); k++) {
            double value = corner(points, &made, k)[axis];
            made.low[axis] = value < made.low[axis] ? value : made.low[axis];
            made.high[axis] = value > made.high[axis] ? value : made.high[axis];
        }
    }
    return made;
}

/* By where they start along x, with repeats side by side. */
static int compare_pieces(const void *first, const void *second)
{
    const piece *a = first, *b = second;
    if (a->low[0] != b->low[0])
        return a->low[0] < b->low[0] ? -1 : 1;
    for (int k = 0; k < 3; k++)
        if (a->vertices[k] != b->vertices[k])
            return a->vertices[k] < b->vertices[k] ? -1 : 1;
    return 0;
}

/* (b - a) x (c - a) */
static void normal_of(const double *a, const double *b, const double *c, double *normal)
{
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        normal[i] = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
    }
}

static double dot(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double height(const double *point, const double *origin, const double *normal)
{
    const double offset[3] = {point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]};
    return dot(offset, normal);
}

static bool pierces(const double *points, const piece *edge, const piece *triangle)
{
    const double *p = corner(points, edge, 0), *q = corner(points, edge, 1);
    const double *origin = corner(points, triangle, 0);
    double normal[3];
    normal_of(origin, corner(points, triangle, 1), corner(points, triangle, 2), normal);
    double from = height(p, origin, normal), to = height(q, origin, normal);
    double margin = TOUCHING * sqrt(dot(normal, normal));
    if (fmin(from, to) >= -margin || fmax(from, to) <= margin)
        return false;

    double share = from / (from - to), hit[3], side[3];
    for (int i = 0; i < 3; i++)
        hit[i] = p[i] + share * (q[i] - p[i]);
    for (int k = 0; k < 3; k++) {
        normal_of(corner(points, triangle, k), corner(points, triangle, (k + 1) % 3), hit, side);
        if (dot(side, normal) < 0)
            return false;
    }
    return true;
}

static bool cross(const double *points, const piece *a, const piece *b)
{
    if (a->low[2] > b->high[2] || b->low[2] > a->high[2] || a->low[1] > b->high[1] ||
        b->low[1] > a->high[1] || is_edge(a) == is_edge(b) || (a->is_obstacle && b->is_obstacle))
        return false;
    return is_edge(a) ? pierces(points, a, b) : pierces(points, b, a);
}

int64_t count_crossings(const double *points, const int32_t *triangles, int32_t count,
                        int32_t obstacles)
{
    piece *pieces = malloc((4 * (size_t)count + 1) * sizeof(piece));
    if (!pieces)
        return -1;
    size_t made = 0, kept = 0;
    for (int32_t t = 0; t < count; t++) {
        const int32_t *at = triangles + 3 * (size_t)t;
        bool is_obstacle = t >= count - obstacles;
        pieces[made++] = make_piece(points, at[0], at[1], at[2], is_obstacle);
        for (int k = 0; k < 3; k++)
            pieces[made++] = make_piece(points, at[k], at[(k + 1) % 3], -1, is_obstacle);
    }
    qsort(pieces, made, sizeof(piece), compare_pieces);
    for (size_t i = 0; i < made; i++)
        if (kept == 0 || compare_pieces(&pieces[kept - 1], &pieces[i]) != 0)
            pieces[kept++] = pieces[i];

    int64_t crossings = 0;
    for (size_t i = 0; i < kept; i++)
        for (size_t k = i + 1; k < kept && pieces[k].low[0] <= pieces[i].high[0]; k++)
            crossings += cross(points, &pieces[i], &pieces[k]);
    free(pieces);
    return crossings;
}
