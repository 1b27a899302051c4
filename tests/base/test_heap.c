#include "base/heap.h"
#include "support/expect.h"
#include "support/ledger.h"

static void blocks_are_zeroed_aligned_and_accounted_for(void **state)
{
    (void)state;
    ledger accounts = {0};
    bw_allocator allocator = ledger_allocator(&accounts);
    bw_heap heap = bw_heap_make(&allocator);
    unsigned char *blocks[5];
    for (size_t i = 0; i < 5; i++) {
        blocks[i] = BW_NEW(&heap, unsigned char, 50 * i);
        assert_non_null(blocks[i]);
        assert_int_equal((uintptr_t)blocks[i] % 64, 0);
        for (size_t k = 0; k < 50 * i; k++)
            assert_int_equal(blocks[i][k], 0);
    }
    for (size_t i = 0; i < 5; i += 2) { /* the oldest, one in the middle, and the newest */
        int64_t before = accounts.bytes;
        bw_heap_give_back(&heap, blocks[i]);
        assert_true(accounts.bytes < before);
        assert_int_equal(heap.bytes, accounts.bytes);
    }
    bw_heap_give_back(&heap, NULL);
    bw_heap_free(&heap);
    assert_int_equal(accounts.bytes, 0);
}

static void a_heap_can_live_in_its_own_block(void **state)
{
    (void)state;
    ledger accounts = {0};
    bw_allocator allocator = ledger_allocator(&accounts);
    bw_heap first = bw_heap_make(&allocator);
    bw_heap *heap = BW_NEW(&first, bw_heap, 1);
    *heap = first;
    assert_string_equal(bw_heap_copy(heap, "weft", 5, 1), "weft");
    bw_heap_free(heap);
    assert_int_equal(accounts.bytes, 0);
}

static void a_size_that_overflows_fails_and_is_remembered(void **state)
{
    (void)state;
    bw_heap heap = bw_heap_make(NULL);
    assert_null(bw_heap_take(&heap, SIZE_MAX / 8 + 2, 8));
    assert_non_null(bw_heap_take(&heap, 1, 8));
    assert_true(heap.failed);
    bw_heap_free(&heap);
}

static bw_status push_a_thousand(const bw_allocator *allocator)
{
    bw_heap heap = bw_heap_make(allocator);
    BW_LIST(int32_t) list = {0};
    int32_t pushed = 0;
    while (pushed < 1000 && BW_PUSH(&heap, list, 7 * pushed))
        pushed++;
    assert_int_equal(list.count, pushed);
    for (int32_t i = 0; i < list.capacity; i++)
        assert_int_equal(list.items[i], i < pushed ? 7 * i : 0);
    bw_heap_free(&heap);
    return pushed == 1000 ? BW_OK : BW_OUT_OF_MEMORY;
}

static void a_list_grows_seldom_and_survives_a_refusal(void **state)
{
    (void)state;
    assert_in_range(refuse_each_request(push_a_thousand), 2, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_zeroed_aligned_and_accounted_for),
        cmocka_unit_test(a_heap_can_live_in_its_own_block),
        cmocka_unit_test(a_size_that_overflows_fails_and_is_remembered),
        cmocka_unit_test(a_list_grows_seldom_and_survives_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
