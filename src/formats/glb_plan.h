/* What a glTF file will hold: a node for each actor, and the arrays of numbers behind them. */
#ifndef BW_FORMATS_GLB_PLAN_H
#define BW_FORMATS_GLB_PLAN_H

#include "formats/reel.h"

typedef enum bw_glb_content {
    BW_GLB_INDICES,
    BW_GLB_POSITIONS,
    BW_GLB_NORMALS,
    BW_GLB_UVS,
    BW_GLB_POSITION_CHANGES, /* of a morph target */
    BW_GLB_NORMAL_CHANGES,
    BW_GLB_FRAME_TIMES,
    BW_GLB_SHAPE_TIMES,
    BW_GLB_WEIGHTS,
    BW_GLB_TRANSLATIONS,
    BW_GLB_ROTATIONS,
    BW_GLB_SCALES
} bw_glb_content;

/* An accessor, with a buffer view of its own. Every number in it takes four bytes. */
typedef struct bw_glb_array {
    bw_glb_content content;
    int32_t actor;
    int32_t frame; /* that the actor must be in, or -1 */
    int32_t count;
    int32_t width;
} bw_glb_array;

/* Its numbers are indices of arrays, or -1. Each morph target has two arrays in a row. */
typedef struct bw_glb_node {
    bw_actor first; /* the actor in frame 0; a plane is given a square */
    bw_pose pose;
    int32_t indices, positions, normals, uvs, targets;
    int32_t translations, rotations, scales;
} bw_glb_node;

typedef struct bw_glb_plan {
    bw_reel *reel;
    bw_glb_node *nodes;
    BW_LIST(bw_glb_array) arrays;
    int32_t stride;       /* frames from one morph target to the next */
    int32_t target_count; /* of each deforming actor */
    int32_t frame_times, shape_times, weights;
} bw_glb_plan;

/* Plans a reel of one frame or more. False if memory ran out. */
bool bw_glb_plan_make(bw_heap *heap, bw_reel *reel, bw_glb_plan *plan);

/* Bytes in one array, and in all. */
uint64_t bw_glb_array_size(const bw_glb_array *array);
uint64_t bw_glb_data_size(const bw_glb_plan *plan);

/* The frame of a shape: 0 is the mesh itself, and the morph targets follow. */
int32_t bw_glb_shape_frame(const bw_glb_plan *plan, int32_t shape);

/* Gives one item of an array of floats. An array's items must be read in order, from 0. */
void bw_glb_read(const bw_glb_plan *plan, const bw_glb_array *array, int32_t item, float value[4]);

#endif
