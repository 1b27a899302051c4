#include "contact/flight.h"

#include "base/wide.h"

BW_INLINE void fit_block(bw_block *block, int corners, const bw_float4 *const ends[2], float reach)
{
    for (int lane = 0; lane < BW_BLOCK; lane += BW_LANES) {
        BW_UNROLL
        for (int end = 0; end < 2; end++) {
            bw_wide3 low = bw_gather(ends[end], block->nodes[0] + lane), high = low;
            BW_UNROLL
            for (int k = 1; k < corners; k++) {
                bw_wide3 at = bw_gather(ends[end], block->nodes[k] + lane);
                low =
                    (bw_wide3){bw_least(low.x, at.x), bw_least(low.y, at.y), bw_least(low.z, at.z)};
                high =
                    (bw_wide3){bw_most(high.x, at.x), bw_most(high.y, at.y), bw_most(high.z, at.z)};
            }
            bw_wide3 margin = {bw_splat(reach), bw_splat(reach), bw_splat(reach)};
            bw_store3(&block->boxes.low[end][0][0], lane, bw_minus(low, margin));
            bw_store3(&block->boxes.high[end][0][0], lane, bw_plus(high, margin));
        }
    }
}

/* Puts the box round two runs of boxes, which may be the same, in a lane of `above`. The first
 * also fills the other lanes, so that unused ones add nothing to the level above that. */
static void enclose(const bw_boxes *first, const bw_boxes *second, bw_boxes *above, int slot)
{
    for (int i = 0; i < 6; i++) {
        int end = i / 3, axis = i % 3;
        bw_wide low = bw_splat(INFINITY), high = -low;
        for (int lane = 0; lane < BW_BLOCK; lane += BW_LANES) {
            low = bw_least(low, bw_least(bw_load(first->low[end][axis] + lane),
                                         bw_load(second->low[end][axis] + lane)));
            high = bw_most(high, bw_most(bw_load(first->high[end][axis] + lane),
                                         bw_load(second->high[end][axis] + lane)));
        }
        float lowest = -bw_highest_lane(-low), highest = bw_highest_lane(high);
        for (int lane = slot; lane < (slot == 0 ? BW_BLOCK : slot + 1); lane++) {
            above->low[end][axis][lane] = lowest;
            above->high[end][axis][lane] = highest;
        }
    }
}

void BW_WIDE(bw_fit_boxes)(bw_shell *shell, const bw_float4 *from, const bw_float4 *to)
{
    const bw_float4 *const ends[2] = {from, to};
    float reach = bw_shell_reach(shell);
    bw_block *blocks = shell->blocks;
    for (int32_t i = 0; i < shell->leaf_count; i++) {
        const int32_t *first = shell->leaves[i].first;
        for (int32_t k = first[BW_POINTS]; k < first[BW_EDGES]; k++)
            fit_block(&blocks[k], 1, ends, reach);
        for (int32_t k = first[BW_EDGES]; k < first[BW_TRIANGLES]; k++)
            fit_block(&blocks[k], 2, ends, reach);
        for (int32_t k = first[BW_TRIANGLES]; k < first[3]; k++)
            fit_block(&blocks[k], 3, ends, reach);
        enclose(&blocks[first[BW_TRIANGLES]].boxes, &blocks[first[3] - 1].boxes,
                &shell->levels[0][i / BW_BLOCK], i % BW_BLOCK);
    }
    int32_t count = shell->leaf_count;
    for (int level = 1; level < shell->level_count; level++) {
        count = (count + BW_BLOCK - 1) / BW_BLOCK;
        const bw_boxes *below = shell->levels[level - 1];
        for (int32_t i = 0; i < count; i++)
            enclose(&below[i], &below[i], &shell->levels[level][i / BW_BLOCK], i % BW_BLOCK);
    }
}
