#include "formats/write_point_cache.h"

static void put_big_uint32(bw_sink *sink, uint32_t value)
{
    for (int32_t shift = 24; shift >= 0; shift -= 8)
        bw_put_byte(sink, (uint8_t)(value >> shift));
}

static void put_big_float(bw_sink *sink, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_big_uint32(sink, bits);
}

static void put_frames(bw_sink *sink, bw_player *player, void (*put)(bw_sink *, float))
{
    while (!sink->failed && bw_player_next(player))
        for (size_t i = 0; i < 3 * (size_t)player->figure.vertex_count; i++)
            put(sink, (float)player->figure.positions[i]);
}

void bw_write_pc2(bw_sink *sink, bw_player *player, const bw_output_def *def)
{
    bw_put_bytes(sink, "POINTCACHE2", sizeof "POINTCACHE2");
    bw_put_uint32(sink, 1); /* version */
    bw_put_uint32(sink, (uint32_t)player->figure.vertex_count);
    bw_put_float(sink, (float)def->first_frame);
    bw_put_float(sink, 1); /* frames from one sample to the next */
    bw_put_uint32(sink, (uint32_t)player->journal->frame_count);
    put_frames(sink, player, bw_put_float);
}

void bw_write_mdd(bw_sink *sink, bw_player *player, const bw_output_def *def)
{
    put_big_uint32(sink, (uint32_t)player->journal->frame_count);
    put_big_uint32(sink, (uint32_t)player->figure.vertex_count);
    for (int32_t frame = 0; frame < player->journal->frame_count; frame++)
        put_big_float(sink, (float)(frame / def->fps));
    put_frames(sink, player, put_big_float);
}
