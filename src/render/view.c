#include "render/view.h"

#include "base/trig.h"
#include "mechanics/pose.h"

#define ELEVATION 20.0     /* degrees that the camera looks down */
#define FILLED_SHARE 0.9   /* of the picture's width or height; the rest is a margin */
#define SCENERY_RATIO 4.0  /* a still body that would widen the view more than this is scenery */
#define NEAR_PLANE 2.0     /* studio units: the spot under the run on a nearer plane is shown */
#define SPOT_RADIUS 0.35   /* studio units */
#define CLEARLY_BETTER 1.2 /* times the area that another side must show, to be chosen */
#define LEAST_RADIUS 1e-9  /* m */

/* Degrees round the up axis from +z, the most wanted first. */
static const double azimuths[] = {30, 60, -30, -60};

enum {
    AZIMUTH_COUNT = BW_COUNT_OF(azimuths),
    FRAMES_COMPARED = 8
};

static const bw_vec3 upward = {0, 1, 0};

typedef struct box {
    bw_vec3 low, high;
} box;

static const box empty_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static bw_vec3 placed_vertex(const bw_actor *actor, int32_t vertex)
{
    return bw_pose_apply(actor->stance.pose, bw_floats_at(actor->positions, vertex));
}

/* Whether the loaded frame tells something new about where an actor is seen. */
static bool counts_in_frame(const bw_actor *actor, int32_t frame)
{
    return actor->moves ? actor->stance.present
                        : frame == 0 && (actor->stance.present || actor->comes_or_goes);
}

/* Marks the vertices that triangles use: a stray one must not widen the view. */
static bool *find_used(bw_heap *heap, const bw_actor *actor)
{
    bool *used = BW_NEW(heap, bool, actor->vertex_count);
    for (int32_t i = 0; used && i < 3 * actor->triangle_count; i++)
        used[actor->triangles[i]] = true;
    return used;
}

typedef void visit_fn(void *user, bw_vec3 point);

/* Visits every vertex of an actor wherever it is seen in the run. */
static void visit_run(bw_reel *reel, int32_t index, const bool *used, visit_fn *visit, void *user)
{
    const bw_actor *actor = &reel->actors[index];
    for (int32_t frame = 0; frame < (actor->moves ? reel->frame_count : 1); frame++) {
        bw_reel_load_actor(reel, index, frame);
        for (int32_t i = 0; i < actor->vertex_count && counts_in_frame(actor, frame); i++)
            if (used[i])
                visit(user, placed_vertex(actor, i));
    }
}

static void widen_box(void *user, bw_vec3 point)
{
    box *bounds = user;
    *bounds = (box){bw_lowest(bounds->low, point), bw_highest(bounds->high, point)};
}

static box joined(box a, box b)
{
    return (box){bw_lowest(a.low, b.low), bw_highest(a.high, b.high)};
}

static double diagonal(box bounds)
{
    return bounds.low.x > bounds.high.x ? 0 : bw_length(bw_sub(bounds.high, bounds.low));
}

/* Tells scenery from the rest, and returns the bounds of the rest. */
static box find_subject(const bw_reel *reel, const box *boxes, bool *is_scenery)
{
    box moving = empty_box;
    for (int32_t i = 0; i < reel->actor_count; i++)
        if (reel->actors[i].moves)
            moving = joined(moving, boxes[i]);
    box subject = moving;
    for (int32_t i = 0; i < reel->actor_count; i++) {
        is_scenery[i] = diagonal(moving) > 0 &&
                        diagonal(joined(moving, boxes[i])) > SCENERY_RATIO * diagonal(moving);
        if (!is_scenery[i])
            subject = joined(subject, boxes[i]);
    }
    return diagonal(subject) > 0 ? subject : (box){{-1, 0, -1}, {1, 1, 1}};
}

static bw_vec3 direction_from(double azimuth)
{
    double sine, cosine, rise, level;
    bw_sin_cos_degrees(azimuth, &sine, &cosine);
    bw_sin_cos_degrees(ELEVATION, &rise, &level);
    return (bw_vec3){-sine * level, -rise, -cosine * level};
}

static void add_areas_shown(const bw_actor *actor, const bw_vec3 *directions, double *areas)
{
    for (int32_t i = 0; i < actor->triangle_count; i++) {
        bw_vec3 normal = bw_actor_cross(actor, i);
        for (int32_t k = 0; k < AZIMUTH_COUNT; k++)
            areas[k] += fabs(bw_dot(normal, directions[k]));
    }
}

/* Looks from the usual side, unless that would show the cloth edge on. */
static bw_vec3 choose_direction(bw_reel *reel)
{
    bw_vec3 directions[AZIMUTH_COUNT];
    double areas[AZIMUTH_COUNT] = {0};
    for (int32_t k = 0; k < AZIMUTH_COUNT; k++)
        directions[k] = direction_from(azimuths[k]);
    for (int64_t i = 1; i <= FRAMES_COMPARED; i++) {
        bw_reel_load(reel, (int32_t)(i * (reel->frame_count - 1) / FRAMES_COMPARED));
        for (int32_t k = 0; k < reel->actor_count; k++)
            if (reel->actors[k].two_sided && reel->actors[k].stance.present)
                add_areas_shown(&reel->actors[k], directions, areas);
    }
    int32_t best = 0;
    for (int32_t k = 1; k < AZIMUTH_COUNT; k++)
        if (areas[k] > CLEARLY_BETTER * areas[best])
            best = k;
    return directions[best];
}

static void look_along(bw_view *view, bw_vec3 direction)
{
    view->forward = bw_unit(direction);
    bw_vec3 right = bw_cross(view->forward, upward);
    view->right = bw_length(right) > 1e-9 ? bw_unit(right) : (bw_vec3){1, 0, 0};
    view->up = bw_cross(view->right, view->forward);
}

/* The four sides of a pyramid of sight, each pushed out until it holds every point. With x across
 * the picture and z ahead, side 0 is  x - slope z = reach,  and side 1 its mirror image. */
typedef struct pyramid {
    const bw_view *view;
    double slopes[2];
    double reaches[2][2];
    double radius;
} pyramid;

static void widen_pyramid(void *user, bw_vec3 point)
{
    pyramid *sight = user;
    const bw_view *view = sight->view;
    bw_vec3 offset = bw_sub(point, view->center);
    double ahead = bw_dot(offset, view->forward);
    for (int32_t axis = 0; axis < 2; axis++) {
        double across = bw_dot(offset, axis == 0 ? view->right : view->up);
        double *reaches = sight->reaches[axis];
        reaches[0] = bw_max(reaches[0], across - sight->slopes[axis] * ahead);
        reaches[1] = bw_max(reaches[1], -across - sight->slopes[axis] * ahead);
    }
    sight->radius = bw_max(sight->radius, bw_length(offset));
}

/* Shows where the run stands on each near plane, and so its shadow. */
static void include_spots(bw_reel *reel, pyramid *sight)
{
    const bw_view *view = sight->view;
    bw_reel_load(reel, 0);
    for (const bw_actor *actor = reel->actors; actor < reel->actors + reel->actor_count; actor++) {
        bw_vec3 normal = bw_rotate(actor->stance.pose.rotation, upward);
        double height = bw_dot(bw_sub(view->center, actor->stance.pose.position), normal);
        if (actor->geometry != BW_GEOMETRY_PLANE || fabs(height) > NEAR_PLANE * view->radius ||
            bw_dot(normal, view->forward) >= 0)
            continue;
        bw_vec3 nearer =
            bw_add_scaled(bw_scale(view->forward, -1), normal, bw_dot(normal, view->forward));
        bw_vec3 foot = bw_add_scaled(view->center, normal, -height);
        widen_pyramid(sight, bw_add_scaled(foot, nearer, SPOT_RADIUS * view->radius));
    }
}

/* The pyramid's apex, from the studio's center: on the line through `target` if there is one. */
static bw_vec3 find_apex(const pyramid *sight, const bw_vec3 *target)
{
    const bw_view *view = sight->view;
    bw_vec3 apex = {0, 0, 0};
    double ahead = INFINITY;
    for (int32_t axis = 0; axis < 2; axis++) {
        const double *reaches = sight->reaches[axis];
        bw_vec3 along = axis == 0 ? view->right : view->up;
        double across =
            target ? bw_dot(bw_sub(*target, view->center), along) : (reaches[0] - reaches[1]) / 2;
        double room = bw_min(across - reaches[0], -across - reaches[1]);
        ahead = bw_min(ahead, room / sight->slopes[axis]);
        apex = bw_add_scaled(apex, along, across);
    }
    /* What is thin could fit with the eye touching it. */
    return bw_add_scaled(apex, view->forward, bw_min(ahead, -1.1 * view->radius));
}

static void place_eye(bw_reel *reel, const bw_camera *camera, bool *const *used, box subject,
                      bw_view *view)
{
    bw_vec3 position = bw_with_y_up(camera->position, reel->up);
    bw_vec3 target = camera->has_target ? bw_with_y_up(camera->target, reel->up) : view->center;
    bool is_aimed = camera->has_position && bw_length(bw_sub(target, position)) > 0;
    look_along(view, is_aimed ? bw_sub(target, position) : choose_direction(reel));

    double slope = FILLED_SHARE / (2 * view->focal_length);
    pyramid sight = {view, {slope * view->width, slope * view->height}, {{0}}, 0};
    for (int32_t i = 0; i < reel->actor_count; i++)
        if (!view->is_scenery[i])
            visit_run(reel, i, used[i], widen_pyramid, &sight);
    view->radius = sight.radius > LEAST_RADIUS ? sight.radius : diagonal(subject) / 2;
    include_spots(reel, &sight);
    bw_vec3 eye = camera->has_position ? bw_sub(position, view->center)
                                       : find_apex(&sight, camera->has_target ? &target : NULL);
    view->eye = bw_scale(eye, 1 / view->radius);
}

bool bw_view_choose(bw_heap *heap, bw_reel *reel, const bw_camera *camera, bw_view *view)
{
    double sine, cosine;
    bw_sin_cos_degrees(camera->fov / 2, &sine, &cosine);
    *view = (bw_view){.is_scenery = BW_NEW(heap, bool, reel->actor_count),
                      .width = camera->width,
                      .height = camera->height,
                      .focal_length = camera->height * cosine / (2 * sine)};

    bw_heap scratch = bw_heap_make(&heap->allocator);
    box *boxes = BW_NEW(&scratch, box, reel->actor_count);
    bool **used = BW_NEW(&scratch, bool *, reel->actor_count);
    for (int32_t i = 0; used && i < reel->actor_count; i++)
        used[i] = find_used(&scratch, &reel->actors[i]);
    bool has_memory = view->is_scenery && boxes && used && !scratch.failed;
    if (has_memory) {
        for (int32_t i = 0; i < reel->actor_count; i++) {
            boxes[i] = empty_box;
            visit_run(reel, i, used[i], widen_box, &boxes[i]);
        }
        box subject = find_subject(reel, boxes, view->is_scenery);
        view->center = bw_lerp(subject.low, subject.high, 0.5);
        place_eye(reel, camera, used, subject, view);
    }
    bw_heap_free(&scratch);
    return has_memory;
}

bw_pose bw_view_pose(const bw_view *view, const bw_actor *actor)
{
    bw_vec3 offset = bw_sub(actor->stance.pose.position, view->center);
    return (bw_pose){bw_scale(offset, 1 / view->radius), actor->stance.pose.rotation};
}

bw_vec3 bw_view_direction(const bw_view *view, bw_vec3 relative)
{
    bw_vec3 level =
        bw_add_scaled(bw_scale(view->right, relative.x), bw_cross(view->right, upward), relative.z);
    return bw_unit(bw_add_scaled(level, upward, relative.y));
}
