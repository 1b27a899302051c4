/* glTF files take the poses that the specification gives them, worked out here in closed form. */
#include "support/animation_bench.h"
#include "support/ledger.h"

#define GLB(keys) COLLIDER("a.glb", keys)
#define ONE_NODE TRIANGLE "'nodes':[{'mesh':0}]"
#define MOVED(path, curve, values) ONE_NODE ",'animations':[" CLIP("go", 0, path, curve, values) "]"
#define SLIDING MOVED("translation", "LINEAR", MOVES)
#define SKINNED TRIANGLE_WITH(",'JOINTS_0':" JOINTS ",'WEIGHTS_0':" WEIGHTS, "")
#define MORPHED TRIANGLE_WITH("", ",'targets':[{'POSITION':" BUMP "},{'POSITION':" CORNERS "}]")

static void save(output_bench *bench, const char *members)
{
    save_sample(bench, "a.glb", sample_gltf(members, NULL));
}

static void linear_keys_are_held_outside_their_times(void **state)
{
    save(*state, SLIDING);
    assert_vertex(*state, GLB(""), 0, 0.25, 1, 0, 0);
    assert_vertex(*state, GLB(""), 0, 1, 2, 0, 0);
    assert_vertex(*state, GLB(""), 0, 3, 5, 0, 0);
    assert_vertex(*state, GLB(", animation: {offset: 1}"), 0, 0, 2, 0, 0);
    assert_vertex(*state, GLB(", animation: {offset: -1}"), 0, 2, 2, 0, 0);
    assert_vertex(*state, GLB(", animation: none"), 0, 2, 1, 0, 0);
    assert_vertex(*state, GLB(", scale: 2, rotation: [0, 0, 90], position: [0, 0, 1]"), 0, 1, 0, 4,
                  1);
}

static void step_keys_jump(void **state)
{
    save(*state, MOVED("translation", "STEP", MOVES));
    assert_vertex(*state, GLB(""), 0, 2.45, 1, 0, 0);
    assert_vertex(*state, GLB(""), 0, 2.5, 5, 0, 0);
}

/* A quarter of the way, the end value counts 5/32, and the slopes 9/64 and -3/64 of the span. */
static void cubic_keys_follow_their_slopes(void **state)
{
    save(*state, MOVED("translation", "CUBICSPLINE", CURVED_MOVES));
    assert_vertex(*state, GLB(""), 0, 0, 1, 0, 0);
    assert_vertex(*state, GLB(""), 0, 1, 1 + 4 * 5.0 / 32, 2 * 3 * 9.0 / 64, 2 * -3.0 / 64);
    assert_vertex(*state, GLB(""), 0, 3, 5, 0, 0);
}

/* By Rodrigues's formula, for 30 degrees about (1, 1, 1). */
static void turns_are_steady_and_go_the_short_way(void **state)
{
    double cosine = sqrt(3) / 2, along = (1 - cosine) / 3, across = 0.5 / sqrt(3);
    save(*state, MOVED("rotation", "LINEAR", TURNS));
    assert_vertex(*state, GLB(""), 0, 1, cosine + along, along + across, along - across);
    assert_vertex(*state, GLB(""), 0, 2.5, 0, 1, 0);
}

static void a_clip_replaces_only_what_it_keys(void **state)
{
    save(*state, TRIANGLE "'nodes':[{'children':[1],'matrix':[2,0,0,0,0,2,0,0,0,0,2,0,0,7,0,1]},"
                          "{'mesh':0,'scale':[1,-3,1],'translation':[9,9,9]}],"
                          "'animations':[" CLIP("go", 1, "translation", "LINEAR", MOVES) "]");
    assert_vertex(*state, GLB(""), 1, 1, 2, 1, 0);
}

/* The joints share a name, the mesh's own node is far away, and a second node shares its mesh. */
static void skins_blend_their_joints(void **state)
{
    save(*state,
         SKINNED "'nodes':[{'name':'j','children':[1,2,3]},{'name':'j','translation':[0,1,0]},"
                 "{'mesh':0,'skin':0,'translation':[50,0,0]},{'mesh':0,'translation':[0,0,8]}],"
                 "'skins':[{'joints':[0,1],'inverseBindMatrices':" BINDS "}],"
                 "'animations':[" CLIP("go", 1, "translation", "LINEAR", MOVES) "]");
    assert_vertex(*state, GLB(", animation: none"), 1, 0, 0, 1, 0);
    assert_vertex(*state, GLB(""), 0, 1, 1, 0, 0);
    assert_vertex(*state, GLB(""), 1, 1, 1, 0, 0);
    assert_vertex(*state, GLB(""), 2, 1, 0.2, -0.2, 1);
    assert_vertex(*state, GLB(""), 4, 1, 0, 1, 8);

    save(*state, SKINNED "'nodes':[{'children':[1],'mesh':0,'skin':0},{'translation':[0,5,0]}],"
                         "'skins':[{'joints':[0,1]}]");
    assert_vertex(*state, GLB(""), 2, 0, 0, 1, 1);
}

static void morphs_add_up_before_the_node_moves(void **state)
{
    save(*state, MORPHED "'nodes':[{'mesh':0,'weights':[0.5,0],'scale':[1,1,2]}],"
                         "'animations':[" CLIP("go", 0, "weights", "LINEAR", BLENDS) "]");
    assert_vertex(*state, GLB(", animation: none"), 2, 0, 0, 0, 4);
    assert_vertex(*state, GLB(""), 0, 1.5, 1.75, 0, 0);
    assert_vertex(*state, GLB(""), 2, 1.5, 0, 0, 2 * (1.75 + 1));
}

static void objects_and_clips_are_chosen_by_name_or_number(void **state)
{
    save(
        *state, TRIANGLE
        "'nodes':[{'name':'a','mesh':0,'children':[1]},{'name':'\\u5e03 \\ud83d\\ude00','mesh':0}],"
        "'animations':[" CLIP("Turn", 0, "rotation", "LINEAR",
                              TURNS) "," CLIP("Rig|Slide", 1, "translation", "LINEAR", MOVES) "]");
    assert_vertex(*state, GLB(""), 3, 2.5, 0, 1, 0);
    assert_vertex(*state, GLB(", animation: {clip: 1}"), 0, 2.5, 1, 0, 0);
    assert_vertex(*state, GLB(", animation: {clip: slide}, object: 布 😀"), 0, 2.5, 5, 0, 0);
    assert_vertex(*state, GLB(", animation: {clip: [Turn, 1]}"), 3, 2.5, 0, 5, 0);
    assert_scene_refused(*state, GLB(", animation: {clip: 2}"), "one of 0 'Turn', 1 'Rig|Slide'");
    assert_scene_refused(*state, GLB(", object: b"),
                         "no object or group called 'b'; it has 'a', '布");
}

static void z_up_turns_the_file_and_its_clip(void **state)
{
    save(*state, MOVED("translation", "CUBICSPLINE", CURVED_MOVES));
    assert_vertex(*state, "up: z\n" GLB(""), 2, 1.5, 2, -0.75, 0.75);
}

static void cloth_keeps_uvs_colors_and_outward_faces(void **state)
{
    save(
        *state,
        TRIANGLE_WITH(
            ",'TEXCOORD_0':" UVS ",'COLOR_0':" COLORS,
            ",'indices':" INDICES
            ",'material':7") "'nodes':[{'mesh':0,'scale':[-1,1,1]}],'images':[{'uri':'gone.png'}]");
    bw_scene *scene = scene_bench_load(
        *state, "bodies: [{type: cloth, mesh: a.glb, pins: [{color: red}]}]", NULL);
    const bw_mesh *mesh = first_figure(scene)->mesh;
    assert_memory_equal(mesh->corners, ((int32_t[]){0, 2, 1}), 3 * sizeof(int32_t));
    assert_near(mesh->uvs[2 * mesh->corner_uvs[1] + 1], 0.8, 1e-6); /* glTF's v runs down */
    assert_near(mesh->uvs[2 * (size_t)mesh->corner_uvs[2]], 1, 1e-6);
    assert_ok(bw_world_step(bw_scene_world(scene), 0.1, fault()));
    assert_close(bw_vec3_at(first_figure(scene)->positions, 0), xyz(-1, 0, 0), 1e-6);
    assert_at_most(first_figure(scene)->positions[4], 0.99);
    bw_scene_destroy(scene);
}

static void cloth_follows_a_clip(void **state)
{
    save(*state, SLIDING);
    const char *text =
        "bodies: [{type: cloth, mesh: a.glb, follow: {mesh: a.glb, max_distance: 0.001}}]";
    assert_close(vertex_at(*state, text, 0, 1), xyz(2, 0, 0), 0.005);
}

static void buffers_may_be_embedded_or_beside_the_file(void **state)
{
    save_sample(*state, "a.gltf", edited(sample_gltf(SLIDING, ""), "{", "\xef\xbb\xbf{\r\n\t"));
    assert_vertex(*state, COLLIDER("a.gltf", ""), 0, 1, 2, 0, 0);
    save_sample(*state, "B.GLTF", sample_gltf(SLIDING, "a%20%C3%B6.bin"));
    assert_scene_refused(*state, COLLIDER("B.GLTF", ""), "a ö.bin' is missing");
    file_sample buffer = sample_gltf_buffer();
    save_sample(*state, "a ö.bin", buffer);
    assert_vertex(*state, COLLIDER("B.GLTF", ""), 0, 1, 2, 0, 0);
    buffer.size = 30;
    save_sample(*state, "a ö.bin", buffer);
    assert_scene_refused(*state, COLLIDER("B.GLTF", ""), "B.GLTF: buffer 0 has 30 bytes");
}

static void damaged_files_are_refused(void **state)
{
    static const char *const edits[][3] = {
        {"\"2.0\"", "\"1.0\"", "a.gltf: it is not glTF 2"},
        {"\"accessors\":", "\"accessors\"", "a.gltf:2:12: the JSON needs a colon"},
        {"{", "{\"extensionsRequired\":[\"EXT_meshopt_compression\"],", "extension EXT_meshopt"},
        {"\"count\":3", "\"count\":2000000000", "limit of 10000000 vertices"},
        {"\"count\":3", "\"count\":9000000", "accessor 0 claims 9000000 elements"},
        {"\"bufferView\":1,\"componentType\":5126,\"count\":2",
         "\"componentType\":5126,\"count\":2e9", "limit of 200000000 numbers"},
        {"{\"mesh\":0}", "{\"mesh\":0,\"children\":[0]}",
         "node 0 has two parents, or holds itself"},
        {"{\"mesh\":0}", "{\"mesh\":3}", "number 3 of its meshes"},
        {"{\"mesh\":0}", "{}", "it has no faces"},
        {"\"POSITION\":0}", "\"POSITION\":0},\"indices\":" MOVES,
         "a face uses vertex 4 of a mesh that has 3"},
        {"\"POSITION\":0}", "\"POSITION\":0},\"mode\":9", "a.gltf: "},
        {"\"output\":" MOVES, "\"output\":" COLORS, "does not hold the values of 2 keys"},
        {"\"byteOffset\":24", "\"byteOffset\":28", "out of order"},
        {"\"uri\":\"", "\"uri\":\"/", "is not a path from its own folder"},
    };
    for (int32_t i = 0; i < BW_COUNT_OF(edits); i++) {
        save_sample(*state, "a.gltf", edited(sample_gltf(SLIDING, ""), edits[i][0], edits[i][1]));
        assert_scene_refused(*state, COLLIDER("a.gltf", ""), edits[i][2]);
    }
    file_sample cut = sample_gltf(SLIDING, NULL);
    cut.size--;
    save_sample(*state, "a.glb", cut);
    assert_scene_refused(*state, GLB(""), "a.glb: it is cut short");
    save(*state, SKINNED "'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[0,1]}]");
    assert_scene_refused(*state, GLB(""), "is not in its scene");
    save(*state, ONE_NODE);
    assert_scene_refused(*state, GLB(", loop: true"), "'loop' has nothing to play");
    assert_scene_refused(*state, GLB(", animation: {clip: 0}"), "'animation' has nothing to play");
}

static const char *scene_path;

static bw_status load_character(const bw_allocator *allocator)
{
    bw_world_def world;
    bw_world_defaults(&world, sizeof world);
    world.threads = 1;
    world.allocator = *allocator;
    bw_scene_def def = {
        .size = sizeof def, .path = scene_path, .text = GLB(", loop: true"), .world = &world};
    bw_scene *scene = NULL;
    bw_status status = bw_scene_load(&def, &scene, NULL);
    bw_scene_destroy(scene);
    return status;
}

static void every_allocation_may_fail(void **state)
{
    save(*state, SLIDING);
    scene_path = output_bench_path(*state, "scene.yaml");
    assert_at_least((double)refuse_each_request(load_character), 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        output_bench_test(linear_keys_are_held_outside_their_times),
        output_bench_test(step_keys_jump),
        output_bench_test(cubic_keys_follow_their_slopes),
        output_bench_test(turns_are_steady_and_go_the_short_way),
        output_bench_test(a_clip_replaces_only_what_it_keys),
        output_bench_test(skins_blend_their_joints),
        output_bench_test(morphs_add_up_before_the_node_moves),
        output_bench_test(objects_and_clips_are_chosen_by_name_or_number),
        output_bench_test(z_up_turns_the_file_and_its_clip),
        output_bench_test(cloth_keeps_uvs_colors_and_outward_faces),
        output_bench_test(cloth_follows_a_clip),
        output_bench_test(buffers_may_be_embedded_or_beside_the_file),
        output_bench_test(damaged_files_are_refused),
        output_bench_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
