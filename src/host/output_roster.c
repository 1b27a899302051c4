#include "host/output_roster.h"

#include "base/error.h"
#include "base/vec3.h"

#include <string.h>

enum {
    LONGEST_NAME = 200 /* bytes: leaves room for a number and an ending in a file name of 255 */
};

static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Many file systems ignore letter case. */
static bool are_one_path(const char *a, const char *b)
{
    for (; *a && lower_case(*a) == lower_case(*b); a++)
        b++;
    return !*a && !*b;
}

static bool is_plain_name(const char *name)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] < ' ' || name[i] == '/' || name[i] == '\\')
            return false;
    return length > 0 && length <= LONGEST_NAME && name[0] != '.';
}

static bw_status check_name(const bw_frame *frame, int32_t index, bw_error *error)
{
    static const char *const taken[] = {"report.json", "scene.glb", "preview.gif", "preview.mp4"};
    const char *name = frame->figures[index]->name;
    if (!name || !is_plain_name(name))
        return BW_REFUSE(error, "name", index,
                         "the name of body %d cannot name a file; use at most %d bytes, with no "
                         "slash, control character or leading dot",
                         (int)index, LONGEST_NAME);
    for (int32_t i = 0; i < BW_COUNT_OF(taken); i++)
        if (are_one_path(name, taken[i]))
            return BW_REFUSE(error, "name", index,
                             "the name \"%s\" is that of an output file; rename the body", name);
    for (int32_t i = 0; i < index; i++)
        if (frame->figures[i]->output && are_one_path(name, frame->figures[i]->name))
            return BW_REFUSE(error, "name", index,
                             "\"%s\" and \"%s\" would be written to one path; rename one of them",
                             frame->figures[i]->name, name);
    return BW_OK;
}

bw_status bw_roster_make(bw_heap *heap, const bw_frame *first, bw_roster *roster, bw_error *error)
{
    for (int32_t i = 0; i < first->figure_count; i++)
        if (first->figures[i]->output)
            BW_TRY(check_name(first, i, error));

    bw_figure *figures = BW_NEW(heap, bw_figure, first->figure_count);
    if (!figures)
        return BW_NO_MEMORY(error);
    for (int32_t i = 0; i < first->figure_count; i++) {
        const bw_figure *given = first->figures[i];
        const char *name = given->output ? given->name : "";
        figures[i] = (bw_figure){.body = given->body,
                                 .name = bw_heap_copy(heap, name, strlen(name) + 1, 1),
                                 .geometry = given->geometry,
                                 .output = given->output,
                                 .rigid = given->rigid,
                                 .vertex_count = given->vertex_count,
                                 .triangle_count = given->triangle_count};
        if (!figures[i].name)
            return BW_NO_MEMORY(error);
    }
    *roster = (bw_roster){first->figure_count, figures};
    return BW_OK;
}

static bool is_same_body(const bw_figure *known, const bw_figure *figure)
{
    return known->body.index == figure->body.index &&
           known->body.generation == figure->body.generation &&
           known->geometry == figure->geometry && known->output == figure->output &&
           known->rigid == figure->rigid && known->vertex_count == figure->vertex_count &&
           known->triangle_count == figure->triangle_count &&
           (!known->output || (figure->name && strcmp(known->name, figure->name) == 0));
}

static bool is_finite(const bw_figure *figure)
{
    bw_quat turn = figure->pose.rotation;
    bool finite =
        bw_is_finite(figure->pose.position) && isfinite(turn.x + turn.y + turn.z + turn.w);
    for (int32_t i = 0; finite && i < figure->vertex_count; i++)
        finite = bw_is_finite(bw_vec3_at(figure->positions, i));
    return finite;
}

bw_status bw_roster_check(const bw_roster *roster, const bw_frame *frame, bw_error *error)
{
    bool same = frame->figure_count == roster->count;
    for (int32_t i = 0; same && i < roster->count; i++)
        same = is_same_body(&roster->figures[i], frame->figures[i]);
    if (!same)
        return BW_REFUSE(error, "frame", -1,
                         "this frame holds other bodies than the first; add every body before "
                         "writing, and disable bodies instead of removing them");
    for (int32_t i = 0; i < roster->count; i++)
        if (frame->figures[i]->output && !is_finite(frame->figures[i]))
            return BW_REFUSE(error, "frame", i,
                             "\"%s\" is not finite in this frame; write only frames of steps that "
                             "succeeded",
                             frame->figures[i]->name);
    return BW_OK;
}
