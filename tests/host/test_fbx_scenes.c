/* FBX files come in metres and upright, with their corners joined, and play their clips. */
#include "support/animation_bench.h"

#define FBX(keys) COLLIDER("a.fbx", keys)
#define WHOLE(name, value) "P: \"" name "\", \"int\", \"Integer\", \"\"," #value "\n"
#define ARRAY(name, count, values) name ": *" #count " {\na: " values "\n}\n"
#define CURVE(id, last)                                                                            \
    "AnimationCurve: " #id ", \"AnimCurve::\", \"\" {\n" ARRAY("KeyTime", 2, "0,46186158000")      \
        ARRAY("KeyValueFloat", 2, "0," #last) "}\n"
#define IDENTITY "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"

/* A quad and a triangle, in decimetres with z up. In one second, a bone takes vertex 4 up by 20,
 * and a morph takes vertex 0 back by 5. */
/* clang-format off */
static const char flap[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\n"
    WHOLE("UpAxis", 2) WHOLE("UpAxisSign", 1) WHOLE("FrontAxis", 1) WHOLE("FrontAxisSign", -1)
    WHOLE("CoordAxis", 0) WHOLE("CoordAxisSign", 1)
    "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",10\nP: \"TimeMode\", \"enum\", \"\", \"\",6\n}\n}\n"
    "Objects: {\n"
    "Geometry: 1, \"Geometry::flap\", \"Mesh\" {\n"
    ARRAY("Vertices", 15, "0,0,0,10,0,0,10,20,0,0,20,0,20,10,5")
    ARRAY("PolygonVertexIndex", 7, "0,1,2,-4,1,4,-3")
    "LayerElementUV: 0 {\nName: \"map\"\nMappingInformationType: \"ByPolygonVertex\"\n"
    "ReferenceInformationType: \"Direct\"\n" ARRAY("UV", 14, "0,0,0.5,0,0.5,1,0,1,0.5,0,1,0.5,0.75,1") "}\n"
    "Layer: 0 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n}\n}\n"
    "Model: 2, \"Model::flap\", \"Mesh\" {\n}\n"
    "Model: 3, \"Model::bone\", \"LimbNode\" {\n}\n"
    "Deformer: 4, \"Deformer::skin\", \"Skin\" {\n}\n"
    "Deformer: 5, \"SubDeformer::bone\", \"Cluster\" {\n"
    ARRAY("Indexes", 1, "4") ARRAY("Weights", 1, "1")
    ARRAY("Transform", 16, IDENTITY) ARRAY("TransformLink", 16, IDENTITY) "}\n"
    "AnimationStack: 6, \"AnimStack::wave\", \"\" {\n}\n"
    "AnimationLayer: 7, \"AnimLayer::base\", \"\" {\n}\n"
    "AnimationCurveNode: 8, \"AnimCurveNode::T\", \"\" {\n}\n" CURVE(9, 20)
    "Deformer: 10, \"Deformer::shapes\", \"BlendShape\" {\n}\n"
    "Deformer: 11, \"SubDeformer::dent\", \"BlendShapeChannel\" {\n}\n"
    "Geometry: 12, \"Geometry::dent\", \"Shape\" {\n"
    ARRAY("Indexes", 1, "0") ARRAY("Vertices", 3, "0,5,0") ARRAY("Normals", 3, "0,0,0") "}\n"
    "AnimationCurveNode: 13, \"AnimCurveNode::DeformPercent\", \"\" {\n}\n" CURVE(14, 100)
    "}\nConnections: {\n"
    "C: \"OO\",2,0\nC: \"OO\",3,0\nC: \"OO\",1,2\nC: \"OO\",4,1\nC: \"OO\",5,4\nC: \"OO\",3,5\n"
    "C: \"OO\",7,6\nC: \"OO\",8,7\nC: \"OP\",8,3, \"Lcl Translation\"\nC: \"OP\",9,8, \"d|Z\"\n"
    "C: \"OO\",10,1\nC: \"OO\",11,10\nC: \"OO\",12,11\nC: \"OO\",13,7\n"
    "C: \"OP\",13,11, \"DeformPercent\"\nC: \"OP\",14,13, \"d|DeformPercent\"\n}\n";
/* clang-format on */

static file_sample flap_sample(void)
{
    file_sample file = {.size = strlen(flap)};
    memcpy(file.bytes, flap, sizeof flap);
    return file;
}

static void polygons_share_vertices_and_keep_their_seams(void **state)
{
    save_sample(*state, "a.fbx", flap_sample());
    bw_scene *scene =
        scene_bench_load(*state, "bodies: [{type: cloth, mesh: a.fbx, object: flap}]", NULL);
    const bw_mesh *mesh = first_figure(scene)->mesh;
    assert_int_equal(mesh->vertex_count, 5);
    assert_int_equal(mesh->face_sizes[0], 4);
    assert_memory_equal(mesh->corners, ((int32_t[]){0, 1, 2, 3, 1, 4, 2}), 7 * sizeof(int32_t));
    assert_memory_equal(mesh->corner_uvs, ((int32_t[]){0, 1, 2, 3, 1, 4, 5}), 7 * sizeof(int32_t));
    assert_near(mesh->uvs[10], 0.75, 0);
    bw_scene_destroy(scene);
}

static void units_axes_skins_and_morphs_are_honoured(void **state)
{
    save_sample(*state, "a.fbx", flap_sample());
    assert_vertex(*state, FBX(""), 4, 0, 2, 0.5, -1);
    assert_vertex(*state, "up: z\n" FBX(""), 4, 0, 2, 1, 0.5);
    assert_vertex(*state, "up: z\n" FBX(", animation: {clip: wave}"), 4, 0.5, 2, 1, 1.5);
    assert_vertex(*state, "up: z\n" FBX(""), 0, 0.5, 0, 0.25, 0);
    assert_vertex(*state, "up: z\n" FBX(""), 2, 0.5, 1, 2, 0);
    assert_vertex(*state, FBX(", animation: none"), 0, 0.5, 0, 0, 0);
}

static void damaged_files_are_refused(void **state)
{
    /* The second makes the bone its own parent, which assimp follows until its stack is gone. */
    static const char *const edits[][2] = {{"0,1,2,-4", "0,1,9,-4"},
                                           {"C: \"OO\",3,0\n", "C: \"OO\",3,0\nC: \"OO\",3,3\n"},
                                           {"*15", "*2000000000 }"},
                                           {"7400", "6100"},
                                           {"C: \"OO\",1,2\n", ""}};
    for (int32_t i = 0; i < BW_COUNT_OF(edits); i++) {
        save_sample(*state, "a.fbx", edited(flap_sample(), edits[i][0], edits[i][1]));
        assert_scene_refused(*state, FBX(""), "a.fbx: ");
    }
    output_bench_put(*state, "a.fbx", "");
    assert_scene_refused(*state, FBX(""), "a.fbx: it is empty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        output_bench_test(polygons_share_vertices_and_keep_their_seams),
        output_bench_test(units_axes_skins_and_morphs_are_honoured),
        output_bench_test(damaged_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
