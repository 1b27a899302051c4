#include "host/assimp_rig.h"

#include "base/error.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

typedef struct named_node {
    const struct aiNode *source;
    int32_t index; /* in the rig */
} named_node;

/* A failed allocation shows in the heap, and is looked for after each stage. */
typedef struct importer {
    bw_heap *heap;
    const struct aiScene *scene;
    bw_rig *rig;
    bw_error *error;
    BW_LIST(named_node) nodes; /* in the rig's order */
    named_node *by_name;
} importer;

#define ADD(self, list, ...) ((void)BW_PUSH((self)->heap, (self)->rig->list, __VA_ARGS__))

static bw_vec3 vector_of(struct aiVector3D vector)
{
    return (bw_vec3){vector.x, vector.y, vector.z};
}

static bw_transform transform_of(const struct aiMatrix4x4 *m)
{
    return (bw_transform){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

static bw_placement placement_of(const struct aiMatrix4x4 *matrix)
{
    struct aiVector3D scale, move;
    struct aiQuaternion turn;
    aiDecomposeMatrix(matrix, &scale, &turn, &move);
    return (bw_placement){vector_of(scale), {turn.x, turn.y, turn.z, turn.w}, vector_of(move)};
}

static double setting(const struct aiMetadata *settings, const char *key, double fallback)
{
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

/* From an FBX file's units and axes to metres, with y up and z to the front. */
static bw_transform fbx_axes(const struct aiMetadata *settings)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double metres = setting(settings, "UnitScaleFactor", 1) / 100;
    double images[9] = {0};
    for (int32_t i = 0; i < 3; i++) {
        int32_t axis = (int32_t)bw_clamp(setting(settings, keys[i][0], i), 0, 2);
        images[3 * axis + i] = setting(settings, keys[i][1], 1) < 0 ? -metres : metres;
    }
    return (bw_transform){
        bw_vec3_at(images, 0), bw_vec3_at(images, 1), bw_vec3_at(images, 2), {0, 0, 0}};
}

static bw_status add_nodes(importer *self, const struct aiNode *source, int32_t parent,
                           int32_t depth)
{
    if (self->nodes.count > BW_MOST_RIG_NODES || depth > BW_DEEPEST_RIG)
        return BW_FAIL(self->error, BW_BAD_INPUT,
                       "it passes the limit of %d nodes or of %d levels; export fewer",
                       BW_MOST_RIG_NODES, BW_DEEPEST_RIG);
    int32_t index = self->nodes.count;
    ADD(self, nodes,
        (bw_rig_node){.parent = parent,
                      .name = bw_rig_add_name(self->heap, self->rig, source->mName.data),
                      .rest = transform_of(&source->mTransformation),
                      .placement = placement_of(&source->mTransformation)});
    if (!BW_PUSH(self->heap, self->nodes, (named_node){source, index}) || self->heap->failed)
        return BW_NO_MEMORY(self->error);
    for (unsigned i = 0; i < source->mNumChildren; i++)
        BW_TRY(add_nodes(self, source->mChildren[i], index, depth + 1));
    return BW_OK;
}

static int compare_name(const void *name, const void *node)
{
    return strcmp(name, ((const named_node *)node)->source->mName.data);
}

static int compare_nodes(const void *one, const void *other)
{
    return compare_name(((const named_node *)one)->source->mName.data, other);
}

/* The node with this name, or -1. */
static int32_t find_node(const importer *self, const char *name)
{
    const named_node *found =
        bsearch(name, self->by_name, self->nodes.count, sizeof *found, compare_name);
    return found ? found->index : -1;
}

static void add_vertices(importer *self, const struct aiMesh *mesh, bool has_colors)
{
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        ADD(self, positions, vector_of(mesh->mVertices[i]));
        if (mesh->mTextureCoords[0]) {
            ADD(self, uvs, mesh->mTextureCoords[0][i].x);
            ADD(self, uvs, mesh->mTextureCoords[0][i].y);
        }
        struct aiColor4D color = mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){0};
        const double parts[] = {color.r, color.g, color.b, color.a};
        for (int32_t k = 0; has_colors && k < 4; k++)
            ADD(self, colors, parts[k]);
    }
}

static void add_faces(importer *self, const struct aiMesh *mesh, int32_t first_vertex,
                      int32_t first_uv)
{
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices < 3)
            continue;
        ADD(self, face_sizes, (int32_t)face->mNumIndices);
        for (unsigned k = 0; k < face->mNumIndices; k++) {
            ADD(self, corners, (int32_t)(first_vertex + face->mIndices[k]));
            ADD(self, corner_uvs,
                mesh->mTextureCoords[0] ? (int32_t)(first_uv + face->mIndices[k]) : -1);
        }
    }
}

/* assimp gives each morph as a whole mesh. */
static void add_morphs(importer *self, const struct aiMesh *mesh, int32_t first_vertex,
                       int32_t first_morph)
{
    for (int32_t morph = 0; morph < (int32_t)mesh->mNumAnimMeshes; morph++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[morph];
        if (first_morph + morph == self->rig->morphs.count)
            ADD(self, morphs, 0);
        if (!shape->mVertices || shape->mNumVertices != mesh->mNumVertices)
            continue;
        for (int32_t i = 0; i < (int32_t)mesh->mNumVertices; i++) {
            bw_vec3 move = bw_sub(vector_of(shape->mVertices[i]), vector_of(mesh->mVertices[i]));
            if (!bw_is_zero(move))
                ADD(self, shifts, (bw_rig_shift){first_vertex + i, first_morph + morph, move});
        }
    }
}

static bw_status add_bone(importer *self, const struct aiMesh *mesh, const struct aiBone *bone,
                          int32_t first_vertex, double *sums)
{
    int32_t node = find_node(self, bone->mName.data), before = self->rig->influences.count;
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        struct aiVertexWeight pull = bone->mWeights[i];
        if (!(pull.mWeight > 0) || pull.mVertexId >= mesh->mNumVertices)
            continue;
        sums[pull.mVertexId] += pull.mWeight;
        ADD(self, influences,
            (bw_rig_influence){first_vertex + (int32_t)pull.mVertexId, self->rig->bones.count,
                               pull.mWeight});
    }
    if (self->rig->influences.count == before)
        return BW_OK;
    if (node < 0)
        return BW_FAIL(self->error, BW_BAD_INPUT,
                       "the joint '%.60s' of a skin is not in its scene; export the skeleton too",
                       bone->mName.data);
    ADD(self, bones, (bw_rig_bone){node, transform_of(&bone->mOffsetMatrix)});
    return BW_OK;
}

/* A vertex that no bone holds rides its mesh's node. */
static bw_status add_skin(importer *self, const struct aiMesh *mesh, int32_t first_vertex,
                          int32_t node)
{
    bw_rig *rig = self->rig;
    double *sums = BW_NEW(self->heap, double, mesh->mNumVertices);
    if (!sums)
        return BW_NO_MEMORY(self->error);
    int32_t first = rig->influences.count;
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        BW_TRY(add_bone(self, mesh, mesh->mBones[i], first_vertex, sums));
    for (int32_t i = first; i < rig->influences.count; i++)
        rig->influences.items[i].weight /= sums[rig->influences.items[i].vertex - first_vertex];
    for (int32_t i = 0; i < (int32_t)mesh->mNumVertices; i++)
        if (sums[i] == 0)
            ADD(self, influences, (bw_rig_influence){first_vertex + i, rig->bones.count, 1});
    ADD(self, bones, (bw_rig_bone){node, BW_NO_TRANSFORM});
    bw_heap_give_back(self->heap, sums);
    return self->heap->failed ? BW_NO_MEMORY(self->error) : BW_OK;
}

static bw_status add_meshes(importer *self, int32_t index, bool has_colors)
{
    bw_rig *rig = self->rig;
    bw_rig_node *node = &rig->nodes.items[index];
    const struct aiNode *source = self->nodes.items[index].source;
    node->first_face = rig->face_sizes.count;
    node->first_morph = rig->morphs.count;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *mesh = self->scene->mMeshes[source->mMeshes[i]];
        if (!(mesh->mPrimitiveTypes & (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON)))
            continue;
        int32_t first_vertex = rig->positions.count;
        if ((int64_t)first_vertex + mesh->mNumVertices > BW_MAX_VERTICES)
            return BW_FAIL(self->error, BW_BAD_INPUT,
                           "it passes the limit of %d vertices, or corners in FBX; export a "
                           "coarser mesh",
                           BW_MAX_VERTICES);
        add_faces(self, mesh, first_vertex, rig->uvs.count / 2);
        add_vertices(self, mesh, has_colors);
        add_morphs(self, mesh, first_vertex, node->first_morph);
        BW_TRY(add_skin(self, mesh, first_vertex, index));
    }
    node->end_face = rig->face_sizes.count;
    node->end_morph = rig->morphs.count;
    return BW_OK;
}

/* Starts a track, with room for its keys. False if there are none, or no memory. */
static bool start_track(importer *self, int32_t target, bw_rig_path path, unsigned count)
{
    bw_rig *rig = self->rig;
    int32_t start = rig->numbers.count;
    int64_t end = start + (int64_t)count * (1 + bw_rig_width(path));
    if (count == 0 || !BW_RESERVE(self->heap, rig->numbers, end))
        return false;
    rig->numbers.count = (int32_t)end;
    return BW_PUSH(self->heap, rig->tracks,
                   (bw_rig_track){target, path, BW_RIG_LINEAR, 0, start, start + (int32_t)count});
}

static void add_key(bw_rig *rig, double time, const double *value)
{
    bw_rig_track *track = &rig->tracks.items[rig->tracks.count - 1];
    size_t width = bw_rig_width(track->path), key = track->key_count++;
    rig->numbers.items[track->times + key] = time;
    memcpy(rig->numbers.items + track->values + key * width, value, width * sizeof *value);
}

static void add_vector_track(importer *self, int32_t node, bw_rig_path path,
                             const struct aiVectorKey *keys, unsigned count, double rate)
{
    if (!start_track(self, node, path, count))
        return;
    for (const struct aiVectorKey *key = keys; key < keys + count; key++)
        add_key(self->rig, key->mTime / rate,
                (double[]){key->mValue.x, key->mValue.y, key->mValue.z});
}

static void add_node_tracks(importer *self, const struct aiNodeAnim *keys, double rate)
{
    int32_t node = find_node(self, keys->mNodeName.data);
    if (node <= 0)
        return;
    add_vector_track(self, node, BW_RIG_TRANSLATION, keys->mPositionKeys, keys->mNumPositionKeys,
                     rate);
    add_vector_track(self, node, BW_RIG_SCALE, keys->mScalingKeys, keys->mNumScalingKeys, rate);
    if (!start_track(self, node, BW_RIG_ROTATION, keys->mNumRotationKeys))
        return;
    for (unsigned i = 0; i < keys->mNumRotationKeys; i++) {
        struct aiQuaternion turn = keys->mRotationKeys[i].mValue;
        add_key(self->rig, keys->mRotationKeys[i].mTime / rate,
                (double[]){turn.x, turn.y, turn.z, turn.w});
    }
}

/* Each key lists only the morphs that are keyed at its time. */
static void add_weight_track(importer *self, const struct aiMeshMorphAnim *keys, int32_t first,
                             unsigned morph, double rate)
{
    bw_rig *rig = self->rig;
    if (!start_track(self, first + (int32_t)morph, BW_RIG_WEIGHT, keys->mNumKeys))
        return;
    for (const struct aiMeshMorphKey *key = keys->mKeys; key < keys->mKeys + keys->mNumKeys;
         key++) {
        unsigned at = 0;
        while (at < key->mNumValuesAndWeights && key->mValues[at] != morph)
            at++;
        if (at < key->mNumValuesAndWeights)
            add_key(rig, key->mTime / rate, &key->mWeights[at]);
    }
    if (rig->tracks.items[rig->tracks.count - 1].key_count == 0)
        rig->tracks.count--;
}

static void add_morph_tracks(importer *self, const struct aiMeshMorphAnim *keys, double rate)
{
    struct aiString name = keys->mName; /* the node's, then '*' and a number */
    char *star = strrchr(name.data, '*');
    if (star)
        *star = '\0';
    int32_t index = find_node(self, name.data);
    if (index < 0)
        return;
    const bw_rig_node *node = &self->rig->nodes.items[index];
    for (int32_t morph = 0; morph < node->end_morph - node->first_morph; morph++)
        add_weight_track(self, keys, node->first_morph, morph, rate);
}

static void add_clip(importer *self, const struct aiAnimation *clip)
{
    double rate = clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : 25; /* assimp's default */
    int32_t first = self->rig->tracks.count;
    for (unsigned i = 0; i < clip->mNumChannels; i++)
        add_node_tracks(self, clip->mChannels[i], rate);
    for (unsigned i = 0; i < clip->mNumMorphMeshChannels; i++)
        add_morph_tracks(self, clip->mMorphMeshChannels[i], rate);
    int32_t name = bw_rig_add_name(self->heap, self->rig, clip->mName.data);
    ADD(self, clips, (bw_rig_clip){name, first, self->rig->tracks.count});
}

static bw_status add_scene(importer *self, bool is_fbx)
{
    const struct aiScene *scene = self->scene;
    BW_TRY(add_nodes(self, scene->mRootNode, -1, 0));
    /* Later versions of assimp turn and scale the root themselves, so it is set, not changed. */
    self->rig->nodes.items[0].rest = is_fbx ? fbx_axes(scene->mMetaData) : BW_NO_TRANSFORM;
    self->by_name =
        bw_heap_copy(self->heap, self->nodes.items, self->nodes.count, sizeof(named_node));
    if (!self->by_name)
        return BW_NO_MEMORY(self->error);
    qsort(self->by_name, self->nodes.count, sizeof(named_node), compare_nodes);

    bool has_colors = false;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        has_colors = has_colors || scene->mMeshes[i]->mColors[0];
    for (int32_t i = 0; i < self->nodes.count; i++)
        BW_TRY(add_meshes(self, i, has_colors));
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        add_clip(self, scene->mAnimations[i]);
    return self->heap->failed ? BW_NO_MEMORY(self->error) : BW_OK;
}

bw_status bw_assimp_import(bw_heap *heap, const char *format, bw_span bytes, bw_rig *rig,
                           bw_error *error)
{
    bool is_fbx = strcmp(format, "fbx") == 0;
    const struct aiScene *scene =
        aiImportFileFromMemory(bytes.begin, (unsigned)bw_span_size(bytes), 0, format);
    if (!scene || !scene->mRootNode)
        return BW_FAIL(error, BW_BAD_INPUT, "assimp cannot read it (%.300s); export it again%s",
                       aiGetErrorString(), is_fbx ? ", as binary FBX 2011 or later" : "");
    bw_status status =
        add_scene(&(importer){.heap = heap, .scene = scene, .rig = rig, .error = error}, is_fbx);
    aiReleaseImport(scene);
    return status;
}
