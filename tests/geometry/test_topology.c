#include "geometry/topology.h"
#include "support/expect.h"
#include "support/ledger.h"

typedef struct surface {
    bw_heap heap;
    bw_welded welded;
    bw_edges edges;
} surface;

static bool analyse(const bw_allocator *allocator, const bw_mesh *mesh, bool merge, surface *made)
{
    bw_triangles triangles;
    *made = (surface){.heap = bw_heap_make(allocator)};
    return bw_triangulate(&made->heap, mesh, &triangles) &&
           bw_weld(&made->heap, mesh, &triangles, merge, &made->welded) &&
           bw_find_edges(&made->heap, &made->welded, &made->edges);
}

/* Checks every side against its edge and its twin, and returns how many have no twin. */
static int32_t count_free_sides(const surface *made)
{
    const bw_edges *edges = &made->edges;
    int32_t free_sides = 0;
    for (int32_t side = 0; side < 3 * made->welded.triangle_count; side++) {
        const int32_t *nodes = made->welded.triangles + (side - side % 3);
        const int32_t *ends = edges->nodes + 2 * (size_t)edges->edge_of_side[side];
        int32_t a = nodes[(side + 1) % 3], b = nodes[(side + 2) % 3], twin = edges->twin[side];
        assert_int_equal(ends[0], a < b ? a : b);
        assert_int_equal(ends[1], a < b ? b : a);
        free_sides += twin < 0;
        if (twin < 0)
            continue;
        assert_int_not_equal(twin, side);
        assert_int_equal(edges->twin[twin], side);
        assert_int_equal(edges->edge_of_side[twin], edges->edge_of_side[side]);
    }
    return free_sides;
}

static void a_grid_has_the_edges_that_euler_says(void **state)
{
    (void)state;
    bw_mesh *grid;
    surface made;
    assert_ok(bw_mesh_grid(NULL, 17, 9, 1, 1, &grid, fault()));
    assert_true(analyse(NULL, grid, true, &made));
    assert_int_equal(made.welded.node_count, 17 * 9);
    assert_int_equal(made.welded.node_count - made.edges.count + made.welded.triangle_count, 1);
    assert_int_equal(count_free_sides(&made), 2 * (16 + 8));
    assert_false(made.edges.closed);
    bw_heap_free(&made.heap);
    bw_mesh_free(grid);
}

/* A square with a seam along its diagonal, one half wound backwards; then that half again, and a
 * triangle that collapses. Vertex 0 is unused, 7 is unused but at a node, and 8 collapses. */
static const double untidy_positions[][3] = {{9, 9, 9},    {0, 0, 0}, {1, 0, 0},
                                             {1, 1, 0},    {0, 1, 0}, {1, 1, 0},
                                             {-0.0, 0, 0}, {1, 0, 0}, {5, 5, 5}};
static const int32_t untidy_corners[] = {1, 2, 3, 6, 4, 5, 1, 3, 4, 1, 6, 8};
static const bw_mesh untidy = {.size = sizeof(bw_mesh),
                               .vertex_count = 9,
                               .face_count = 4,
                               .positions = (const double *)untidy_positions,
                               .corners = untidy_corners};

static bw_status weld_untidy(const bw_allocator *allocator)
{
    surface made;
    bool done = analyse(allocator, &untidy, true, &made);
    if (done) {
        const int32_t nodes[] = {-1, 0, 1, 2, 3, 2, 0, 1, -1}, triangles[] = {0, 1, 2, 0, 3, 2};
        assert_int_equal(made.welded.node_count, 4);
        assert_int_equal(made.welded.triangle_count, 2);
        assert_memory_equal(made.welded.node_of_vertex, nodes, sizeof nodes);
        assert_memory_equal(made.welded.triangles, triangles, sizeof triangles);
        assert_int_equal(made.welded.sources[1], 1);
        assert_close(made.welded.positions[3], xyz(0, 1, 0), 0);
        assert_int_equal(count_free_sides(&made), 4);
    }
    bw_heap_free(&made.heap);
    return done ? BW_OK : BW_OUT_OF_MEMORY;
}

static void seams_close_and_useless_triangles_go_unless_memory_runs_out(void **state)
{
    (void)state;
    assert_true(refuse_each_request(weld_untidy) > 0);
}

static void without_merging_seams_stay_open(void **state)
{
    (void)state;
    surface made;
    assert_true(analyse(NULL, &untidy, false, &made));
    assert_int_equal(made.welded.node_count, 7);
    assert_int_equal(made.welded.triangle_count, 4);
    assert_int_equal(made.welded.node_of_vertex[7], -1);
    assert_int_equal(count_free_sides(&made), 10);
    bw_heap_free(&made.heap);
}

enum {
    MOST_PAGES = 101
};

/* Triangles on one spine, which is side 0 of each. */
static surface book(const double *degrees, int32_t pages)
{
    double positions[3 * (MOST_PAGES + 2)] = {0, 0, 0, 0, 0, 1};
    int32_t corners[3 * MOST_PAGES];
    for (int32_t i = 0; i < pages; i++) {
        double angle = degrees[i] * BW_PI / 180;
        bw_vec3_put(positions, i + 2, xyz(cos(angle), sin(angle), 0.5));
        for (int32_t k = 0; k < 3; k++)
            corners[3 * i + k] = k == 0 ? i + 2 : (i + k) % 2;
    }
    bw_mesh mesh = {sizeof mesh, pages + 2, pages, 0, positions, NULL, corners, NULL, NULL};
    surface made;
    assert_true(analyse(NULL, &mesh, true, &made));
    return made;
}

static void triangles_on_one_edge_pair_off_flattest_first(void **state)
{
    (void)state;
    const double degrees[] = {90, 0, 45, 175, 250};
    const int32_t partners[] = {4, 3, -1, 1, 0};
    surface made = book(degrees, 5);
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(made.edges.twin[3 * i], partners[i] < 0 ? -1 : 3 * partners[i]);
    bw_heap_free(&made.heap);
}

static void a_thick_book_leaves_one_page_unpaired(void **state)
{
    (void)state;
    double degrees[MOST_PAGES];
    for (int32_t i = 0; i < MOST_PAGES; i++)
        degrees[i] = 3.5 * i;
    surface made = book(degrees, MOST_PAGES);
    assert_int_equal(count_free_sides(&made), 2 * MOST_PAGES + 1);
    bw_heap_free(&made.heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_has_the_edges_that_euler_says),
        cmocka_unit_test(seams_close_and_useless_triangles_go_unless_memory_runs_out),
        cmocka_unit_test(without_merging_seams_stay_open),
        cmocka_unit_test(triangles_on_one_edge_pair_off_flattest_first),
        cmocka_unit_test(a_thick_book_leaves_one_page_unpaired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
