#include "formats/glb_plan.h"

#include "mechanics/pose.h"

/* three.js spends a uniform vector on each morph target, and desktop graphics drivers allow 1,024.
 * A longer run keeps every second shape, or every third, and players blend between them. */
enum {
    MOST_TARGETS = 900
};

/* Bytes. Browsers refuse a buffer of 2 GiB, and hold the targets twice. */
#define TARGET_BUDGET 1e9

/* m: a deforming actor that starts farther out is moved by its node, to keep floats precise. */
#define NEAR_ORIGIN 16.0

/* A plane's square, in widths of what stands on it in the first and last frames. */
#define SQUARE_WIDTHS 2.0

static int32_t add_array(bw_heap *heap, bw_glb_plan *plan, bw_glb_array array)
{
    return BW_PUSH(heap, plan->arrays, array) ? plan->arrays.count - 1 : -1;
}

static void choose_stride(bw_glb_plan *plan)
{
    const bw_reel *reel = plan->reel;
    double shape_size = 0;
    for (int32_t i = 0; i < reel->actor_count; i++)
        if (reel->actors[i].deforms)
            shape_size += 6.0 * sizeof(float) * reel->actors[i].vertex_count;
    plan->stride = 1;
    int32_t later_frames = reel->frame_count - 1;
    if (shape_size == 0 || later_frames == 0)
        return;
    int32_t most = (int32_t)bw_clamp(TARGET_BUDGET / shape_size, 1, MOST_TARGETS);
    plan->stride = (later_frames - 1) / most + 1;
    plan->target_count = (later_frames - 1) / plan->stride + 1;
}

int32_t bw_glb_shape_frame(const bw_glb_plan *plan, int32_t shape)
{
    return shape < plan->target_count ? shape * plan->stride : plan->reel->frame_count - 1;
}

/* Widens a box to hold the loaded frame. */
static void enclose(const bw_reel *reel, bw_vec3 *low, bw_vec3 *high)
{
    for (const bw_actor *actor = reel->actors; actor < reel->actors + reel->actor_count; actor++) {
        for (int32_t i = 0; i < actor->vertex_count; i++) {
            bw_vec3 point = bw_pose_apply(actor->stance.pose, bw_floats_at(actor->positions, i));
            *low = bw_lowest(*low, point);
            *high = bw_highest(*high, point);
        }
    }
}

/* Gives a plane a square that lies under a box. */
static void give_square(bw_heap *heap, bw_actor *plane, bw_vec3 low, bw_vec3 high)
{
    static const int32_t triangles[] = {0, 2, 1, 1, 2, 3};
    static const float normals[] = {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0};
    static const float uvs[] = {0, 1, 1, 1, 0, 0, 1, 0};
    bw_vec3 middle = bw_pose_apply(bw_pose_inverse(plane->stance.pose), bw_lerp(low, high, 0.5));
    double half = SQUARE_WIDTHS / 2 * bw_length(bw_sub(high, low));
    float left = (float)(middle.x - half), right = (float)(middle.x + half);
    float back = (float)(middle.z - half), front = (float)(middle.z + half);
    float positions[] = {left, 0, back, right, 0, back, left, 0, front, right, 0, front};
    plane->vertex_count = 4;
    plane->triangle_count = 2;
    plane->triangles = bw_heap_copy(heap, triangles, 1, sizeof triangles);
    plane->positions = bw_heap_copy(heap, positions, 1, sizeof positions);
    plane->normals = bw_heap_copy(heap, normals, 1, sizeof normals);
    plane->uvs = bw_heap_copy(heap, uvs, 1, sizeof uvs);
}

static void keep_first_frame(bw_heap *heap, bw_glb_plan *plan)
{
    bw_reel *reel = plan->reel;
    bw_vec3 low = {INFINITY, INFINITY, INFINITY}, high = bw_scale(low, -1);
    bw_reel_load(reel, reel->frame_count - 1);
    enclose(reel, &low, &high);
    bw_reel_load(reel, 0);
    enclose(reel, &low, &high);
    if (low.x > high.x) {
        low = (bw_vec3){-1, 0, 0};
        high = (bw_vec3){1, 0, 0};
    }
    for (int32_t i = 0; i < reel->actor_count; i++) {
        bw_glb_node *node = &plan->nodes[i];
        bw_actor *first = &node->first;
        *first = reel->actors[i];
        node->pose = first->stance.pose;
        if (first->geometry == BW_GEOMETRY_PLANE)
            give_square(heap, first, low, high);
        if (!first->deforms)
            continue;
        size_t count = 3 * (size_t)first->vertex_count;
        first->positions = bw_heap_copy(heap, first->positions, count, sizeof(float));
        first->normals = bw_heap_copy(heap, first->normals, count, sizeof(float));
        if (bw_length(node->pose.position) < NEAR_ORIGIN)
            node->pose.position = (bw_vec3){0, 0, 0};
    }
}

static void plan_mesh(bw_heap *heap, bw_glb_plan *plan, int32_t actor)
{
    bw_glb_node *node = &plan->nodes[actor];
    int32_t count = node->first.vertex_count, corners = 3 * node->first.triangle_count;
    node->indices = add_array(heap, plan, (bw_glb_array){BW_GLB_INDICES, actor, -1, corners, 1});
    node->positions = add_array(heap, plan, (bw_glb_array){BW_GLB_POSITIONS, actor, -1, count, 3});
    node->normals = add_array(heap, plan, (bw_glb_array){BW_GLB_NORMALS, actor, -1, count, 3});
    node->uvs = node->targets = -1;
    if (node->first.uvs)
        node->uvs = add_array(heap, plan, (bw_glb_array){BW_GLB_UVS, actor, -1, count, 2});
    if (!node->first.deforms || plan->target_count == 0)
        return;
    node->targets = plan->arrays.count;
    for (int32_t shape = 1; shape <= plan->target_count; shape++) {
        int32_t frame = bw_glb_shape_frame(plan, shape);
        add_array(heap, plan, (bw_glb_array){BW_GLB_POSITION_CHANGES, actor, frame, count, 3});
        add_array(heap, plan, (bw_glb_array){BW_GLB_NORMAL_CHANGES, actor, frame, count, 3});
    }
}

/* An array with an item for each frame. */
static int32_t add_track(bw_heap *heap, bw_glb_plan *plan, bw_glb_content content, int32_t actor,
                         int32_t width)
{
    int32_t count = plan->reel->frame_count;
    if (plan->frame_times < 0)
        plan->frame_times =
            add_array(heap, plan, (bw_glb_array){BW_GLB_FRAME_TIMES, 0, -1, count, 1});
    return add_array(heap, plan, (bw_glb_array){content, actor, -1, count, width});
}

static void plan_motion(bw_heap *heap, bw_glb_plan *plan, int32_t actor)
{
    bw_glb_node *node = &plan->nodes[actor];
    node->translations = node->rotations = node->scales = -1;
    if (node->first.moves && !node->first.deforms) {
        node->translations = add_track(heap, plan, BW_GLB_TRANSLATIONS, actor, 3);
        node->rotations = add_track(heap, plan, BW_GLB_ROTATIONS, actor, 4);
    }
    if (node->first.comes_or_goes)
        node->scales = add_track(heap, plan, BW_GLB_SCALES, actor, 3);
}

bool bw_glb_plan_make(bw_heap *heap, bw_reel *reel, bw_glb_plan *plan)
{
    *plan = (bw_glb_plan){.reel = reel, .frame_times = -1, .shape_times = -1, .weights = -1};
    plan->nodes = BW_NEW(heap, bw_glb_node, reel->actor_count);
    if (!plan->nodes)
        return false;
    choose_stride(plan);
    keep_first_frame(heap, plan);
    for (int32_t i = 0; i < reel->actor_count; i++) {
        plan_mesh(heap, plan, i);
        plan_motion(heap, plan, i);
    }
    if (plan->target_count > 0) {
        int32_t shapes = plan->target_count + 1, weights = shapes * plan->target_count;
        plan->shape_times =
            add_array(heap, plan, (bw_glb_array){BW_GLB_SHAPE_TIMES, 0, -1, shapes, 1});
        plan->weights = add_array(heap, plan, (bw_glb_array){BW_GLB_WEIGHTS, 0, -1, weights, 1});
    }
    return !heap->failed;
}

uint64_t bw_glb_array_size(const bw_glb_array *array)
{
    return sizeof(float) * (uint64_t)array->count * (uint64_t)array->width;
}

uint64_t bw_glb_data_size(const bw_glb_plan *plan)
{
    uint64_t size = 0;
    for (int32_t i = 0; i < plan->arrays.count; i++)
        size += bw_glb_array_size(&plan->arrays.items[i]);
    return size;
}

/* A vertex of an actor, in its node's frame. */
static bw_vec3 position_in_node(const bw_glb_node *node, const bw_actor *actor, int32_t vertex)
{
    return bw_add(bw_floats_at(actor->positions, vertex),
                  bw_sub(actor->stance.pose.position, node->pose.position));
}

static bw_vec3 read_vector(const bw_glb_plan *plan, const bw_glb_array *array, int32_t item)
{
    const bw_glb_node *node = &plan->nodes[array->actor];
    const bw_actor *first = &node->first, *now = &plan->reel->actors[array->actor];
    switch (array->content) {
    case BW_GLB_POSITIONS:
        return position_in_node(node, first, item);
    case BW_GLB_NORMALS:
        return bw_floats_at(first->normals, item);
    case BW_GLB_UVS: /* glTF counts v from the top of a picture */
        return (bw_vec3){first->uvs[2 * (size_t)item], 1.0 - first->uvs[2 * (size_t)item + 1], 0};
    case BW_GLB_POSITION_CHANGES:
        return bw_sub(position_in_node(node, now, item), position_in_node(node, first, item));
    case BW_GLB_NORMAL_CHANGES:
        return bw_sub(bw_floats_at(now->normals, item), bw_floats_at(first->normals, item));
    case BW_GLB_FRAME_TIMES:
        return (bw_vec3){item / plan->reel->fps, 0, 0};
    case BW_GLB_SHAPE_TIMES:
        return (bw_vec3){bw_glb_shape_frame(plan, item) / plan->reel->fps, 0, 0};
    case BW_GLB_WEIGHTS: /* a row for each shape, in which only its own target counts */
        return (bw_vec3){item / plan->target_count == item % plan->target_count + 1, 0, 0};
    case BW_GLB_TRANSLATIONS:
        return now->stance.pose.position;
    case BW_GLB_SCALES:
        return bw_scale((bw_vec3){1, 1, 1}, now->stance.present);
    default: {
        bw_quat turn = now->stance.pose.rotation;
        return (bw_vec3){turn.x, turn.y, turn.z};
    }
    }
}

void bw_glb_read(const bw_glb_plan *plan, const bw_glb_array *array, int32_t item, float value[4])
{
    if (array->content >= BW_GLB_TRANSLATIONS)
        bw_reel_load_actor(plan->reel, array->actor, item);
    else if (array->frame >= 0 && item == 0)
        bw_reel_load_actor(plan->reel, array->actor, array->frame);
    bw_vec3 vector = read_vector(plan, array, item);
    value[0] = (float)vector.x;
    value[1] = (float)vector.y;
    value[2] = (float)vector.z;
    value[3] = (float)plan->reel->actors[array->actor].stance.pose.rotation.w;
}
