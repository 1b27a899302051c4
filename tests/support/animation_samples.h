/* Small glTF files and point caches. */
#ifndef BW_TESTS_ANIMATION_SAMPLES_H
#define BW_TESTS_ANIMATION_SAMPLES_H

#include "formats/unicode.h"

/* The accessors that every glTF sample has. */
#define CORNERS "0"      /* (1, 0, 0), (0, 1, 0), (0, 0, 1), as shorts with a stride */
#define TIMES "1"        /* 0.5 and 2.5 */
#define MOVES "2"        /* (0, 0, 0) and (4, 0, 0) */
#define CURVED_MOVES "3" /* the same, leaving at (0, 3, 0) a second and arriving at (0, 0, 1) */
#define TURNS "4"        /* none, and a third about (1, 1, 1) with its signs reversed; as shorts */
#define JOINTS "5"       /* 0; 1; 0 and 1 */
#define WEIGHTS "6"      /* 1; 1; 0.8 and 0.2; as bytes */
#define BUMP "7"         /* sparse, with no view: (0, 0, 2) for the last corner */
#define BLENDS "8"       /* 0 and 1, then 1 and 0.5 */
#define UVS "9"          /* (0, 0), (1, 0), (0, 0.2), as shorts */
#define COLORS "10"      /* red, blue, blue */
#define INDICES "11"     /* 0, 1, 2 */
#define BINDS "12"       /* no change, and a move by (0, -1, 0) */

#define TRIANGLE_WITH(attributes, more)                                                            \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':" CORNERS attributes "}" more "}]}],"
#define TRIANGLE TRIANGLE_WITH("", "")
#define CLIP(name, node, path, curve, values)                                                      \
    "{'name':'" name "','channels':[{'sampler':0,'target':{'node':" #node ",'path':'" path "'}}]," \
    "'samplers':[{'input':" TIMES ",'interpolation':'" curve "','output':" values "}]}"

typedef struct file_sample {
    char bytes[8192];
    size_t size;
} file_sample;

bw_span file_sample_bytes(const file_sample *file);

/* `members` are those of the JSON besides its arrays of numbers, with ' for ". Its scene holds node
 * 0. `uri` is that of the buffer: "" embeds it, and NULL makes a GLB. */
file_sample sample_gltf(const char *members, const char *uri);
file_sample sample_gltf_buffer(void);

/* `points` has three numbers for each vertex of each frame. */
file_sample sample_pc2(const float *points, int32_t vertices, int32_t frames, float spacing);
file_sample sample_mdd(const float *points, int32_t vertices, int32_t frames, const float *times);

#endif
