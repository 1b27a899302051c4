#include "bodies/collider/collider.h"

#include "mechanics/path.h"

#include <string.h>

#define MOMENT 1e-4 /* s over which the velocity at the start is found */

typedef struct collider {
    bw_entity entity;
    bw_shape shape;
    bw_path path;
    const bw_vec3 *points; /* its nodes, in its own frame */
    bw_vec3 axis[2];       /* those of a round shape or a plane */
} collider;

static bw_plane plane_at(const collider *self, bw_pose pose)
{
    bw_vec3 normal = bw_rotate(pose.rotation, self->shape.normal);
    return (bw_plane){normal, bw_dot(normal, pose.position)};
}

/* Shows the shell a move from its pose to `next`. */
static void show_move(collider *self, bw_pose next, double seconds)
{
    bw_shell *shell = &self->entity.shell;
    bw_pose now = self->entity.pose;
    bw_quat turn = bw_quat_multiply(next.rotation, bw_quat_inverse(now.rotation));
    shell->still = bw_is_same_pose(now, next);
    shell->pose = now;
    shell->velocity = bw_scale(bw_sub(next.position, now.position), 1 / seconds);
    shell->spin = bw_scale(bw_quat_to_vector(turn), shell->still ? 0 : 1 / seconds);
    shell->planes[0] = plane_at(self, now);
    shell->planes[1] = plane_at(self, next);
}

static void place(bw_entity *entity, bw_setting *setting)
{
    collider *self = (collider *)entity;
    entity->pose = entity->next_pose = bw_path_pose(&self->path, setting->time);
    for (int32_t i = 0; i < entity->shell.span.count; i++) {
        int32_t node = entity->shell.span.first + i;
        bw_node_place(&setting->nodes, node, bw_pose_apply(entity->pose, self->points[i]));
        setting->nodes.velocity[node] = bw_xyz(0);
    }
    show_move(self, bw_path_pose(&self->path, setting->time + MOMENT), MOMENT);
}

static void begin_step(bw_entity *entity, double start, double end)
{
    bw_path_begin_step(&((collider *)entity)->path, start, end);
}

static void begin_interval(bw_entity *entity, bw_setting *setting)
{
    collider *self = (collider *)entity;
    bw_range span = entity->shell.span;
    bool was_still = entity->shell.still;
    entity->next_pose = bw_path_pose(&self->path, setting->time + setting->interval);
    show_move(self, entity->next_pose, setting->interval);
    if (!entity->shell.still)
        for (int32_t i = 0; i < span.count; i++)
            bw_node_aim(&setting->nodes, span.first + i,
                        bw_pose_apply(entity->next_pose, self->points[i]), setting->interval);
    else if (!was_still)
        memset(setting->nodes.velocity + span.first, 0, (size_t)span.count * sizeof(bw_float4));
}

static void end_interval(bw_entity *entity, bw_setting *setting)
{
    (void)setting;
    entity->pose = entity->next_pose;
}

static void teleport(bw_entity *entity, bw_setting *setting, bw_pose change)
{
    bw_path_teleport(&((collider *)entity)->path, change);
    place(entity, setting);
}

static void visit(const bw_entity *entity, const bw_visitor *visitor)
{
    BW_VISIT(visitor, "path", &((const collider *)entity)->path.state, 1);
}

static const bw_kind collider_kind = {
    .name = "collider",
    .begin_step = begin_step,
    .begin_interval = begin_interval,
    .end_interval = end_interval,
    .place = place,
    .teleport = teleport,
    .visit = visit,
};

static bw_status make_shell(collider *self, const bw_shape *given, bw_error *error)
{
    bw_entity *entity = &self->entity;
    entity->shell.role = BW_OBSTACLE;
    BW_TRY(bw_entity_take_shape(entity, given, &self->shape, error));
    self->axis[0].y = self->shape.kind == BW_SHAPE_CAPSULE ? self->shape.length / 2 : 0;
    self->axis[1].y = -self->axis[0].y;
    bool is_faceted = !bw_is_round(&entity->shell) && !bw_is_plane(&entity->shell);
    self->points = is_faceted ? entity->surface.positions : self->axis;
    return BW_OK;
}

bw_status bw_collider_create(const bw_setting *setting, const bw_body_def *body,
                             const bw_collider_def *def, const bw_motion *motion,
                             bw_entity **entity, bw_error *error)
{
    BW_TRY(bw_entity_create(&collider_kind, sizeof(collider), setting, body, entity, error));
    collider *self = (collider *)*entity;
    BW_TRY(make_shell(self, def->shape, error));
    BW_TRY(bw_path_make(&self->entity.heap, motion, self->entity.pose, setting->time,
                        (bw_vec3){0, 0, 0}, &self->path, error));
    self->entity.until = def->until;
    self->entity.motionless = bw_path_is_still(&self->path, setting->time);
    return BW_OK;
}

void bw_collider_aim(bw_entity *entity, double time, bw_pose target)
{
    bw_path_set_target(&((collider *)entity)->path, time, target);
    entity->motionless = false;
}
