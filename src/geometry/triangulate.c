/* Ear clipping, the shortest diagonal first. An ear is a corner whose triangle lies inside the
 * face; only a corner that is not convex can spoil one, and those are kept in a tree. Cutting an
 * ear changes no corners but its two neighbours, so a face of n corners needs O(n) searches. A face
 * that crosses itself may run out of ears, and then loses its least bad corner. */
#include "geometry/triangulate.h"

#include "base/vec3.h"
#include "geometry/mesh.h"
#include "geometry/order.h"

enum {
    LEAF_SIZE = 8,
    /* Boxes that a face may search, for each corner. This bounds the time that a contrived outline
     * can take; a ragged star of 200,000 corners is still cut correctly. */
    BOXES_PER_CORNER = 8192
};

/* A triangle lower than this share of its base is a sliver. Files round their numbers, so corners
 * that were in line are seldom exactly so. */
#define SLIVER_HEIGHT 1e-3

/* Other programs draw a quad with the diagonal from its first corner, and only the triangles that
 * were simulated are sure not to cross. So that diagonal's square counts for this share. */
#define USUAL_DIAGONAL 0.4

/* Corners are cut in this order. */
typedef enum ear_grade {
    EAR_GOOD,    /* as far as is known */
    EAR_SLIVER,  /* it is one, or it leaves one */
    EAR_BLOCKED, /* another corner lies in it */
    EAR_REFLEX,
    EAR_CUT
} ear_grade;

typedef struct ear {
    int32_t previous, next;
    int32_t slot; /* in the queue */
    ear_grade grade;
    double diagonal; /* its length, squared */
} ear;

typedef struct box {
    bw_vec3 low, high;
} box;

/* The face being cut. The arrays have room for the mesh's largest. */
typedef struct outline {
    const double *positions;
    const int32_t *vertices;
    int32_t count;
    bw_vec3 *flat; /* the corners in the face's plane, anticlockwise, with z = 0 */
    ear *ears;
    int32_t *queue; /* a binary heap of the corners that are left */
    int32_t left;
    int32_t *blockers; /* the corners that are not clearly convex */
    bw_vec3 *blocker_places;
    int32_t *blocker_order;
    int32_t blocker_count;
    box *boxes; /* the children of box i are 2 i + 1 and 2 i + 2 */
    int64_t boxes_allowed;
} outline;

static bw_vec3 corner_position(const outline *face, int32_t corner)
{
    return bw_vec3_at(face->positions, face->vertices[corner]);
}

/* Twice the area of a flat triangle, positive if it is anticlockwise. */
static double turn(bw_vec3 a, bw_vec3 b, bw_vec3 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double distance_squared(bw_vec3 a, bw_vec3 b)
{
    return bw_dot(bw_sub(a, b), bw_sub(a, b));
}

/* Drops the axis along which the face looks most. That is exact, so corners in line stay so. */
static void flatten(outline *face)
{
    bw_vec3 origin = corner_position(face, 0), normal = {0, 0, 0};
    for (int32_t i = 2; i < face->count; i++)
        normal = bw_add(normal, bw_cross(bw_sub(corner_position(face, i - 1), origin),
                                         bw_sub(corner_position(face, i), origin)));
    double x = fabs(normal.x), y = fabs(normal.y), z = fabs(normal.z);
    for (int32_t i = 0; i < face->count; i++) {
        bw_vec3 at = corner_position(face, i);
        if (x >= y && x >= z)
            face->flat[i] = (bw_vec3){at.y, copysign(1, normal.x) * at.z, 0};
        else if (y >= z)
            face->flat[i] = (bw_vec3){at.z, copysign(1, normal.y) * at.x, 0};
        else
            face->flat[i] = (bw_vec3){at.x, copysign(1, normal.z) * at.y, 0};
    }
}

/* A corner's triangle, in the face's plane. */
typedef struct wedge {
    bw_vec3 before, tip, after;
    double turn;
    double margin; /* the least turn that is not a sliver's */
} wedge;

static wedge wedge_at(const outline *face, int32_t corner)
{
    const ear *own = &face->ears[corner];
    bw_vec3 before = face->flat[own->previous], tip = face->flat[corner];
    bw_vec3 after = face->flat[own->next];
    return (wedge){before, tip, after, turn(before, tip, after),
                   SLIVER_HEIGHT * distance_squared(before, after)};
}

static box fit_boxes(outline *face, int32_t node, int32_t first, int32_t count)
{
    box fitted = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    if (count <= LEAF_SIZE) {
        for (int32_t i = first; i < first + count; i++) {
            bw_vec3 place = face->blocker_places[face->blocker_order[i]];
            fitted = (box){bw_lowest(fitted.low, place), bw_highest(fitted.high, place)};
        }
    } else {
        int32_t split = bw_order_split(count, LEAF_SIZE);
        box a = fit_boxes(face, 2 * node + 1, first, split);
        box b = fit_boxes(face, 2 * node + 2, first + split, count - split);
        fitted = (box){bw_lowest(a.low, b.low), bw_highest(a.high, b.high)};
    }
    face->boxes[node] = fitted;
    return fitted;
}

static void gather_blockers(outline *face)
{
    face->blocker_count = 0;
    for (int32_t corner = 0; corner < face->count; corner++) {
        wedge own = wedge_at(face, corner);
        if (own.turn > own.margin)
            continue;
        face->blocker_places[face->blocker_count] = own.tip;
        face->blockers[face->blocker_count++] = corner;
    }
    bw_order_by_place(face->blocker_places, face->blocker_count, LEAF_SIZE, face->blocker_order);
    fit_boxes(face, 0, 0, face->blocker_count);
    face->boxes_allowed = (int64_t)BOXES_PER_CORNER * face->count;
}

/* The greatest turn(from, to, point) of any point in a box. */
static double greatest_turn(bw_vec3 from, bw_vec3 to, const box *bounds)
{
    bw_vec3 leftmost = {to.y < from.y ? bounds->high.x : bounds->low.x,
                        to.x > from.x ? bounds->high.y : bounds->low.y, 0};
    return turn(from, to, leftmost);
}

static bool may_reach(const wedge *own, const box *bounds)
{
    bw_vec3 low = bw_lowest(own->tip, bw_lowest(own->before, own->after));
    bw_vec3 high = bw_highest(own->tip, bw_highest(own->before, own->after));
    return low.x <= bounds->high.x && high.x >= bounds->low.x && low.y <= bounds->high.y &&
           high.y >= bounds->low.y && greatest_turn(own->before, own->tip, bounds) >= 0 &&
           greatest_turn(own->tip, own->after, bounds) >= 0 &&
           greatest_turn(own->after, own->before, bounds) >= -own->margin;
}

static bool is_same_place(bw_vec3 a, bw_vec3 b)
{
    return a.x == b.x && a.y == b.y;
}

/* A face with a hole passes twice through the ends of the slit to it; those spoil nothing. */
static ear_grade grade_against(const wedge *own, bw_vec3 point)
{
    if (is_same_place(point, own->before) || is_same_place(point, own->tip) ||
        is_same_place(point, own->after))
        return EAR_GOOD;
    if (turn(own->before, own->tip, point) < 0 || turn(own->tip, own->after, point) < 0)
        return EAR_GOOD;
    double depth = turn(own->after, own->before, point);
    if (depth >= 0)
        return EAR_BLOCKED;
    return depth >= -own->margin ? EAR_SLIVER : EAR_GOOD;
}

static ear_grade worse(ear_grade a, ear_grade b)
{
    return a > b ? a : b;
}

static ear_grade search(outline *face, const wedge *own, int32_t node, int32_t first, int32_t count)
{
    if (count == 0 || face->boxes_allowed-- <= 0 || !may_reach(own, &face->boxes[node]))
        return EAR_GOOD;
    if (count > LEAF_SIZE) {
        int32_t split = bw_order_split(count, LEAF_SIZE);
        ear_grade grade = search(face, own, 2 * node + 1, first, split);
        if (grade == EAR_BLOCKED)
            return grade;
        return worse(grade, search(face, own, 2 * node + 2, first + split, count - split));
    }
    ear_grade grade = EAR_GOOD;
    for (int32_t i = first; i < first + count; i++) {
        int32_t corner = face->blockers[face->blocker_order[i]];
        if (face->ears[corner].grade != EAR_CUT)
            grade = worse(grade, grade_against(own, face->flat[corner]));
    }
    return grade;
}

static bool goes_first(const outline *face, int32_t a, int32_t b)
{
    const ear *first = &face->ears[a], *second = &face->ears[b];
    if (first->grade != second->grade)
        return first->grade < second->grade;
    return first->diagonal != second->diagonal ? first->diagonal < second->diagonal : a < b;
}

static void seat(outline *face, int32_t corner, int32_t slot)
{
    face->queue[slot] = corner;
    face->ears[corner].slot = slot;
}

/* Moves a corner to its place in the queue. */
static void requeue(outline *face, int32_t corner)
{
    int32_t slot = face->ears[corner].slot;
    for (; slot > 0 && goes_first(face, corner, face->queue[(slot - 1) / 2]); slot = (slot - 1) / 2)
        seat(face, face->queue[(slot - 1) / 2], slot);
    for (int32_t child = 2 * slot + 1; child < face->left; slot = child, child = 2 * slot + 1) {
        if (child + 1 < face->left && goes_first(face, face->queue[child + 1], face->queue[child]))
            child++;
        if (!goes_first(face, face->queue[child], corner))
            break;
        seat(face, face->queue[child], slot);
    }
    seat(face, corner, slot);
}

/* Grades a corner by its own shape. The search for others inside it waits until its turn. */
static void grade_corner(outline *face, int32_t corner)
{
    ear *own = &face->ears[corner];
    wedge shape = wedge_at(face, corner);
    bool repeats = is_same_place(shape.tip, shape.after) || is_same_place(shape.tip, shape.before);
    own->diagonal =
        distance_squared(corner_position(face, own->previous), corner_position(face, own->next));
    if (face->count == 4 && corner % 2 == 1)
        own->diagonal *= USUAL_DIAGONAL;
    if (repeats) {
        own->grade = EAR_GOOD;
        own->diagonal = 0;
    } else if (shape.turn < 0) {
        own->grade = EAR_REFLEX;
    } else {
        own->grade = shape.turn > shape.margin ? EAR_GOOD : EAR_SLIVER;
    }
    requeue(face, corner);
}

static int32_t best_ear(outline *face)
{
    for (;;) {
        int32_t corner = face->queue[0];
        wedge shape = wedge_at(face, corner);
        if (shape.turn <= 0)
            return corner;
        ear_grade found = search(face, &shape, 0, 0, face->blocker_count);
        if (found <= face->ears[corner].grade)
            return corner;
        face->ears[corner].grade = found;
        requeue(face, corner);
    }
}

/* Takes the head of the queue out of the outline. */
static void cut_ear(outline *face)
{
    ear *own = &face->ears[face->queue[0]];
    own->grade = EAR_CUT;
    face->ears[own->previous].next = own->next;
    face->ears[own->next].previous = own->previous;
    seat(face, face->queue[--face->left], 0);
    requeue(face, face->queue[0]);
    grade_corner(face, own->previous);
    grade_corner(face, own->next);
}

static void add_triangle(bw_triangles *triangles, int32_t a, int32_t b, int32_t c)
{
    int32_t *corners = triangles->corners + 3 * (size_t)triangles->count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

static void cut_polygon(outline *face, int32_t first_corner, bw_triangles *triangles)
{
    int32_t count = face->count;
    flatten(face);
    for (int32_t i = 0; i < count; i++)
        face->ears[i] = (ear){.previous = (i + count - 1) % count, .next = (i + 1) % count};
    gather_blockers(face);
    face->left = 0;
    for (int32_t i = 0; i < count; i++) {
        seat(face, i, face->left++);
        grade_corner(face, i);
    }
    while (face->left >= 3) {
        int32_t corner = best_ear(face);
        add_triangle(triangles, first_corner + face->ears[corner].previous, first_corner + corner,
                     first_corner + face->ears[corner].next);
        cut_ear(face);
    }
}

static outline make_outline(bw_heap *scratch, const bw_mesh *mesh, int32_t most_corners)
{
    /* A tree of n leaves, laid out as a heap, ends before index 4 n. */
    int32_t leaves = most_corners / LEAF_SIZE + 1;
    outline face = {.positions = mesh->positions};
    face.flat = BW_NEW(scratch, bw_vec3, most_corners);
    face.ears = BW_NEW(scratch, ear, most_corners);
    face.queue = BW_NEW(scratch, int32_t, most_corners);
    face.blockers = BW_NEW(scratch, int32_t, most_corners);
    face.blocker_places = BW_NEW(scratch, bw_vec3, most_corners);
    face.blocker_order = BW_NEW(scratch, int32_t, most_corners);
    face.boxes = BW_NEW(scratch, box, 4 * (size_t)leaves);
    return face;
}

static void cut_faces(const bw_mesh *mesh, outline *face, bw_triangles *triangles)
{
    for (int32_t i = 0, first = 0; i < mesh->face_count; i++, first += face->count) {
        face->count = bw_face_size(mesh, i);
        face->vertices = mesh->corners + first;
        if (face->count == 3)
            add_triangle(triangles, first, first + 1, first + 2);
        else
            cut_polygon(face, first, triangles);
    }
    for (int32_t i = 0; i < 3 * triangles->count; i++)
        triangles->vertices[i] = mesh->corners[triangles->corners[i]];
}

bool bw_triangulate(bw_heap *heap, const bw_mesh *mesh, bw_triangles *triangles)
{
    int32_t count = 0, most_corners = 0;
    for (int32_t i = 0; i < mesh->face_count; i++) {
        int32_t size = bw_face_size(mesh, i);
        count += size - 2;
        most_corners = size > most_corners ? size : most_corners;
    }
    triangles->count = 0;
    triangles->vertices = BW_NEW(heap, int32_t, 3 * (size_t)count);
    triangles->corners = BW_NEW(heap, int32_t, 3 * (size_t)count);

    bw_heap scratch = bw_heap_make(&heap->allocator);
    outline face = make_outline(&scratch, mesh, most_corners);
    bool has_memory = triangles->vertices && triangles->corners && !scratch.failed;
    if (has_memory)
        cut_faces(mesh, &face, triangles);
    else
        heap->failed = true;
    bw_heap_free(&scratch);
    return has_memory;
}
