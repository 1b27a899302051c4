#include "scene/identity.h"

#include "formats/checksum.h"

static uint64_t add_text(uint64_t sum, const char *text)
{
    return bw_checksum_bytes(sum, text, strlen(text) + 1);
}

static uint64_t checksum_of(const bw_value *value)
{
    uint64_t items = 0;
    for (const bw_value *item = value->first; item; item = item->next)
        items = value->kind == BW_VALUE_LIST ? bw_checksum_word(items, checksum_of(item))
                                             : items + checksum_of(item);
    return add_text(add_text(items, value->key), value->text);
}

uint64_t bw_identity_of_settings(const bw_value *root)
{
    uint64_t sum = 0;
    for (const bw_value *item = root->first; item; item = item->next)
        if (!bw_same_word(item->key, "duration") && !bw_same_word(item->key, "frames"))
            sum += checksum_of(item);
    return sum;
}

uint64_t bw_identity_of_file(const char *path, bw_span bytes)
{
    const char *slash = strrchr(path, '/');
    return add_text(bw_checksum_bytes(0, bytes.begin, bw_span_size(bytes)),
                    slash ? slash + 1 : path);
}
