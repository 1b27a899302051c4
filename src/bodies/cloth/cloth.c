/* What cloth does at each stage of a step. */
#include "bodies/cloth/cloth.h"

#include <string.h>

/* A mode of rate r is stable in substeps of up to 2 / sqrt(r). */
#define MEMBRANE_LIMIT 1.64 /* less for the lead of the forces, and a tenth to spare */
#define BENDING_LIMIT 1.2   /* less for clamps, crushed triangles and held forces */
#define LOW_TENSION 0.1     /* of a yarn's stiffness; past it, tension stiffens a sheet much */

/* The cap on stiffness follows the load, by the root mean square strain of a capped yarn. */
#define HEAVY_STRAIN 0.006
#define LIGHT_STRAIN 0.003
#define CAP_RISE 1.1 /* a tick */
#define CAP_FALL 0.98

#define WILD_STRAIN 2.0
#define ANCHOR_GRID 2.0 /* m */

#define SLACK_A_FOLD 0.5f /* times the summed squares of a triangle's shares of its folds */
#define MOST_SLACK 0.3f

static double asked_stiffness(const bw_cloth *cloth)
{
    return bw_max(cloth->fabric.stretch[0], cloth->fabric.stretch[1]);
}

static void set_substep(bw_cloth *cloth)
{
    double strain = bw_clamp(cloth->top_strain, 0, 1e3), tension = strain / (1 + strain);
    double membrane = cloth->membrane_rate * cloth->stiffness_cap / cloth->first_cap *
                      (1 + 1.5 * bw_max(tension - LOW_TENSION, 0));
    double bending = cloth->bending_rate / (BENDING_LIMIT * BENDING_LIMIT);
    cloth->entity.substep = 1 / sqrt(membrane / (MEMBRANE_LIMIT * MEMBRANE_LIMIT) + bending);
    cloth->entity.slow_substep = 1 / sqrt(bending);
}

static void place(bw_entity *entity, bw_setting *setting)
{
    const bw_welded *surface = &entity->surface;
    bw_vec3 centre = {0, 0, 0};
    double mass = 0;
    for (int32_t i = 0; i < surface->node_count; i++) {
        mass += entity->masses[i];
        centre = bw_lerp(centre, surface->positions[i], entity->masses[i] / mass);
    }
    for (int32_t i = 0; i < surface->node_count; i++) {
        int32_t node = entity->shell.span.first + i;
        bw_vec3 arm = bw_rotate(entity->pose.rotation, bw_sub(surface->positions[i], centre));
        bw_node_place(&setting->nodes, node, bw_pose_apply(entity->pose, surface->positions[i]));
        setting->nodes.velocity[node] =
            bw_narrow(bw_add(entity->def.velocity, bw_cross(entity->def.spin, arm)));
        setting->nodes.velocity[node][3] = (float)(1 / entity->masses[i]);
    }
}

/* Gives each triangle its slack in shear, from the slow copies of its folds. A tile's plates are in
 * the order of its quads. */
static void loosen_tile(bw_cloth *cloth, const bw_tile *tile)
{
    const bw_plates *plates = cloth->plates + tile->plates.first;
    int32_t place = 0;
    for (int32_t i = 0; i < tile->quads.count * 2 * BW_BLOCK; i++) {
        bw_quads *quads = &cloth->quads[tile->quads.first + i / (2 * BW_BLOCK)];
        int triangle = i % 2, lane = i / 2 % BW_BLOCK;
        if (quads->areas[triangle][lane] == 0)
            continue;
        const bw_plates *own = &plates[place / BW_BLOCK];
        float squares = 0;
        for (int k = 0; k < 3; k++) {
            float fold = own->slow[k][place % BW_BLOCK] * own->hinges.share[k][place % BW_BLOCK];
            squares += fold * fold;
        }
        quads->slack[triangle][lane] = (float)bw_min(SLACK_A_FOLD * squares, MOST_SLACK);
        place++;
    }
}

static void tick(bw_entity *entity, const bw_setting *setting)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    double strain = 0, asked = asked_stiffness(cloth);
    if (cloth->first_cap < asked && !cloth->has_told_of_cap)
        bw_entity_notify(entity, setting, BW_NOTICE_INFO,
                         "to save time, '%s' resists stretch with %.0f of its %.0f N/m until it "
                         "bears a load; quality: high keeps all of it",
                         entity->def.name, cloth->first_cap, asked);
    cloth->has_told_of_cap = true;
    for (int32_t i = 0; i < entity->part_count; i++)
        loosen_tile(cloth, &cloth->tiles[i]);
    for (int yarn = 0; yarn < 2; yarn++)
        if (cloth->fabric.stretch[yarn] > cloth->first_cap)
            strain = bw_max(strain, bw_lasting_strain(cloth->quads, cloth->quad_blocks, yarn));
    double before = cloth->stiffness_cap;
    if (strain > HEAVY_STRAIN)
        cloth->stiffness_cap = bw_min(before * CAP_RISE, asked);
    else if (strain < LIGHT_STRAIN)
        cloth->stiffness_cap = bw_max(before * CAP_FALL, cloth->first_cap);
    set_substep(cloth);
}

static void begin_interval(bw_entity *entity, bw_setting *setting)
{
    bw_vec3 first =
        bw_scale(bw_widen(setting->nodes.start[entity->shell.span.first]), 1 / ANCHOR_GRID);
    bw_vec3 anchor =
        bw_scale((bw_vec3){trunc(first.x), trunc(first.y), trunc(first.z)}, ANCHOR_GRID);
    entity->anchor = bw_narrow(anchor);
    bw_cloth *cloth = (bw_cloth *)entity;
    if (cloth->follower)
        bw_follower_begin_interval(cloth->follower, entity, setting);
    cloth->breeze = bw_breeze_at(&setting->def, bw_add(setting->nodes.origin, anchor),
                                 setting->time + setting->interval / 2);
}

static bw_range nodes_of(const bw_cloth *cloth, const bw_tile *tile)
{
    return (bw_range){cloth->entity.shell.span.first + tile->nodes.first, tile->nodes.count};
}

/* Slow forces are found for the middle of the time for which they are held. */
static float slow_lead(const bw_entity *entity, const bw_setting *setting)
{
    bw_substep step = bw_entity_substep(entity, setting);
    return step.lead + step.seconds * (float)(setting->slow_substeps - 1) / 2;
}

static void look_ahead(bw_entity *entity, bw_setting *setting, int32_t part)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    bw_tile *tile = &cloth->tiles[part];
    bw_substep step = bw_entity_substep(entity, setting);
    if (setting->substep_index == 0) {
        bw_nodes_look_ahead(&setting->nodes, nodes_of(cloth, tile),
                            cloth->ahead + tile->nodes.first, step);
        tile->top_strain = 0;
    }
    step.lead = slow_lead(entity, setting);
    bw_nodes_look_ahead(&setting->nodes, nodes_of(cloth, tile),
                        cloth->slow_ahead + tile->nodes.first, step);
}

static float *moments_of(const bw_cloth *cloth, const bw_tile *tile)
{
    return cloth->moments + (size_t)tile->plates.first * 3 * BW_BLOCK;
}

static void find_moments(bw_entity *entity, bw_setting *setting, int32_t part)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    const bw_tile *tile = &cloth->tiles[part];
    bw_flex flex = bw_flex_of(cloth->fabric.damping, setting->substep * setting->slow_substeps);
    BW_PICK(setting->simd, bw_find_moments)
    (cloth->plates + tile->plates.first, tile->plates.count, flex, cloth->slow_ahead,
     moments_of(cloth, tile));
}

static void find_slow_forces(bw_cloth *cloth, const bw_setting *setting, const bw_tile *tile)
{
    bw_float4 *held = cloth->held + tile->slots.first, gravity = bw_narrow(setting->def.gravity);
    const double *masses = cloth->entity.masses + tile->nodes.first;
    for (int32_t i = 0; i < tile->nodes.count; i++)
        held[i] = gravity * (float)masses[i];
    memset(held + tile->nodes.count, 0,
           (size_t)(tile->slots.count - tile->nodes.count) * sizeof *held);
    if (cloth->follower)
        bw_add_following_forces(cloth->follower, &cloth->entity, setting, tile->nodes,
                                cloth->slow_ahead, slow_lead(&cloth->entity, setting), held);
    bw_plate_pass pass = {
        .positions = cloth->slow_ahead,
        .velocities = setting->nodes.velocity + cloth->entity.shell.span.first,
        .own_moments = moments_of(cloth, tile),
        .all_moments = cloth->moments,
        .breeze = &cloth->breeze,
        .most_drag = (float)(cloth->fabric.density / (setting->substep * setting->slow_substeps)),
    };
    BW_PICK(setting->simd, bw_add_plate_forces)
    (cloth->plates + tile->plates.first, tile->plates.count, &pass, held);
}

static void find_forces(bw_entity *entity, bw_setting *setting, int32_t part)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    bw_tile *tile = &cloth->tiles[part];
    if (setting->slow_substeps > 0)
        find_slow_forces(cloth, setting, tile);
    bw_float4 *forces = cloth->forces + tile->slots.first;
    memcpy(forces, cloth->held + tile->slots.first, (size_t)tile->slots.count * sizeof *forces);
    bw_weave weave =
        bw_weave_of(&cloth->fabric, cloth->stiffness_cap, entity->shell.spacing, setting->substep);
    float strain = BW_PICK(setting->simd, bw_add_membrane_forces)(
        cloth->quads + tile->quads.first, tile->quads.count, &weave, cloth->ahead, forces);
    tile->top_strain = strain > tile->top_strain ? strain : tile->top_strain;
}

static void move(bw_entity *entity, bw_setting *setting, int32_t part)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    const bw_tile *tile = &cloth->tiles[part];
    bw_nodes_move(&setting->nodes, nodes_of(cloth, tile), cloth->ahead + tile->nodes.first,
                  bw_entity_substep(entity, setting));
}

static void accelerate(bw_entity *entity, bw_setting *setting, int32_t part)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    const bw_tile *tile = &cloth->tiles[part];
    const bw_ghost *ghosts = cloth->ghosts + tile->ghosts.first;
    for (int32_t i = 0; i < tile->ghosts.count; i++)
        cloth->forces[ghosts[i].to] += cloth->forces[ghosts[i].from];
    bw_float4 *forces = cloth->forces + tile->slots.first;
    bw_substep step = bw_entity_substep(entity, setting);
    if (cloth->follower)
        bw_add_limit_forces(cloth->follower, entity, setting, tile->nodes, cloth->ahead, step.lead,
                            forces);
    bw_nodes_accelerate(&setting->nodes, nodes_of(cloth, tile), forces, step);
    if (!setting->touching)
        move(entity, setting, part);
}

static void end_interval(bw_entity *entity, bw_setting *setting)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    double top_strain = 0;
    for (int32_t i = 0; i < entity->part_count; i++)
        top_strain = bw_max(top_strain, cloth->tiles[i].top_strain);
    cloth->top_strain = bw_min(top_strain, 1e3);
    set_substep(cloth);
    if (top_strain > WILD_STRAIN && !cloth->has_told_of_strain) {
        cloth->has_told_of_strain = true;
        bw_entity_notify(entity, setting, BW_NOTICE_WARNING,
                         "'%s' is stretched to over %g times its length at %.3g s, and cloth does "
                         "not tear; check that its pins and the colliders leave it room",
                         entity->def.name, 1 + WILD_STRAIN, setting->time);
    }
}

static void pins_changed(bw_entity *entity, const bw_setting *setting)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    bw_set_hinges(cloth->plates, cloth->plate_blocks,
                  setting->nodes.velocity + entity->shell.span.first);
}

static void teleport(bw_entity *entity, bw_setting *setting, bw_pose change)
{
    bw_nodes_teleport(&setting->nodes, entity->shell.span, change);
}

static void visit_lasting(bw_entity *entity, bw_visitor *visitor)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    BW_VISIT(visitor, "cloth.stiffness_cap", BW_DOUBLES, &cloth->stiffness_cap, 1);
    BW_VISIT(visitor, "cloth.top_strain", BW_DOUBLES, &cloth->top_strain, 1);
}

static void visit_exact(bw_entity *entity, bw_visitor *visitor)
{
    bw_cloth *cloth = (bw_cloth *)entity;
    BW_VISIT(visitor, "has_told_of_cap", BW_FLAGS, &cloth->has_told_of_cap, 1);
    BW_VISIT(visitor, "has_told_of_strain", BW_FLAGS, &cloth->has_told_of_strain, 1);
    BW_VISIT_EACH(visitor, "slow_strains", BW_FLOATS, cloth->quads, slow, cloth->quad_blocks);
    BW_VISIT_EACH(visitor, "slack", BW_FLOATS, cloth->quads, slack, cloth->quad_blocks);
    BW_VISIT_EACH(visitor, "tilts", BW_FLOATS, cloth->plates, tilt, cloth->plate_blocks);
    BW_VISIT_EACH(visitor, "slow_folds", BW_FLOATS, cloth->plates, slow, cloth->plate_blocks);
}

static void resume(bw_entity *entity, bw_setting *setting)
{
    (void)setting;
    bw_cloth *cloth = (bw_cloth *)entity;
    double highest = bw_max(asked_stiffness(cloth), cloth->first_cap);
    cloth->stiffness_cap = bw_clamp(cloth->stiffness_cap, cloth->first_cap, highest);
    set_substep(cloth);
}

/* Brings tilts, slack and the slow copies to what a cloth that had long lain so would have. */
static void guess(bw_entity *entity, const bw_setting *setting)
{
    enum {
        RELAXATIONS = 20
    };
    bw_cloth *cloth = (bw_cloth *)entity;
    bw_setting lasting = *setting;
    lasting.substep = 1e3;
    lasting.substep_index = 0;
    lasting.slow_substeps = 1;
    const bw_float4 *start = setting->nodes.start + entity->shell.span.first;
    memcpy(cloth->ahead, start, (size_t)entity->shell.span.count * sizeof *start);
    memcpy(cloth->slow_ahead, start, (size_t)entity->shell.span.count * sizeof *start);
    for (int round = 0; round < RELAXATIONS; round++) {
        for (int32_t i = 0; i < entity->part_count; i++)
            find_moments(entity, &lasting, i);
        for (int32_t i = 0; i < entity->part_count; i++) {
            loosen_tile(cloth, &cloth->tiles[i]);
            find_forces(entity, &lasting, i);
        }
    }
}

static void measure(const bw_entity *entity, const bw_setting *setting, bw_body_stats *stats)
{
    const bw_cloth *cloth = (const bw_cloth *)entity;
    const bw_nodes *nodes = &setting->nodes;
    int32_t first = entity->shell.span.first;
    for (int32_t i = 0; i < entity->shell.span.count; i++) {
        double mass = entity->masses[i];
        bw_vec3 velocity = bw_widen(nodes->velocity[first + i]);
        stats->mass += mass;
        stats->kinetic_energy += mass * bw_dot(velocity, velocity) / 2;
        stats->potential_energy -=
            mass * bw_dot(setting->def.gravity, bw_node_position(nodes, first + i));
    }
    bw_weave weave = bw_weave_of(&cloth->fabric, cloth->stiffness_cap, entity->shell.spacing, 0);
    bw_membrane_sums sums =
        bw_measure_membrane(cloth->quads, cloth->quad_blocks, &weave, nodes->start + first);
    stats->elastic_energy =
        sums.energy + bw_bending_energy(cloth->plates, cloth->plate_blocks, nodes->start + first);
    stats->mean_strain = sums.strain / sums.area;
    stats->max_strain = sums.top_strain;
    stats->stiffness_share = bw_min(cloth->stiffness_cap / asked_stiffness(cloth), 1);
    stats->warp = cloth->grain;
}

static const bw_kind cloth_kind = {
    .name = "cloth",
    .tick = tick,
    .begin_interval = begin_interval,
    .stages = {look_ahead, find_moments, find_forces, accelerate, move},
    .end_interval = end_interval,
    .pins_changed = pins_changed,
    .place = place,
    .teleport = teleport,
    .visit_lasting = visit_lasting,
    .visit_exact = visit_exact,
    .resume = resume,
    .guess = guess,
    .measure = measure,
};

static bw_status check_map(const double *map, int32_t count, const char *field, bw_error *error)
{
    for (int32_t i = 0; map && i < count; i++)
        if (!(map[i] >= 0 && map[i] <= 1))
            return BW_REFUSE(error, field, i, "%s is %g at vertex %d; give values from 0 to 1",
                             field, map[i], i);
    return BW_OK;
}

bw_status bw_cloth_create(const bw_setting *setting, const bw_body_def *body,
                          const bw_cloth_def *def, bw_entity **entity, bw_error *error)
{
    BW_TRY(bw_entity_create(&cloth_kind, sizeof(bw_cloth), setting, body, entity, error));
    bw_cloth *cloth = (bw_cloth *)*entity;
    bw_shell *shell = &cloth->entity.shell;
    const bw_fabric *fabric = def->fabric;
    cloth->fabric = *fabric;
    cloth->entity.deforms = true;
    shell->role = BW_SHEET;
    shell->collides_with_itself = def->self_collision;
    shell->gap = (float)(def->gap == BW_AUTO ? fabric->thickness : def->gap);
    if (body->friction == BW_AUTO)
        shell->grip = (float)sqrt(fabric->friction);
    BW_TRY(
        bw_mesh_adopt(&setting->def.allocator, def->mesh, body->scale, &cloth->entity.mesh, error));

    int32_t count = cloth->entity.mesh->mesh.vertex_count;
    BW_TRY(check_map(def->stretch_map, count, "stretch_map", error));
    BW_TRY(check_map(def->bending_map, count, "bending_map", error));
    BW_TRY(check_map(def->follow ? def->follow->weights : NULL, count, "weights", error));

    bw_heap scratch = bw_heap_make(&setting->def.allocator);
    bw_status status = bw_cloth_build(cloth, def, setting->def.quality, &scratch, error);
    bw_heap_free(&scratch);
    BW_TRY(status);
    shell->span.count = cloth->entity.surface.node_count;
    if (def->follow) {
        cloth->follower = bw_follower_make(*entity, def->follow, def->follow->animation);
        if (!cloth->follower)
            return BW_NO_MEMORY(error);
        cloth->bending_rate += bw_follower_rate(cloth->follower);
    }
    set_substep(cloth);
    return BW_OK;
}
